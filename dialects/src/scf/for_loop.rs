//! The counted loop.

use weft::prelude::*;

use super::canonical::*;
use super::syntax::{Assignments, body_style, parse_body, print_assignments};
use super::trip_count::trip_count;
use super::{Yield, block_of, fill, terminator_of};

/// Runs its body for each step from a lower bound up to, but without, an upper bound:
/// `%sum = scf.for %i = %a to %b step %c iter_args(%x = %zero) -> (f32) { ... }`.
#[op(name = "scf.for", implements(RegionBranch, Loop, Speculation), syntax, verify)]
#[canonicalize(drop_trivial_loop, simplify_carried_values)]
#[traits(AutomaticAllocationScope, RecursiveMemoryEffects, ImplicitTerminator<Yield>)]
#[build(lower_bound, upper_bound, step, init_args, outputs)]
pub struct For {
    lower_bound: Operand<SignlessIntegerOrIndex>,
    #[type_of(lower_bound)]
    upper_bound: Operand<SignlessIntegerOrIndex>,
    #[type_of(lower_bound)]
    step: Operand<SignlessIntegerOrIndex>,
    /// The first values of what the loop carries.
    init_args: Variadic<Operand>,
    /// Whether the bounds are compared as unsigned numbers.
    #[name = "unsignedCmp"]
    unsigned_cmp: bool,
    /// The last values of what the loop carries.
    outputs: Variadic<OpResult>,
    #[blocks(1)]
    body_region: Region,
}

impl For {
    /// Creates a loop whose body is an empty block with the right arguments.
    pub fn with_blocks(rw: &mut Rewriter, lower: Value, upper: Value, step: Value, inits: &[Value]) -> Self {
        let mut types = types_of(rw, inits);
        let op = Self::build(rw, lower, upper, step, inits, &types);
        types.insert(0, lower.ty(rw));
        rw.append_block(op.body_region(rw), &types);
        op
    }

    /// Creates a whole loop. `body` gets the induction variable and the carried values, and returns
    /// the next ones.
    pub fn create<V: AsRef<[Value]>>(
        rw: &mut Rewriter,
        lower: Value,
        upper: Value,
        step: Value,
        inits: &[Value],
        body: impl FnOnce(&mut Rewriter, Value, &[Value]) -> V,
    ) -> Self {
        let op = Self::with_blocks(rw, lower, upper, step, inits);
        fill(rw, op.body(rw), |rw| body(rw, op.induction_variable(rw), &op.iter_args(rw)));
        op
    }

    /// The block that repeats.
    pub fn body(self, ir: &Ir) -> Block {
        block_of(ir, self.body_region(ir))
    }

    /// The value that counts.
    pub fn induction_variable(self, ir: &Ir) -> Value {
        self.body(ir).argument(ir, 0)
    }

    /// The carried values, as the body sees them.
    pub fn iter_args(self, ir: &Ir) -> Values {
        self.body(ir).arguments(ir).skip(1).collect()
    }

    /// The body's terminator.
    pub fn yield_op(self, ir: &Ir) -> Yield {
        terminator_of(ir, self.body(ir))
    }

    /// How often the body runs, if the operands tell.
    pub fn trip_count(self, ir: &Ir) -> Option<u64> {
        trip_count(ir, [0, 1, 2].map(|index| self.operand(ir, index).into()), self.unsigned_cmp(ir))
    }
}

impl Verify for For {
    fn verify(self, ir: &Ir) -> Result {
        let (carried, results) = (self.init_args_range(ir).len(), self.results(ir).len());
        ensure!(carried == results, "has {carried} loop-carried values, but {results} results");
        let mut arguments = self.body(ir).argument_types(ir);
        ensure!(
            arguments.next() == Some(self.step(ir).ty(ir)),
            "needs an induction variable of the type of its bounds and step"
        );
        ensure!(arguments.len() == carried, "needs one body argument for each loop-carried value");
        Ok(())
    }
}

impl RegionBranch for For {
    fn edges(self, ir: &Ir) -> Vec<RegionEdge> {
        let count = self.results(ir).len();
        let leaving = |from, first_operand| {
            [(Some(0), 1..1 + count), (None, 0..count)].map(|(to, inputs)| RegionEdge {
                from,
                to,
                first_operand,
                inputs,
            })
        };
        [leaving(None, 3), leaving(Some(0), 0)].concat()
    }

    fn rules_out(self, ir: &Ir, edge: &RegionEdge, _: Op) -> bool {
        self.trip_count(ir).is_some_and(|count| match (edge.from, edge.to) {
            (None, None) => count > 0,
            (Some(_), Some(_)) => count <= 1,
            _ => count == 0,
        })
    }
}

impl Loop for For {
    fn loop_regions(self, ir: &Ir) -> Vec<Region> {
        vec![self.body_region(ir)]
    }
}

impl Speculation for For {
    /// With a step of 1 the counter cannot wrap around, so the loop ends.
    fn is_safe_to_speculate(self, ir: &Ir) -> bool {
        self.step(ir).constant_integer(ir) == Some(1)
    }
}

impl Syntax for For {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        if p.eat("unsigned") {
            state.set(p.context(), "unsignedCmp", Attribute::unit(p.context()));
        }
        let variable = p.operand()?;
        let mut after = |text| p.expect(text).and_then(|()| p.operand());
        let bounds = [after("=")?, after("to")?, after("step")?];
        let (carried, types) = Assignments::parse_with_types(p, "iter_args")?;
        let ty = if p.eat(":") { p.ty()? } else { Type::INDEX };
        state.operands = p.resolve_all(&bounds, &[ty; 3])?;
        let mut arguments = carried.resolve(p, state, &types)?;
        arguments.insert(0, Argument::new(variable, ty));
        state.result_types = types;
        parse_body(p, state, &arguments)?;
        p.attr_dict(state)
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        let (variable, body) = (self.induction_variable(ir), self.body_region(ir));
        p.put(if self.unsigned_cmp(ir) { " unsigned " } else { " " }).put(variable);
        p.put(" = ")
            .put(self.lower_bound(ir))
            .put(" to ")
            .put(self.upper_bound(ir))
            .put(" step ")
            .put(self.step(ir));
        print_assignments(p, " iter_args", &self.iter_args(ir), &self.init_args(ir));
        if self.results(ir).len() > 0 {
            p.put(" -> (").list(self.result_types(ir)).put(")");
        }
        if variable.ty(ir) != Type::INDEX {
            p.put("  : ").put(variable.ty(ir));
        }
        p.put(" ").region(body, body_style(ir, *self, body)).attr_dict(self, ir, &["unsignedCmp"]);
    }
}
