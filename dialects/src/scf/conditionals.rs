//! Ops that run at most one of their regions, once.

use weft::prelude::*;

use super::canonical::*;
use super::syntax::{body_style, parse_body};
use super::{Yield, block_of, fill, terminator_of};

/// The edges of an op that may enter each of its regions that has a block, and leaves from there.
fn edges_through_one_region(ir: &Ir, op: Op) -> Vec<RegionEdge> {
    let edge = |from, to, count| RegionEdge { from, to, first_operand: 0, inputs: 0..count };
    let mut edges = Vec::new();
    for (index, region) in op.regions(ir).enumerate() {
        if region.is_empty(ir) {
            edges.push(edge(None, None, 0));
        } else {
            edges.extend([edge(None, Some(index), 0), edge(Some(index), None, op.results(ir).len())]);
        }
    }
    edges
}

/// Runs one of two regions: `%x = scf.if %test -> (f32) { ... } else { ... }`.
#[op(name = "scf.if", implements(RegionBranch), syntax, verify)]
#[canonicalize(
    swap_negated,
    combine_neighbours,
    combine_nested,
    propagate_condition,
    select_outer_values,
    drop_empty_else,
    take_constant_branch,
    yield_condition,
    simplify_carried_values
)]
#[traits(RecursiveMemoryEffects, Speculatable, NoRegionArguments, ImplicitTerminator<Yield>)]
pub struct If {
    condition: Operand<I1>,
    outputs: Variadic<OpResult>,
    #[blocks(1)]
    then_region: Region,
    /// It may be empty if there are no results.
    #[blocks(0..=1)]
    else_region: Region,
}

impl If {
    /// Creates an `if` with an empty block for `then`, and one for `else` if `has_else`.
    pub fn with_blocks(rw: &mut Rewriter, condition: Value, result_types: &[Type], has_else: bool) -> Self {
        let op = Self::build(rw, condition, result_types);
        rw.append_block(op.then_region(rw), &[]);
        if has_else {
            rw.append_block(op.else_region(rw), &[]);
        }
        op
    }

    /// Creates a whole `if` with both branches, each of which returns the values to yield.
    pub fn create<T: AsRef<[Value]>, E: AsRef<[Value]>>(
        rw: &mut Rewriter,
        condition: Value,
        result_types: &[Type],
        then: impl FnOnce(&mut Rewriter) -> T,
        otherwise: impl FnOnce(&mut Rewriter) -> E,
    ) -> Self {
        let op = Self::with_blocks(rw, condition, result_types, true);
        fill(rw, op.then_block(rw), then);
        fill(rw, block_of(rw, op.else_region(rw)), otherwise);
        op
    }

    /// Creates a whole `if` with no results and no `else`.
    pub fn create_then(rw: &mut Rewriter, condition: Value, then: impl FnOnce(&mut Rewriter)) -> Self {
        let op = Self::with_blocks(rw, condition, &[], false);
        fill(rw, op.then_block(rw), |rw| {
            then(rw);
            []
        });
        op
    }

    /// The block that runs if the condition holds.
    pub fn then_block(self, ir: &Ir) -> Block {
        block_of(ir, self.then_region(ir))
    }

    /// The block that runs if not.
    pub fn else_block(self, ir: &Ir) -> Option<Block> {
        self.else_region(ir).entry(ir)
    }

    /// The terminator of the `then` block.
    pub fn then_yield(self, ir: &Ir) -> Yield {
        terminator_of(ir, self.then_block(ir))
    }

    /// The terminator of the `else` block.
    pub fn else_yield(self, ir: &Ir) -> Option<Yield> {
        self.else_block(ir).map(|block| terminator_of(ir, block))
    }
}

impl Verify for If {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            self.results(ir).len() == 0 || self.else_block(ir).is_some(),
            "has results, so it needs an else block"
        );
        Ok(())
    }
}

impl RegionBranch for If {
    fn edges(self, ir: &Ir) -> Vec<RegionEdge> {
        edges_through_one_region(ir, *self)
    }

    fn rules_out(self, ir: &Ir, edge: &RegionEdge, _: Op) -> bool {
        let decided = self.condition(ir).constant_integer(ir);
        edge.from.is_none() && decided.is_some_and(|holds| (holds != 0) != (edge.to == Some(0)))
    }
}

impl Syntax for If {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        let condition = p.operand()?;
        state.operands.push(p.resolve(condition, Type::I1)?);
        state.result_types = p.optional_arrow_types()?;
        parse_body(p, state, &[])?;
        if p.eat("else") {
            parse_body(p, state, &[])?;
        } else {
            state.regions.push(p.empty_region());
        }
        p.attr_dict(state)
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        p.put(" ").put(self.condition(ir));
        if self.results(ir).len() > 0 {
            p.put(" -> (").list(self.result_types(ir)).put(")");
        }
        for (region, prefix) in self.regions(ir).zip([" ", " else "]).filter(|entry| !entry.0.is_empty(ir)) {
            p.put(prefix).region(region, body_style(ir, *self, region));
        }
        p.attr_dict(self, ir, &[]);
    }
}

