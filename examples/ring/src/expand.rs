//! A pass with an option, made of one pattern.

use weft::prelude::*;

use crate::dialect::{Mul, Pow};

/// Turns small powers into products: `ring-expand-powers{max-exponent=8}`.
#[pass(name = "ring-expand-powers")]
pub struct ExpandPowers {
    /// The largest exponent to expand.
    #[option(default = 4)]
    pub max_exponent: u32,
}

impl Pass for ExpandPowers {
    type Anchor = func::Func;

    fn run(&self, func: func::Func, rw: &mut Rewriter) -> Result {
        let limit = self.max_exponent;
        match Greedy::new().pattern(move |pow, rw| expand(pow, limit, rw)).run(func, rw) {
            Stop::FixedPoint => Ok(()),
            Stop::IterationLimit { .. } => Err(func.error(rw, "has powers left to expand")),
        }
    }
}

fn expand(pow: Pow, limit: u32, rw: &mut Rewriter) -> Option<Rewritten> {
    let (base, exponent) = (pow.base(rw), pow.exponent(rw));
    if !(1..=limit).contains(&exponent) {
        return rw.decline("the exponent is out of range");
    }
    let product = (1..exponent).fold(base, |product, _| Mul::build(rw, product, base).result(rw));
    Some(rw.replace_op(pow, product))
}
