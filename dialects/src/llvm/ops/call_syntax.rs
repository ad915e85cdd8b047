//! The text that the calling ops share: arguments, operand bundles and the signature.

use std::ops::Range;

use smallvec::SmallVec;
use weft::prelude::*;
use weft::signature::Signature;

use super::branches::{parse_typed_operands, print_typed_operands};
use crate::groups::Groups;
use crate::llvm::*;

/// The properties that a call's own syntax shows.
pub(super) const SHOWN: [&str; 9] = [
    "callee",
    "intrin",
    "CConv",
    "TailCallKind",
    "var_callee_type",
    "op_bundle_sizes",
    "op_bundle_tags",
    "arg_attrs",
    "res_attrs",
];

/// The operand bundles of an op, which are its last operands: `["deopt"(%a : i32), "cold"()]`.
pub struct Bundles;

impl Bundles {
    fn parts(ir: &Ir, op: Op) -> (&[Attribute], Groups<'_>) {
        let def = op.def(ir);
        // Slots are in the order of their names, so the tags come right after the sizes.
        let stored = def.slot("op_bundle_sizes").map_or(&[None; 2][..], |slot| &op.slots(ir)[slot..]);
        let sizes = stored[0].and_then(|sizes| sizes.cast::<DenseI32ArrayAttr>(ir));
        let tags = stored[1].and_then(|tags| tags.cast::<ArrayAttr>(ir));
        let operands = def.operands.len().checked_sub(1).map_or(0..0, |last| op.operand_field(ir, last));
        let groups = Groups { operands, sizes: sizes.map_or(&[], |sizes| sizes.elements(ir)) };
        (tags.map_or(&[], |tags| tags.elements(ir)), groups)
    }

    /// The tag of each bundle of `op`, and the positions of its operands.
    pub fn of(ir: &Ir, op: Op) -> impl Iterator<Item = (StringAttr, Range<usize>)> {
        let (tags, groups) = Self::parts(ir, op);
        tags.iter().filter_map(|tag| tag.cast(ir)).zip(groups.all())
    }

    /// Reads the bundles, if there are any, and returns their operands.
    pub(in crate::llvm) fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result<Values> {
        let mut operands = Values::new();
        if !p.at("[") {
            return Ok(operands);
        }
        let bundles = p.delimited("[", "]", |p| {
            let (tag, bundle) = (p.string()?, p.expect("(").and_then(|()| parse_typed_operands(p))?);
            operands.extend_from_slice(&bundle);
            Ok((tag, bundle.len() as i32))
        })?;
        let (cx, (tags, sizes)): (_, (Vec<_>, Vec<_>)) = (p.context(), bundles.into_iter().unzip());
        if !tags.is_empty() {
            state.set(cx, "op_bundle_tags", ArrayAttr::get(cx, tags));
            state.set(cx, "op_bundle_sizes", DenseI32ArrayAttr::get(cx, &sizes));
        }
        Ok(operands)
    }

    pub(in crate::llvm) fn print(p: &mut Printer, ir: &Ir, op: Op) {
        let mut bundles = Self::of(ir, op).peekable();
        if bundles.peek().is_some() {
            p.put(" [").separated(bundles, |p, (tag, range)| {
                print_typed_operands(p.string(tag.bytes(ir)), ir, op, range)
            });
            p.put("]");
        }
    }
}

/// Checks that the bundles' tags, sizes and operands agree.
pub(in crate::llvm) fn verify_bundles(ir: &Ir, op: Op) -> Result {
    let (tags, groups) = Bundles::parts(ir, op);
    let count = groups.sizes.len();
    ensure!(tags.len() == count, "needs a tag for each of its {count} operand bundles");
    groups.verify(count)
}

/// What a call calls and passes, before the types are known.
pub(super) struct Head {
    pointer: Option<Unresolved>,
    arguments: SmallVec<[Unresolved; 4]>,
}

