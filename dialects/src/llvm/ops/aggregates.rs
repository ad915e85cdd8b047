//! Taking apart and putting together structs, arrays and vectors.

use weft::prelude::*;

use crate::llvm::*;

pub(in crate::llvm) const OPS: OpList =
    ops![ExtractValue, InsertValue, ExtractElement, InsertElement, ShuffleVector];

/// The type of the member of `container` that `position` leads to.
pub fn type_at(cx: &Context, container: Type, position: &[i64]) -> Result<Type> {
    position.iter().try_fold(container, |ty, &index| {
        let missing = || Diagnostic::new(format_args!("{} has no member #{index}", ty.display(cx)));
        u64::try_from(index).ok().and_then(|index| member_type(cx, ty, index)).ok_or_else(missing)
    })
}

fn parse_member_type(
    p: &mut dyn Parser,
    container: Type,
    position: Option<DenseI64ArrayAttr>,
) -> Result<Type> {
    let cx = p.context();
    type_at(cx, container, position.map_or(&[], |position| position.elements(cx)))
}

fn print_member_type(_: &mut Printer, _: &Ir, _: Type, _: Type, _: DenseI64ArrayAttr) {}

fn verify_member(ir: &Ir, container: Value, position: DenseI64ArrayAttr, member: Value) -> Result {
    let expected = type_at(ir, container.ty(ir), position.elements(ir))?;
    let actual = member.ty(ir);
    ensure!(
        actual == expected,
        "reaches a member of type {}, not {}",
        expected.display(ir),
        actual.display(ir)
    );
    Ok(())
}

/// A member of a struct or an array: `llvm.extractvalue %s[1, 0] : T`.
#[op(name = "llvm.extractvalue", traits(Pure), verify, fold, canonicalize(fold::read_from_origin))]
#[format(
    "$container `` $position attr-dict `:` type($container)
          custom<MemberType>(type($res), ref(type($container)), ref($position))"
)]
pub struct ExtractValue {
    container: Operand<Aggregate>,
    position: DenseI64ArrayAttr,
    res: OpResult<Compatible>,
}

impl ExtractValue {
    /// The member of `container` at `position`, which must be there.
    pub fn at(rw: &mut Rewriter, container: Value, position: &[i64]) -> Value {
        let ty = type_at(rw, container.ty(rw), position).expect("the position is inside the container");
        Self::build(rw, container, DenseI64ArrayAttr::get(rw, position), ty).res(rw)
    }
}

impl Verify for ExtractValue {
    fn verify(self, ir: &Ir) -> Result {
        verify_member(ir, self.container(ir), self.position(ir), self.res(ir))
    }
}

/// A struct or an array with one member replaced: `llvm.insertvalue %x, %s[1, 0] : T`.
#[op(name = "llvm.insertvalue", traits(Pure), verify)]
#[format(
    "$value `,` $container `` $position attr-dict `:` type($container)
          custom<MemberType>(type($value), ref(type($container)), ref($position))"
)]
pub struct InsertValue {
    container: Operand<Aggregate>,
    value: Operand<Compatible>,
    position: DenseI64ArrayAttr,
    #[type_of(container)]
    res: OpResult,
}

impl InsertValue {
    /// `container` with `value` at `position`.
    pub fn at(rw: &mut Rewriter, container: Value, value: Value, position: &[i64]) -> Value {
        Self::build(rw, container, value, DenseI64ArrayAttr::get(rw, position)).res(rw)
    }
}

impl Verify for InsertValue {
    fn verify(self, ir: &Ir) -> Result {
        verify_member(ir, self.container(ir), self.position(ir), self.value(ir))
    }
}

/// An element of a vector.
#[op(name = "llvm.extractelement", traits(Pure))]
#[format("$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)")]
pub struct ExtractElement {
    vector: Operand<AnyVector>,
    position: Operand<SignlessInteger>,
    #[type_of(vector, element_of)]
    res: OpResult,
}

/// A vector with one element replaced.
#[op(name = "llvm.insertelement", traits(Pure))]
#[format("$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)")]
pub struct InsertElement {
    vector: Operand<AnyVector>,
    #[type_of(vector, element_of)]
    value: Operand,
    position: Operand<SignlessInteger>,
    #[type_of(vector)]
    res: OpResult,
}

/// Elements picked from two vectors laid end to end. An index of -1 gives poison.
#[op(name = "llvm.shufflevector", traits(Pure), verify, fold)]
#[format(
    "$v1 `,` $v2 $mask attr-dict `:` type($v1) custom<ShuffledType>(ref(type($v1)), type($res), ref($mask))"
)]
pub struct ShuffleVector {
    v1: Operand<AnyVector>,
    #[type_of(v1)]
    v2: Operand,
    mask: DenseI32ArrayAttr,
    res: OpResult<AnyVector>,
}

impl ShuffleVector {
    /// The elements of the vectors `v1` and `v2` that `mask` picks.
    pub fn pick(rw: &mut Rewriter, v1: Value, v2: Value, mask: &[i32]) -> Value {
        let ty = shuffled_type(rw, v1.ty(rw), mask.len()).expect("the operands are vectors");
        Self::build(rw, v1, v2, DenseI32ArrayAttr::get(rw, mask), ty).res(rw)
    }
}

fn shuffled_type(cx: &Context, input: Type, length: usize) -> Result<Type> {
    let (_, is_scalable) = vector_length(cx, input).ok_or_else(|| Diagnostic::new("needs LLVM vectors"))?;
    ensure!(length > 0, "needs at least one index in its mask");
    Ok(VectorType::get_scalable(cx, &[length as i64], &[is_scalable], input.element_or_self(cx)).into())
}

fn parse_shuffled_type(p: &mut dyn Parser, input: Type, mask: Option<DenseI32ArrayAttr>) -> Result<Type> {
    shuffled_type(p.context(), input, mask.map_or(0, |mask| mask.elements(p.context()).len()))
}

fn print_shuffled_type(_: &mut Printer, _: &Ir, _: Type, _: Type, _: DenseI32ArrayAttr) {}

impl Verify for ShuffleVector {
    fn verify(self, ir: &Ir) -> Result {
        let (input, mask) = (self.v1(ir).ty(ir), self.mask(ir).elements(ir));
        let expected = shuffled_type(ir, input, mask.len())?;
        ensure!(self.res(ir).ty(ir) == expected, "must give {}", expected.display(ir));
        let is_scalable = vector_length(ir, input).is_some_and(|length| length.1);
        ensure!(!is_scalable || mask.iter().all(|&index| index == 0), "can only splat a scalable vector");
        Ok(())
    }
}
