//! Pieces of text that several loops share.

use weft::prelude::*;
use weft::smallvec::SmallVec;

/// The region arguments and initial values of `(%a = %x, %b = %y)`.
#[derive(Default)]
pub(super) struct Assignments(SmallVec<[(Unresolved, Unresolved); 4]>);

impl Assignments {
    pub(super) fn parse(p: &mut dyn Parser) -> Result<Self> {
        let assignment = |p: &mut dyn Parser| Ok((p.operand()?, p.expect("=").and_then(|()| p.operand())?));
        p.delimited("(", ")", |p| assignment(p)).map(Self)
    }

    /// Reads `keyword(%a = %x) -> (types)`, if it is next.
    pub(super) fn parse_with_types(p: &mut dyn Parser, keyword: &str) -> Result<(Self, Types)> {
        if !p.eat(keyword) {
            return Ok(Default::default());
        }
        let assignments = Self::parse(p)?;
        if p.at("->") { Ok((assignments, p.optional_arrow_types()?)) } else { Err(p.unexpected("'->'")) }
    }

    /// Adds the initial values to the op's operands, and returns the region arguments.
    pub(super) fn resolve(
        &self,
        p: &mut dyn Parser,
        state: &mut OpState,
        types: &[Type],
    ) -> Result<Vec<Argument>> {
        let count = self.0.len();
        ensure!(count == types.len(), "there are {count} loop-carried values, but {} types", types.len());
        let argument = |(&(name, initial), &ty)| {
            state.operands.push(p.resolve(initial, ty)?);
            Ok(Argument::new(name, ty))
        };
        self.0.iter().zip(types).map(argument).collect()
    }
}

/// Writes `prefix(%a = %x, %b = %y)`, unless there are no initial values.
pub(super) fn print_assignments(p: &mut Printer, prefix: &str, arguments: &[Value], initial: &[Value]) {
    if !initial.is_empty() {
        let pairs = arguments.iter().zip(initial);
        p.put(prefix)
            .put("(")
            .separated(pairs, |p, (name, value)| _ = p.put(name).put(" = ").put(value))
            .put(")");
    }
}

/// Reads `(%i, %j)`.
pub(super) fn parse_induction_variables(p: &mut dyn Parser) -> Result<Vec<Argument>> {
    let variable = |p: &mut dyn Parser| {
        Ok(Argument { name: p.operand()?, ty: Type::INDEX, location: p.optional_location()? })
    };
    Ok(p.delimited("(", ")", |p| variable(p))?.into_vec())
}

/// Adds `indices`, which are of type `index`, to the op's operands.
pub(super) fn resolve_indices(p: &mut dyn Parser, state: &mut OpState, indices: &[Unresolved]) -> Result {
    indices
        .iter()
        .try_for_each(|&index| p.resolve(index, Type::INDEX).map(|value| state.operands.push(value)))
}

/// Reads a region of the op, whose terminator may be left out.
pub(super) fn parse_body(p: &mut dyn Parser, state: &mut OpState, arguments: &[Argument]) -> Result {
    let region = p.region(arguments)?;
    state
        .def
        .implicit_terminator()
        .into_iter()
        .for_each(|terminator| p.ensure_terminator(region, terminator));
    state.regions.push(region);
    Ok(())
}

/// How a region of `op` prints: with its terminator only if that says something.
pub(super) fn body_style(ir: &Ir, op: Op, region: Region) -> RegionStyle {
    let last = region.entry(ir).and_then(|block| block.last_op(ir));
    let says_something = |last: Op| {
        last.discardable_dictionary(ir).is_some()
            || last.regions(ir).any(|inner| inner.ops(ir).next().is_some())
    };
    let terminator = op.results(ir).len() > 0 || last.is_some_and(says_something);
    RegionStyle { terminator, ..RegionStyle::DECLARED_ARGUMENTS }
}
