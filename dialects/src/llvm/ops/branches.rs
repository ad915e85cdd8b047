//! The ops that end a block, other than those of exceptions.

use std::ops::Range;

use weft::prelude::*;

use crate::groups::Groups;
use crate::llvm::*;

pub(in crate::llvm) const OPS: OpList = ops![Br, CondBr, Switch, IndirectBr, Return, Unreachable];

/// A jump.
#[op(name = "llvm.br", traits(Pure, Terminator), implements(Branch), build(dest, dest_operands))]
#[format("$dest (`(` $dest_operands^ `:` type($dest_operands) `)`)? attr-dict")]
pub struct Br {
    dest: Successor,
    dest_operands: Variadic<Operand<Compatible>>,
    loop_annotation: Option<LoopAnnotationAttr>,
}

impl Branch for Br {
    fn forwarded(self, ir: &Ir, _: usize) -> Range<usize> {
        self.dest_operands_range(ir)
    }

    fn set_forwarded(self, rw: &mut Rewriter, _: usize, values: &[Value]) {
        self.set_dest_operands(rw, values);
    }

    fn taken(self, _: &Ir) -> Option<usize> {
        Some(0)
    }
}

/// A jump to one of two blocks.
#[op(name = "llvm.cond_br", traits(Pure, Terminator), implements(Branch), verify)]
#[build(condition, true_dest, true_dest_operands, false_dest, false_dest_operands)]
#[format(
    "$condition (`weights` `(` $branch_weights^ `)`)? `,`
          $true_dest (`(` $true_dest_operands^ `:` type($true_dest_operands) `)`)? `,`
          $false_dest (`(` $false_dest_operands^ `:` type($false_dest_operands) `)`)? attr-dict"
)]
pub struct CondBr {
    condition: Operand<I1>,
    true_dest: Successor,
    true_dest_operands: Variadic<Operand<Compatible>>,
    false_dest: Successor,
    false_dest_operands: Variadic<Operand<Compatible>>,
    branch_weights: Option<DenseI32ArrayAttr>,
    loop_annotation: Option<LoopAnnotationAttr>,
}

impl Branch for CondBr {
    fn forwarded(self, ir: &Ir, successor: usize) -> Range<usize> {
        self.operand_field(ir, 1 + successor)
    }

    fn set_forwarded(self, rw: &mut Rewriter, successor: usize, values: &[Value]) {
        rw.set_operand_field(*self, 1 + successor, values);
    }
}

impl Verify for CondBr {
    fn verify(self, ir: &Ir) -> Result {
        verify_weights(ir, *self, self.branch_weights(ir))
    }
}

pub(super) fn verify_weights(ir: &Ir, op: Op, weights: Option<DenseI32ArrayAttr>) -> Result {
    let (weights, count) = (weights.map_or(&[][..], |weights| weights.elements(ir)), op.successors(ir).len());
    ensure!(
        weights.is_empty() || weights.len() == count,
        "needs a weight for each of its {count} successors"
    );
    Ok(())
}

/// Reads `%a, %b : i32, f32`, up to a `)`.
pub(super) fn parse_typed_operands(p: &mut dyn Parser) -> Result<Values> {
    let operands = p.operands()?;
    let types = if operands.is_empty() { Types::new() } else { p.expect(":").and_then(|()| p.types())? };
    p.expect(")")?;
    p.resolve_all(&operands, &types)
}

/// Prints `(%a, %b : i32, f32)`.
pub(super) fn print_typed_operands(p: &mut Printer, ir: &Ir, op: Op, range: Range<usize>) {
    let operands = op.operands_in(ir, range);
    p.put("(").list(operands.clone()).put(if operands.len() == 0 { "" } else { " : " });
    p.list(operands.map(|operand| operand.ty(ir))).put(")");
}

/// Reads `^block(%a : i32)` into `state`, and returns the number of operands.
pub(super) fn parse_edge(p: &mut dyn Parser, state: &mut OpState) -> Result<usize> {
    state.successors.push(p.successor()?);
    let operands = if p.eat("(") { parse_typed_operands(p)? } else { Values::new() };
    state.operands.extend_from_slice(&operands);
    Ok(operands.len())
}

pub(super) fn print_edge(p: &mut Printer, ir: &Ir, op: Op, successor: usize, operands: Range<usize>) {
    p.put(op.successor(ir, successor));
    if !operands.is_empty() {
        print_typed_operands(p, ir, op, operands);
    }
}

/// Reads `%a : type,` into `state`.
fn parse_selector(p: &mut dyn Parser, state: &mut OpState) -> Result<Type> {
    let (operand, ty) = (p.operand()?, p.colon_type()?);
    state.operands.push(p.resolve(operand, ty)?);
    p.expect(",").map(|()| ty)
}

/// A jump to the block whose case equals a value, or else to the default, which is successor 0.
#[op(name = "llvm.switch", traits(Pure, Terminator), implements(Branch), syntax, verify)]
#[build(
    value,
    default_destination,
    default_operands,
    case_values,
    case_destinations,
    case_operands,
    case_operand_segments
)]
pub struct Switch {
    value: Operand<SignlessInteger>,
    default_destination: Successor,
    default_operands: Variadic<Operand>,
    case_values: Option<DenseElementsAttr>,
    case_destinations: Variadic<Successor>,
    case_operands: Variadic<Operand>,
    case_operand_segments: DenseI32ArrayAttr,
    branch_weights: Option<DenseI32ArrayAttr>,
}