/// Runs the region of the case that equals an index: `scf.index_switch %i case 2 { ... } default { ... }`.
#[op(name = "scf.index_switch", implements(RegionBranch), verify)]
#[canonicalize(take_constant_case, simplify_carried_values)]
#[traits(RecursiveMemoryEffects, NoRegionArguments, ImplicitTerminator<Yield>)]
#[format(
    "$arg attr-dict (`->` type($outputs)^)? custom<Cases>($cases, $case_regions) `\\n` `` `default` $default_region"
)]
pub struct IndexSwitch {
    arg: Operand<Index>,
    cases: DenseI64ArrayAttr,
    outputs: Variadic<OpResult>,
    #[blocks(1)]
    default_region: Region,
    #[blocks(1)]
    case_regions: Variadic<Region>,
}

impl IndexSwitch {
    /// The number of the region that runs, if the operand is constant. The default is region 0.
    pub fn taken(self, ir: &Ir) -> Option<usize> {
        let value = self.arg(ir).constant_integer(ir)?;
        Some(self.cases(ir).elements(ir).iter().position(|&case| case == value).map_or(0, |case| case + 1))
    }
}

fn parse_cases(p: &mut dyn Parser) -> Result<(DenseI64ArrayAttr, Vec<Region>)> {
    let (mut values, mut regions) = (Vec::new(), Vec::new());
    while p.eat("case") {
        values.push(p.integer()?);
        regions.push(p.region(&[])?);
    }
    Ok((DenseI64ArrayAttr::get(p.context(), &values), regions))
}

fn print_cases(p: &mut Printer, ir: &Ir, values: DenseI64ArrayAttr, regions: Vec<Region>) {
    for (&value, region) in values.elements(ir).iter().zip(regions) {
        p.newline().put("case ").put(value).put(" ").region(region, RegionStyle::FULL);
    }
}

impl Verify for IndexSwitch {
    fn verify(self, ir: &Ir) -> Result {
        let (values, regions) = (self.cases(ir).elements(ir), self.regions(ir).len() - 1);
        ensure!(values.len() == regions, "has {regions} case regions, but {} case values", values.len());
        let mut ends = self.regions(ir).filter_map(|region| block_of(ir, region).last_op(ir));
        ensure!(ends.all(|end| end.is::<Yield>(ir)), "needs 'scf.yield' at the end of each region");
        let mut seen = Set::default();
        for value in values {
            ensure!(seen.insert(value), "has the case {value} twice");
        }
        Ok(())
    }
}

impl RegionBranch for IndexSwitch {
    fn edges(self, ir: &Ir) -> Vec<RegionEdge> {
        edges_through_one_region(ir, *self)
    }

    fn rules_out(self, ir: &Ir, edge: &RegionEdge, _: Op) -> bool {
        let Some(value) = self.arg(ir).constant_integer(ir).filter(|_| edge.from.is_none()) else {
            return false;
        };
        // Only the default's edge needs a search, so asking about every edge takes linear time.
        match edge.to {
            Some(region @ 1..) => self.cases(ir).elements(ir)[region - 1] != value,
            _ => self.cases(ir).elements(ir).contains(&value),
        }
    }
}

/// Runs a region once. It lets many blocks stand where one is allowed: `scf.execute_region -> i32 { ... }`.
#[op(name = "scf.execute_region", implements(RegionBranch), syntax, verify)]
#[canonicalize(inline_single_block, inline_blocks, simplify_carried_values)]
#[traits(RecursiveMemoryEffects, NoRegionArguments)]
pub struct ExecuteRegion {
    /// Whether `canonicalize` must keep the op.
    no_inline: bool,
    outputs: Variadic<OpResult>,
    body_region: Region,
}

impl Verify for ExecuteRegion {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(!self.body_region(ir).is_empty(ir), "needs at least one block in its region");
        Ok(())
    }
}

impl RegionBranch for ExecuteRegion {
    fn edges(self, ir: &Ir) -> Vec<RegionEdge> {
        edges_through_one_region(ir, *self)
    }
}

impl Syntax for ExecuteRegion {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        state.result_types = p.optional_arrow_types()?;
        if p.eat("no_inline") {
            state.set(p.context(), "no_inline", Attribute::unit(p.context()));
        }
        parse_body(p, state, &[])?;
        p.attr_dict(state)
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        p.optional_arrow_types(self.result_types(ir)).put(if self.no_inline(ir) {
            " no_inline "
        } else {
            " "
        });
        p.region(self.body_region(ir), RegionStyle::FULL).attr_dict(self, ir, &["no_inline"]);
    }
}
