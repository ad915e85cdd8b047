//! The function that runs one block of a parallel loop's iterations.

use weft_dialects::arith::{CmpIPredicate, Constant};
use weft_dialects::{func, scf};

use super::indices::{add, and, combine, compare, div, min, mul, rem, select, sub};
use super::trip_counts;
use crate::async_::outline::{Outliner, captures};
use crate::prelude::*;

/// A function `(block index, block size, trip counts, lower bounds, upper bounds, steps, captures)`.
pub(super) struct Compute {
    pub function: func::Func,
    /// What the loop's body uses from outside, but for constants.
    pub captured: Values,
}

/// One dimension of the loop, as the function sees it.
struct Dimension {
    trips: Value,
    lower: Value,
    step: Value,
}

impl Compute {
    /// Builds the function for `op`. Each block that it gets must hold whole runs of the innermost
    /// `aligned` dimensions, whose loops then have constant bounds.
    pub fn new(
        op: scf::Parallel,
        aligned: usize,
        outliner: &mut Outliner,
        rw: &mut Rewriter,
    ) -> Result<Self> {
        let (constants, captured) = captures(rw, *op);
        let rank = op.step(rw).len();
        let mut parameters: Types = smallvec::smallvec![Type::INDEX; 2 + 4 * rank];
        parameters.extend(types_of(rw, &captured));
        let stem = if aligned > 0 { "parallel_compute_fn_with_aligned_loops" } else { "parallel_compute_fn" };
        let saved = rw.point();
        let function = outliner.function(rw, *op, stem, &parameters, &[])?;
        let arguments: Values = rw.current_block().arguments(rw).collect();

        let [zero, one] = [0, 1].map(|number| Constant::index(rw, number));
        let dimensions = dimensions(op, &arguments[2..], rw, [zero, one]);
        let mut mapping: Mapping =
            captured.iter().copied().zip(arguments[2 + 4 * rank..].iter().copied()).collect();
        constants.into_iter().for_each(|constant| _ = rw.clone_op(constant, &mut mapping));

        let trips: Values = dimensions.iter().map(|dimension| dimension.trips).collect();
        let total = combine(rw, &trips, mul);
        let first = mul(rw, arguments[0], arguments[1]);
        let end = add(rw, first, arguments[1]);
        let end = min(rw, end, total);
        let last = sub(rw, end, one);
        let (first, last) = (coordinates(rw, first, &trips), coordinates(rw, last, &trips));
        let ends: Values =
            last[..rank - aligned].iter().map(|&coordinate| add(rw, coordinate, one)).collect();
        let finish = func::Return::build(rw, &[]);
        rw.before(finish);

        // Whether each loop around is on the block's first trip, and whether each is on its last.
        let mut is_at_edge: Option<[Value; 2]> = None;
        for (index, Dimension { trips, lower, step }) in dimensions.into_iter().enumerate() {
            let (from, to) = match is_at_edge {
                _ if index >= ends.len() => (zero, trips),
                None => (first[index], ends[index]),
                Some([is_first, is_last]) => {
                    (select(rw, is_first, first[index], zero), select(rw, is_last, ends[index], trips))
                }
            };
            let inner = scf::For::create(rw, from, to, one, &[], |_, _, _| []);
            let (trip, end) = (inner.induction_variable(rw), inner.yield_op(rw));
            let offset = mul(rw.before(end), trip, step);
            mapping.insert(op.body(rw).argument(rw, index), add(rw, lower, offset));
            if index + 1 < ends.len() {
                let here = [first[index], last[index]].map(|edge| compare(rw, CmpIPredicate::Eq, trip, edge));
                is_at_edge =
                    Some(is_at_edge.map_or(here, |outer| [0, 1].map(|i| and(rw, outer[i], here[i]))));
            }
        }
        let body: Vec<Op> = op.body(rw).ops(rw).filter(|op| !op.has::<Terminator>(rw)).collect();
        body.into_iter().for_each(|op| _ = rw.clone_op(op, &mut mapping));
        rw.at(saved);
        Ok(Self { function, captured })
    }
}

/// The dimensions of `op`: constants where it has them, and otherwise from `arguments`.
fn dimensions(
    op: scf::Parallel,
    arguments: &[Value],
    rw: &mut Rewriter,
    [zero, one]: [Value; 2],
) -> Vec<Dimension> {
    let (trips, lower, step) = (trip_counts(op, rw), op.lower_bound(rw), op.step(rw));
    let known = |index: usize, ir: &Ir| {
        let trips = trips[index].and_then(|trips| i64::try_from(trips).ok());
        [(0, trips), (1, lower[index].constant_integer(ir)), (3, step[index].constant_integer(ir))]
    };
    let dimension = |index| {
        let [trips, lower, step] = known(index, rw).map(|(list, number)| match number {
            None => arguments[list * trips.len() + index],
            Some(0) => zero,
            Some(1) => one,
            Some(number) => Constant::index(rw, number),
        });
        Dimension { trips, lower, step }
    };
    (0..trips.len()).map(dimension).collect()
}

/// The trip of each dimension on which the iteration with this row-major `number` runs.
fn coordinates(rw: &mut Rewriter, mut number: Value, trips: &[Value]) -> Values {
    let mut coordinates = Values::new();
    for &count in trips[1..].iter().rev() {
        coordinates.push(rem(rw, number, count));
        number = div(rw, number, count);
    }
    coordinates.push(number);
    coordinates.reverse();
    coordinates
}
