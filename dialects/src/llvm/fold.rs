//! The folds and canonical patterns of `llvm`. LLVM optimises later, so these only clear away what
//! lowerings leave behind.

use weft::AttributeKind;
use weft::prelude::*;

use super::ops::constants::check_constant;
use crate::llvm::*;
use crate::number::{Input, Int, Output, folds, map_elements};

folds! {
    |op, ir|
    Or(x, y) {
        integers(op, ir, [x, y], |[a, b]| Some(a.signed() | b.signed()));
    }
    Shl(x, y) {
        integers(op, ir, [x, y], |[a, b]| Some(a.signed() << b.places()?));
    }
    ZExt(x) {
        integers(op, ir, [x], |[a]| Some(a.unsigned()));
    }
    Bitcast(x) {
        uncast(op, ir, x);
    }
    AddrSpaceCast(x) {
        uncast(op, ir, x);
    }
}

fn integers<const N: usize>(
    op: Op,
    ir: &Ir,
    operands: [Value; N],
    compute: fn([Int; N]) -> Option<Integer>,
) -> Option<Attribute> {
    let constants = operands.iter().map(|&operand| integer(ir, operand)).collect::<Option<Vec<_>>>()?;
    Some(compute(constants.try_into().ok()?)?.into_attribute(ir, op.result_at(ir, 0).ty(ir)))
}

/// The number, if `value` is a constant scalar integer.
fn integer(ir: &Ir, value: Value) -> Option<Int> {
    let (constant, width) = (value.constant(ir)?, value.ty(ir).cast::<IntegerType>(ir)?.width(ir));
    if constant.is::<ZeroAttr>(ir) {
        Some(Int::new(width, &Integer::ZERO))
    } else {
        Int::from_attribute(ir, constant)
    }
}

impl Fold for Constant {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        readable_as(ir, self.value(ir), self.res(ir).ty(ir)).map(Folded::from)
    }
}

/// `value` in a form that the folds of any dialect read right as a `ty`, if it has one.
///
/// MLIR accepts integers of any width, one float for a whole vector, and any splat for a scalable one.
#[inline]
fn readable_as(cx: &Context, value: Attribute, ty: Type) -> Option<Attribute> {
    let Some(written) = value.ty(cx).filter(|&written| written != ty && !ty.is::<Aggregate>(cx)) else {
        return Some(value);
    };
    if written.element_type(cx).is_some() != ty.is::<VectorType>(cx) {
        None
    } else if Int::width_of(cx, written) == Int::width_of(cx, ty) {
        Some(value)
    } else if ty.is::<Like<SignlessInteger>>(cx) {
        map_elements(cx, [value], ty, |[number]: [Int; 1]| Some(number.signed()))
    } else {
        None
    }
}

/// What a cast to the same type, or back to an earlier one, is equal to.
fn uncast(cast: Op, ir: &Ir, input: Value) -> Option<Value> {
    let ty = cast.result_at(ir, 0).ty(ir);
    let first = input.defining_op(ir).filter(|first| first.def(ir) == cast.def(ir));
    [Some(input), first.map(|first| first.operand(ir, 0))]
        .into_iter()
        .flatten()
        .find(|value| value.ty(ir) == ty)
}

impl Fold for ICmp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let (x, y) = (self.lhs(ir), self.rhs(ir));
        let is_slot_and_null = |slot: Value, null: Value| {
            slot.defined_by::<Alloca>(ir).is_some()
                && null.defined_by::<Zero>(ir).is_some()
                && slot.ty(ir) == ptr(ir)
        };
        let are_equal = (x == y || is_slot_and_null(x, y) || is_slot_and_null(y, x)).then_some(x == y)?;
        let holds = match self.predicate(ir) {
            ICmpPredicate::Eq => are_equal,
            ICmpPredicate::Ne => !are_equal,
            _ => return None,
        };
        Folded::integer(ir, self.res(ir).ty(ir), holds.into())
    }
}

impl Fold for ShuffleVector {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let &[lane @ (0 | 1)] = self.mask(ir).elements(ir) else { return None };
        (vector_length(ir, self.v1(ir).ty(ir)) == Some((1, false)))
            .then(|| self.operand(ir, lane as usize).into())
    }
}

impl Fold for GEP {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let mut indices = self.indices(ir).map(|index| as_constant(ir, index));
        let stays = indices.next() == Some(GepIndex::Constant(0)) && indices.next().is_none();
        Some(self.base(ir)).filter(|base| stays && base.ty(ir) == self.res(ir).ty(ir)).map(Folded::from)
    }
}

