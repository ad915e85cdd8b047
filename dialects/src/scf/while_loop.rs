//! The loop that tests a condition.

use weft::prelude::*;

use super::canonical::*;
use super::syntax::{Assignments, print_assignments};
use super::{Yield, block_of, fill, terminator_of};

/// Runs its first region, and then, for as long as that says so, its second and the first again:
/// `scf.while (%x = %start) : (i32) -> i32 { ... scf.condition(%go) %x : i32 } do { ... }`.
#[op(name = "scf.while", traits(RecursiveMemoryEffects), implements(RegionBranch, Loop), syntax, verify)]
#[canonicalize(assume_condition, assume_comparison, align_arguments, move_if_down, simplify_carried_values)]
pub struct While {
    inits: Variadic<Operand>,
    outputs: Variadic<OpResult>,
    #[blocks(1)]
    before: Region,
    #[blocks(1)]
    after: Region,
}

/// Ends the first region of a [`While`]. Its values go to the second region if the condition holds,
/// and else become the loop's results: `scf.condition(%go) %x : i32`.
#[op(name = "scf.condition", traits(Pure, Terminator, ReturnLike, HasParent<While>))]
#[format("`(` $condition `)` attr-dict ($args^ `:` type($args))?")]
pub struct Condition {
    condition: Operand<I1>,
    args: Variadic<Operand>,
}

impl While {
    /// Creates a loop whose regions are empty blocks with the right arguments.
    pub fn with_blocks(rw: &mut Rewriter, inits: &[Value], result_types: &[Type]) -> Self {
        let op = Self::build(rw, inits, result_types);
        rw.append_block(op.before(rw), &types_of(rw, inits));
        rw.append_block(op.after(rw), result_types);
        op
    }

    /// Creates a whole loop. Each closure gets its block's arguments; `before` returns the condition
    /// and the values of `result_types` to pass on, and `after` the values to start again with.
    pub fn create<B: AsRef<[Value]>, A: AsRef<[Value]>>(
        rw: &mut Rewriter,
        inits: &[Value],
        result_types: &[Type],
        before: impl FnOnce(&mut Rewriter, &[Value]) -> (Value, B),
        after: impl FnOnce(&mut Rewriter, &[Value]) -> A,
    ) -> Self {
        let op = Self::with_blocks(rw, inits, result_types);
        let (first, second) = (op.before_body(rw), op.after_body(rw));
        rw.within(Point::End(first), |rw| {
            let (condition, passed) = before(rw, &first.arguments(rw).collect::<Values>());
            Condition::build(rw.at(Point::End(first)), condition, passed.as_ref());
        });
        fill(rw, second, |rw| after(rw, &second.arguments(rw).collect::<Values>()));
        op
    }

    /// The block that decides whether to go on.
    pub fn before_body(self, ir: &Ir) -> Block {
        block_of(ir, self.before(ir))
    }

    /// The block that runs if so.
    pub fn after_body(self, ir: &Ir) -> Block {
        block_of(ir, self.after(ir))
    }

    /// The terminator of the first region.
    pub fn condition_op(self, ir: &Ir) -> Condition {
        terminator_of(ir, self.before_body(ir))
    }

    /// The terminator of the second region.
    pub fn yield_op(self, ir: &Ir) -> Yield {
        terminator_of(ir, self.after_body(ir))
    }
}

impl Verify for While {
    fn verify(self, ir: &Ir) -> Result {
        for (block, region, name) in
            [(self.before_body(ir), "before", Condition::NAME), (self.after_body(ir), "after", Yield::NAME)]
        {
            let last = block.last_op(ir);
            ensure!(
                last.is_some_and(|last| last.name(ir) == name),
                "needs '{name}' at the end of its '{region}' region"
            );
        }
        let (inits, taken) = (self.operands(ir).len(), self.before_body(ir).arguments(ir).len());
        ensure!(inits == taken, "has {inits} operands, but its 'before' region takes {taken}");
        Ok(())
    }
}

impl RegionBranch for While {
    fn edges(self, ir: &Ir) -> Vec<RegionEdge> {
        let edge = |from, to, first_operand, count| RegionEdge { from, to, first_operand, inputs: 0..count };
        let [before, after] =
            [self.before_body(ir), self.after_body(ir)].map(|block| block.arguments(ir).len());
        vec![
            edge(None, Some(0), 0, before),
            edge(Some(0), Some(1), 1, after),
            edge(Some(0), None, 1, self.results(ir).len()),
            edge(Some(1), Some(0), 0, before),
        ]
    }

    fn rules_out(self, ir: &Ir, edge: &RegionEdge, source: Op) -> bool {
        let decided =
            source.cast::<Condition>(ir).and_then(|source| source.condition(ir).constant_integer(ir));
        decided.is_some_and(|goes_on| (goes_on != 0) != edge.to.is_some())
    }
}

impl Loop for While {
    fn loop_regions(self, ir: &Ir) -> Vec<Region> {
        self.regions(ir).collect()
    }
}

impl Syntax for While {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        let carried = if p.at("(") { Assignments::parse(p)? } else { Assignments::default() };
        p.expect(":")?;
        let ty: FunctionType = p.type_of_kind()?;
        state.result_types = ty.results(p.context()).into();
        let inputs: Types = ty.inputs(p.context()).into();
        let arguments = carried.resolve(p, state, &inputs)?;
        state.regions.push(p.region(&arguments)?);
        p.expect("do")?;
        state.regions.push(p.region(&[])?);
        p.attr_dict_with_keyword(state)
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        print_assignments(p, " ", &self.before_body(ir).arguments(ir).collect::<Values>(), &self.inits(ir));
        p.put(" : ").functional_type(self.operand_types(ir), self.result_types(ir));
        p.put(" ").region(self.before(ir), RegionStyle::DECLARED_ARGUMENTS);
        p.put(" do ").region(self.after(ir), RegionStyle::FULL).attr_dict_with_keyword(self, ir, &[]);
    }
}