impl Head {
    /// Reads `@callee(arguments)` or `%pointer(arguments)`.
    pub fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result<Self> {
        let pointer = (p.peek() == TokenKind::Value).then(|| p.operand()).transpose()?;
        if pointer.is_none() {
            let name = p.symbol_name()?;
            state.set(p.context(), "callee", FlatSymbolRefAttr::get(p.context(), name));
        }
        Ok(Self { pointer, ..Self::parse_arguments(p)? })
    }

    /// Reads `(arguments)`.
    pub fn parse_arguments(p: &mut dyn Parser) -> Result<Self> {
        Ok(Self { pointer: None, arguments: p.delimited("(", ")", |p| p.operand())? })
    }

    /// Reads all from `vararg(...)` on. The operands that `state` has, in fields of the sizes `middle`,
    /// go between the arguments and the bundles.
    pub fn parse_rest(self, p: &mut dyn Parser, state: &mut OpState, middle: &[usize]) -> Result {
        if p.eat("vararg") {
            let ty = p.expect("(").and_then(|()| p.ty())?;
            state.set(p.context(), "var_callee_type", TypeAttr::get(p.context(), ty));
            p.expect(")")?;
        }
        let bundled = Bundles::parse(p, state)?;
        p.attr_dict(state)?;
        p.expect(":")?;
        let mut leading = Values::new();
        if let Some(pointer) = self.pointer {
            let ty = p.ty()?;
            leading.push(p.resolve(pointer, ty)?);
            p.expect(",")?;
        }
        let signature = Signature::parse(p, state, false)?;
        let has_void = signature.results.iter().any(|ty| ty.is::<VoidType>(p.context()));
        ensure!(signature.results.len() <= 1 && !has_void, "gives one result that is not void, or none");
        leading.extend(p.resolve_all(&self.arguments, &signature.parameters)?);
        state.result_types = signature.results;
        state.operands.insert_from_slice(0, &leading);
        state.operands.extend_from_slice(&bundled);
        let sizes = [leading.len()].into_iter().chain(middle.iter().copied()).chain([bundled.len()]);
        state.set_operand_segments(p.context(), sizes);
        Ok(())
    }
}

/// Prints what [`Head::parse`] reads.
pub(super) fn print_head(p: &mut Printer, ir: &Ir, call: Op, callee: Callee, arguments: Range<usize>) {
    match callee {
        Callee::Symbol(name) => p.put(" ").symbol_name(name.root(ir)),
        Callee::Value(pointer) => p.put(" ").put(pointer),
    };
    p.put("(").list(call.operands_in(ir, arguments)).put(")");
}

/// Prints what [`Head::parse_rest`] reads.
pub(super) fn print_rest(p: &mut Printer, ir: &Ir, call: Op, arguments: Range<usize>) {
    if let Some(ty) = call.attribute(ir, "var_callee_type") {
        p.put(" vararg(").put(ty).put(")");
    }
    Bundles::print(p, ir, call);
    p.attr_dict(call, ir, &SHOWN).put(" : ");
    if arguments.start > 0 {
        p.put(call.operand(ir, 0).ty(ir)).put(", ");
    }
    let parameters = call.operands_in(ir, arguments).map(|argument| argument.ty(ir)).collect();
    let signature =
        Signature { parameters, results: call.result_types(ir).collect(), ..Signature::default() };
    signature.print(p, ir, call, None);
    if signature.results.is_empty() {
        p.put(" -> ()");
    }
}

/// Reads the keyword of a case of `E`, or else takes `default`, as the property `name`.
pub(super) fn parse_keyword<E>(
    p: &mut dyn Parser,
    state: &mut OpState,
    name: &str,
    default: Option<E>,
) -> Result
where
    E: Enumeration + weft::declare::Property<Value = E>,
{
    let written = if p.peek() == TokenKind::Keyword { E::parse_if_next(p)? } else { None };
    if let Some(value) = written.or(default) {
        state.set(p.context(), name, E::encode(p.context(), value));
    }
    Ok(())
}

/// Prints ` keyword`, unless `value` is the first of its enumeration.
pub(super) fn print_keyword(p: &mut Printer, value: impl Enumeration) {
    if value.bits() != 0 {
        p.put(" ").put(value.name());
    }
}