impl Switch {
    /// Creates the op from its default edge, and a value, a block and its arguments for each case.
    pub fn create(
        rw: &mut Rewriter,
        value: Value,
        (default, default_operands): (Block, &[Value]),
        cases: &[(i64, Block, &[Value])],
    ) -> Self {
        let ty = value.ty(rw);
        let values: Vec<_> = cases.iter().map(|case| IntegerAttr::get(rw, ty, case.0)).collect();
        let blocks: Vec<_> = cases.iter().map(|case| case.1).collect();
        let operands: Values = cases.iter().flat_map(|case| case.2).copied().collect();
        let sizes: Vec<_> = cases.iter().map(|case| case.2.len() as i32).collect();
        let (values, sizes) = (case_vector(rw, ty, values), DenseI32ArrayAttr::get(rw, &sizes));
        Self::build(rw, value, default, default_operands, values, &blocks, &operands, sizes)
    }

    /// The value of each case. That of case `n` leads to successor `n + 1`.
    pub fn cases(self, ir: &Ir) -> impl Iterator<Item = IntegerAttr> {
        self.case_values(ir)
            .into_iter()
            .flat_map(|values| values.elements(ir))
            .filter_map(|value| value.cast(ir))
    }
}

fn case_vector(cx: &Context, ty: Type, values: Vec<IntegerAttr>) -> Option<DenseElementsAttr> {
    (!values.is_empty())
        .then(|| DenseElementsAttr::get(cx, *VectorType::get(cx, &[values.len() as i64], ty), values))
}

impl Syntax for Switch {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        let ty = parse_selector(p, state)?;
        ensure!(ty.is::<SignlessInteger>(p.context()), "switches only on a signless integer");
        let defaults = parse_edge(p, state)?;
        let cases = p.delimited("[", "]", |p| {
            let value = p.big_integer()?;
            p.expect(":")?;
            Ok((IntegerAttr::get_big(p.context(), ty, &value), parse_edge(p, state)? as i32))
        })?;
        let (cx, (values, sizes)): (_, (Vec<_>, Vec<_>)) = (p.context(), cases.into_iter().unzip());
        if let Some(values) = case_vector(cx, ty, values) {
            state.set(cx, "case_values", values);
        }
        state.set(cx, "case_operand_segments", DenseI32ArrayAttr::get(cx, &sizes));
        state.set_operand_segments(cx, [1, defaults, state.operands.len() - 1 - defaults]);
        p.attr_dict(state)
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        p.put(" ").put(self.value(ir)).put(" : ").put(self.value(ir).ty(ir)).put(", ");
        print_edge(p, ir, *self, 0, self.default_operands_range(ir));
        p.put(" [");
        for (index, (value, operands)) in self.cases(ir).zip(Groups::of_branch(ir, *self).all()).enumerate() {
            p.put(if index == 0 { "" } else { "," }).newline().put(format_args!("  {}: ", value.to_big(ir)));
            print_edge(p, ir, *self, index + 1, operands);
        }
        p.newline().put("]").attr_dict(self, ir, &["case_values", "case_operand_segments"]);
    }
}

impl Verify for Switch {
    fn verify(self, ir: &Ir) -> Result {
        let (count, ty) = (self.successors(ir).len() - 1, self.value(ir).ty(ir));
        let values = self.case_values(ir).map(|values| values.ty(ir));
        let has_enough = values.map_or(Some(0), |values| values.element_count(ir)) == Some(count as u64);
        ensure!(has_enough, "needs a value for each of its {count} cases");
        let is_same = values.is_none_or(|values| values.element_or_self(ir) == ty);
        ensure!(is_same, "needs case values of type {}", ty.display(ir));
        Groups::of_branch(ir, *self).verify(count)?;
        verify_weights(ir, *self, self.branch_weights(ir))
    }
}

/// A jump to the block at an address, which must be one of those listed.
#[op(name = "llvm.indirectbr", traits(Pure, Terminator), implements(Branch), syntax, verify)]
pub struct IndirectBr {
    addr: Operand<Pointer>,
    destinations: Variadic<Successor>,
    succ_operands: Variadic<Operand>,
    indbr_operand_segments: DenseI32ArrayAttr,
}

impl Syntax for IndirectBr {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        parse_selector(p, state)?;
        let sizes = p.delimited("[", "]", |p| Ok(parse_edge(p, state)? as i32))?;
        state.set(p.context(), "indbr_operand_segments", DenseI32ArrayAttr::get(p.context(), &sizes));
        p.attr_dict(state)
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        p.put(" ").put(self.addr(ir)).put(" : ").put(self.addr(ir).ty(ir)).put(", [");
        for (index, operands) in Groups::of_branch(ir, *self).all().enumerate() {
            print_edge(p.put(if index == 0 { "" } else { "," }).newline(), ir, *self, index, operands);
        }
        if self.successors(ir).len() > 0 {
            p.newline();
        }
        p.put("]").attr_dict(self, ir, &["indbr_operand_segments"]);
    }
}

impl Verify for IndirectBr {
    fn verify(self, ir: &Ir) -> Result {
        Groups::of_branch(ir, *self).verify(self.successors(ir).len())
    }
}

/// Leaves a function, or gives the value of an initializer.
#[op(name = "llvm.return", traits(Pure, Terminator, ReturnLike), verify)]
#[format("attr-dict ($arg^ `:` type($arg))?")]
pub struct Return {
    arg: Option<Operand<Compatible>>,
}

impl Verify for Return {
    fn verify(self, ir: &Ir) -> Result {
        let Some(function) = self.enclosing::<Func>(ir) else { return Ok(()) };
        let ty = function.function_type(ir);
        ensure!(
            self.arg(ir).map(|value| value.ty(ir)) == ty.result(ir),
            "must return {}, as its function does",
            ty.return_type(ir).display(ir)
        );
        Ok(())
    }
}

/// Marks a place that is never reached.
#[op(name = "llvm.unreachable", traits(Terminator), format = "attr-dict")]
pub struct Unreachable {}