/// `index` as a number, if it is a constant that MLIR would keep as one.
fn as_constant(ir: &Ir, index: GepIndex) -> GepIndex {
    const CONSTANT_BITS: u32 = 29;
    let GepIndex::Dynamic(value) = index else { return index };
    let number = integer(ir, value)
        .map(|number| number.signed())
        .filter(|number| Int::fits(number, CONSTANT_BITS, false));
    number.and_then(|number| number.to_i64()).map_or(index, |number| GepIndex::Constant(number as i32))
}

/// An index that is a small constant is written in the op.
pub(super) fn absorb_indices(gep: GEP, rw: &mut Rewriter) -> Option<Rewritten> {
    let indices: Vec<GepIndex> = gep.indices(rw).map(|index| as_constant(rw, index)).collect();
    (!gep.indices(rw).eq(indices.iter().copied())).then(|| gep.set_indices(rw, &indices))?;
    Some(Rewritten)
}

/// The furthest value back that holds the member which `extract` reads, and the member's position there.
fn origin(extract: ExtractValue, ir: &Ir) -> Option<(Value, Shape)> {
    /// A bound that keeps the time linear, where a long chain has many readers.
    const MAX_STEPS: usize = 256;
    let (mut container, mut position) =
        (extract.container(ir), Shape::from_slice(extract.position(ir).elements(ir)));
    for _ in 0..MAX_STEPS {
        if position.is_empty() {
            return Some((container, position));
        } else if let Some(outer) = container.defined_by::<ExtractValue>(ir) {
            position.insert_from_slice(0, outer.position(ir).elements(ir));
            container = outer.container(ir);
        } else if let Some(insert) = container.defined_by::<InsertValue>(ir)
            && let written = insert.position(ir).elements(ir)
            && (position.starts_with(written) || !written.starts_with(&position))
        {
            match position.strip_prefix(written) {
                Some(rest) => (container, position) = (insert.value(ir), rest.into()),
                None => container = insert.container(ir),
            }
        } else {
            return Some((container, position));
        }
    }
    None
}

impl Fold for ExtractValue {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let (container, position) = origin(self, ir)?;
        if position.is_empty() {
            return Some(container.into());
        }
        let member = |(constant, ty): (Attribute, Type), &index: &i64| {
            let ty = member_type(ir, ty, index as u64)?;
            Some((constant_member(ir, constant, index, ty)?, ty))
        };
        let (constant, ty) = position.iter().try_fold((container.constant(ir)?, container.ty(ir)), member)?;
        // The fields of the structs in an array constant are not checked against their types.
        let is_unfit = constant.ty(ir).is_some() && check_constant(ir, constant, ty).is_err();
        if is_unfit { None } else { readable_as(ir, constant, ty).map(Folded::from) }
    }
}

/// The member at `index` of an aggregate `constant`, whose members have type `ty`.
fn constant_member(cx: &Context, constant: Attribute, index: i64, ty: Type) -> Option<Attribute> {
    if constant.is::<ZeroAttr>(cx) || constant.is::<UndefAttr>(cx) || constant.is::<PoisonAttr>(cx) {
        return Some(constant);
    } else if let Some(members) = constant.cast::<ArrayAttr>(cx) {
        return members.elements(cx).get(index as usize).copied();
    }
    let shaped =
        constant.ty(cx).filter(|shaped| shaped.ranked_shape(cx).is_some_and(|shape| shape.len() == 1))?;
    let element =
        Some(shaped.element_or_self(cx)).filter(|&element| element == ty && ty.bit_width(cx).is_some())?;
    let AttributeKind::Sparse(_, indices, values) = *constant.kind(cx) else {
        return constant.cast::<DenseElementsAttr>(cx)?.element(cx, index as usize);
    };
    let is_wanted =
        |listed: Attribute| listed.cast::<IntegerAttr>(cx).is_some_and(|listed| listed.value(cx) == index);
    match indices.cast::<DenseElementsAttr>(cx)?.elements(cx).position(is_wanted) {
        Some(entry) => values.cast::<DenseElementsAttr>(cx)?.element(cx, entry),
        None if element.is::<AnyFloat>(cx) => Some(FloatAttr::from_bits(cx, element, 0).into()),
        None => Some(IntegerAttr::get(cx, element, 0).into()),
    }
}

/// A member is read from where it came from.
pub(super) fn read_from_origin(extract: ExtractValue, rw: &mut Rewriter) -> Option<Rewritten> {
    let (container, position) = origin(extract, rw)?;
    if container == extract.container(rw) || position.is_empty() {
        return None;
    }
    rw.set_operand(extract, 0, container);
    extract.set_position(rw, DenseI64ArrayAttr::get(rw, &position));
    Some(Rewritten)
}
