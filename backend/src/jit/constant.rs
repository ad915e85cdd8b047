//! The bytes that a constant has in memory.

use std::borrow::Cow;

use weft_dialects::llvm;
use weft_ir::prelude::*;

use super::layouts::{self, Layouts};
use super::scalar::Scalar;
use super::unsupported;
use crate::sparse;

/// Writes `value`, as a `ty`, over `bytes`, which are zero and at least as long as the type.
pub(super) fn write(
    cx: &Context,
    layouts: &mut Layouts,
    value: Attribute,
    ty: Type,
    bytes: &mut [u8],
) -> Result {
    let misfit =
        || Diagnostic::new(format_args!("has a value that does not suit the type {}", ty.display(cx)));
    match value.kind(cx) {
        AttributeKind::Integer(..) | AttributeKind::Float(..) => {
            let scalar = layouts::scalar(cx, ty)?;
            write_bits(bytes, 0, scalar.width() as usize, scalar_bits(cx, value, scalar));
        }
        AttributeKind::String(text, _) => {
            bytes.get_mut(..text.bytes().len()).ok_or_else(misfit)?.copy_from_slice(text.bytes());
        }
        AttributeKind::Array(members) => {
            for (&value, index) in members.iter().zip(0..) {
                let (member, offset) = layouts.member(cx, ty, index)?;
                let place = bytes.get_mut(offset as usize..(offset + layouts.of(cx, member)?.size) as usize);
                weft_ir::with_stack(|| write(cx, layouts, value, member, place.ok_or_else(misfit)?))?;
            }
        }
        _ if value.is::<llvm::ZeroAttr>(cx)
            || value.is::<llvm::UndefAttr>(cx)
            || value.is::<llvm::PoisonAttr>(cx) => {}
        _ => write_elements(cx, layouts, value, ty, bytes)?,
    }
    Ok(())
}

/// The bits of the integer or float `value` as a `scalar`.
pub(super) fn scalar_bits(cx: &Context, value: Attribute, scalar: Scalar) -> u128 {
    let bits = match (value.kind(cx), scalar) {
        (&AttributeKind::Float(ty, bits), Scalar::Float(format)) => match ty.float_kind(cx) {
            Some(own) if own != format => format.from_f64(own.to_f64(bits)),
            _ => bits,
        },
        (&AttributeKind::Float(_, bits), _) => bits,
        (&AttributeKind::Integer(Type::I1, Integer::Small(truth)), _) => (truth != 0).into(),
        (&AttributeKind::Integer(_, Integer::Small(number)), _) => number as u128,
        (AttributeKind::Integer(_, Integer::Big(number)), _) => {
            u128::try_from(&**number & weft_ir::num_bigint::BigInt::from(u128::MAX)).unwrap_or_default()
        }
        _ => 0,
    };
    bits & (u128::MAX >> (128 - scalar.width()))
}

fn write_elements(
    cx: &Context,
    layouts: &mut Layouts,
    value: Attribute,
    ty: Type,
    bytes: &mut [u8],
) -> Result {
    let unknown = || unsupported(format_args!("a constant such as {}", value.display(cx)));
    let shaped = value.ty(cx).ok_or_else(unknown)?;
    let (element, count) = (shaped.element_or_self(cx), shaped.element_count(cx).ok_or_else(unknown)?);
    let size = DenseElementsAttr::element_size(cx, element).ok_or_else(unknown)?;
    if count > 8 * bytes.len() as u64 {
        return Err(Diagnostic::new(format_args!("has more elements than {} holds", ty.display(cx))));
    }
    let stored = stored_elements(cx, value, count as usize, size).ok_or_else(unknown)?;
    if stored.iter().all(|&byte| byte == 0) {
        return Ok(());
    }
    let part = element.cast::<ComplexType>(cx).map_or(element, |complex| complex.element(cx));
    let has_whole_bytes = part.bit_width(cx).is_none_or(|width| width.is_multiple_of(8));
    let length = layouts.of(cx, ty)?.size as usize;
    if has_whole_bytes && length == count as usize * size && length.is_multiple_of(stored.len()) {
        bytes[..length].chunks_exact_mut(stored.len()).for_each(|place| place.copy_from_slice(&stored));
        return Ok(());
    }
    let parts = stored.chunks_exact(if part == element { size } else { size / 2 }).cycle();
    scatter(cx, layouts, ty, bytes, &mut parts.map(|part| read_bits(part, 0, 8 * part.len().min(16))))
}

/// The bytes of each element in turn, or of the one of a splat.
fn stored_elements(cx: &Context, value: Attribute, count: usize, size: usize) -> Option<Cow<'_, [u8]>> {
    match value.kind(cx) {
        AttributeKind::DenseElements(_, bytes) => Some(bytes.into()),
        AttributeKind::DenseResource(_, resource) => Some(resource.blob()?.data.get(..count * size)?.into()),
        &AttributeKind::Sparse(ty, indices, values) => sparse::expand(cx, ty, indices, values).map(Cow::from),
        _ => None,
    }
}

/// Writes one of `parts` to each scalar of a `ty`, stepping over padding.
fn scatter(
    cx: &Context,
    layouts: &mut Layouts,
    ty: Type,
    bytes: &mut [u8],
    parts: &mut dyn Iterator<Item = u128>,
) -> Result {
    let fields = ty.cast::<llvm::StructType>(cx).map(|structure| structure.fields(cx).len() as u64);
    if let Some(count) = fields.or_else(|| Some(ty.cast::<llvm::ArrayType>(cx)?.length(cx))) {
        return (0..count).try_for_each(|index| {
            let (member, offset) = layouts.member(cx, ty, index)?;
            weft_ir::with_stack(|| scatter(cx, layouts, member, &mut bytes[offset as usize..], parts))
        });
    }
    let width = layouts::scalar(cx, ty.element_or_self(cx))?.width() as usize;
    let lanes = 0..ty.element_count(cx).unwrap_or(1) as usize;
    lanes.zip(parts).for_each(|(lane, bits)| write_bits(bytes, lane * width, width, bits));
    Ok(())
}

/// The `width` bits from bit number `start` on.
pub(super) fn read_bits(bytes: &[u8], start: usize, width: usize) -> u128 {
    if (start | width).is_multiple_of(8) {
        return bytes[start / 8..][..width / 8].iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte));
    }
    (start..start + width).rfold(0, |bits, place| bits << 1 | u128::from(bytes[place / 8] >> (place % 8) & 1))
}

fn write_bits(bytes: &mut [u8], start: usize, width: usize, bits: u128) {
    if (start | width).is_multiple_of(8) {
        return bytes[start / 8..][..width / 8].copy_from_slice(&bits.to_le_bytes()[..width / 8]);
    }
    (0..width).for_each(|bit| bytes[(start + bit) / 8] |= ((bits >> bit) as u8 & 1) << ((start + bit) % 8));
}
