//! The parallel loop with reductions.

use weft::prelude::*;

use super::canonical::*;
use super::syntax::{parse_body, parse_induction_variables, resolve_indices};
use super::{block_of, edges_without_values, terminator_of};

/// Runs its body for each point of a grid, in any order or at once:
/// `scf.parallel (%i, %j) = (%a, %b) to (%c, %d) step (%e, %f) init (%zero) -> f32 { ... }`.
#[op(name = "scf.parallel", implements(RegionBranch, Loop), syntax, verify)]
#[canonicalize(drop_trivial_dimensions, merge_nested_grids)]
#[traits(AutomaticAllocationScope, RecursiveMemoryEffects, ImplicitTerminator<Reduce>)]
pub struct Parallel {
    lower_bound: Variadic<Operand<Index>>,
    upper_bound: Variadic<Operand<Index>>,
    step: Variadic<Operand<Index>>,
    /// What each reduction starts from.
    init_vals: Variadic<Operand>,
    outputs: Variadic<OpResult>,
    #[blocks(1)]
    body_region: Region,
}

impl Parallel {
    /// Creates a loop whose body is an empty block with the right arguments.
    pub fn with_blocks(
        rw: &mut Rewriter,
        lower: &[Value],
        upper: &[Value],
        step: &[Value],
        inits: &[Value],
    ) -> Self {
        let op = Self::build(rw, lower, upper, step, inits, &types_of(rw, inits));
        rw.append_block(op.body_region(rw), &types_of(rw, step));
        op
    }

    /// Creates a whole loop with no reductions. `body` gets the induction variables.
    pub fn create(
        rw: &mut Rewriter,
        lower: &[Value],
        upper: &[Value],
        step: &[Value],
        body: impl FnOnce(&mut Rewriter, &[Value]),
    ) -> Self {
        let op = Self::with_blocks(rw, lower, upper, step, &[]);
        let end = Point::End(op.body(rw));
        rw.within(end, |rw| {
            body(rw, &op.induction_variables(rw));
            Reduce::build(rw.at(end), &[], 0);
        });
        op
    }

    /// The block that repeats.
    pub fn body(self, ir: &Ir) -> Block {
        block_of(ir, self.body_region(ir))
    }

    /// The values that count, one for each dimension.
    pub fn induction_variables(self, ir: &Ir) -> Values {
        self.body(ir).arguments(ir).collect()
    }

    /// The body's terminator.
    pub fn reduce_op(self, ir: &Ir) -> Reduce {
        terminator_of(ir, self.body(ir))
    }
}

impl Verify for Parallel {
    fn verify(self, ir: &Ir) -> Result {
        let (steps, body) = (self.step(ir), self.body(ir));
        ensure!(!steps.is_empty(), "needs at least one dimension");
        ensure!(
            [self.lower_bound_range(ir), self.upper_bound_range(ir)]
                .iter()
                .all(|bounds| bounds.len() == steps.len()),
            "needs equally many lower bounds, upper bounds and steps"
        );
        // The op that defines a step may be yet to verify, so it cannot be folded.
        let written = |step: &Value| {
            let constant = step.defining_op(ir).filter(|op| op.has::<ConstantLike>(ir))?;
            constant.attribute(ir, "value")?.cast::<IntegerAttr>(ir)?.to_i64(ir)
        };
        ensure!(steps.iter().filter_map(written).all(|step| step > 0), "needs steps that are positive");
        ensure!(
            body.argument_types(ir).eq(steps.iter().map(|_| Type::INDEX)),
            "needs {} induction variables of type index",
            steps.len()
        );
        let Some(reduce) = body.last_op(ir).filter(|last| last.is::<Reduce>(ir)) else {
            return Err(self.error(ir, "needs 'scf.reduce' at the end of its body"));
        };
        let (results, reductions) = (self.results(ir).len(), reduce.regions(ir).len());
        ensure!(results == reductions, "has {results} results, but {reductions} reductions");
        ensure!(
            self.result_types(ir).eq(types_of(ir, &self.init_vals(ir))),
            "needs an initial value for each result, of the same type"
        );
        if !reduce.operand_types(ir).eq(self.result_types(ir)) {
            return Err(reduce.error(ir, "needs an operand for each result of the loop, of the same type"));
        }
        Ok(())
    }
}

impl RegionBranch for Parallel {
    fn edges(self, _: &Ir) -> Vec<RegionEdge> {
        edges_without_values()
    }
}

impl Loop for Parallel {
    fn loop_regions(self, ir: &Ir) -> Vec<Region> {
        vec![self.body_region(ir)]
    }
}

impl Syntax for Parallel {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        let variables = parse_induction_variables(p)?;
        let rank = variables.len();
        for text in ["=", "to", "step"] {
            p.expect(text)?;
            let indices = p.delimited("(", ")", |p| p.operand())?;
            ensure!(indices.len() == rank, "expected {rank} operands after '{text}'");
            resolve_indices(p, state, &indices)?;
        }
        let inits = if p.eat("init") { p.delimited("(", ")", |p| p.operand())? } else { Default::default() };
        state.result_types = p.optional_arrow_types()?;
        state.operands.extend(p.resolve_all(&inits, &state.result_types)?);
        state.set_operand_segments(p.context(), [rank, rank, rank, inits.len()]);
        parse_body(p, state, &variables)?;
        p.attr_dict(state)
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        p.put(" (").list(self.induction_variables(ir)).put(") = (").list(self.lower_bound(ir));
        p.put(") to (").list(self.upper_bound(ir)).put(") step (").list(self.step(ir)).put(")");
        if self.results(ir).len() > 0 {
            p.put(" init (").list(self.init_vals(ir)).put(")").arrow_types(self.result_types(ir));
        }
        p.put(" ").region(self.body_region(ir), RegionStyle::DECLARED_ARGUMENTS).attr_dict(self, ir, &[]);
    }
}

/// Ends the body of a [`Parallel`]. It has a region for each operand, which combines two such values.
#[op(name = "scf.reduce", traits(Terminator, RecursiveMemoryEffects, HasParent<Parallel>), verify_regions)]
#[format("(`(` $values^ `:` type($values) `)`)? $reductions attr-dict")]
pub struct Reduce {
    values: Variadic<Operand>,
    #[blocks(1)]
    reductions: Variadic<Region>,
}

impl VerifyRegions for Reduce {
    fn verify_regions(self, ir: &Ir) -> Result {
        ensure!(self.regions(ir).len() == self.operands(ir).len(), "needs one region for each operand");
        for (index, (region, ty)) in self.regions(ir).zip(self.operand_types(ir)).enumerate() {
            let block = block_of(ir, region);
            ensure!(
                block.argument_types(ir).eq([ty, ty]),
                "needs two arguments of type {} in region #{index}",
                ty.display(ir)
            );
            ensure!(
                block.last_op(ir).is_some_and(|last| last.is::<ReduceReturn>(ir)),
                "needs 'scf.reduce.return' at the end of region #{index}"
            );
        }
        Ok(())
    }
}

/// Gives the combination of the two arguments of a region of [`Reduce`].
#[op(name = "scf.reduce.return", traits(Pure, Terminator, HasParent<Reduce>), verify)]
#[format("$value attr-dict `:` type($value)")]
pub struct ReduceReturn {
    value: Operand,
}

impl Verify for ReduceReturn {
    fn verify(self, ir: &Ir) -> Result {
        if let Some(ty) = self.block(ir).argument_types(ir).next() {
            ensure!(
                self.value(ir).ty(ir) == ty,
                "must return {}, the type of what is reduced",
                ty.display(ir)
            );
        }
        Ok(())
    }
}
