//! How types lie in the memory of a 64-bit host.

use weft::prelude::*;
use weft::with_stack;

use super::{ArrayType, PointerType, PpcFp128Type, StructType, vector_length};

/// The size and alignment of a type, in bytes, as LLVM lays it out for x86-64 and AArch64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    /// The distance between two in an array: a multiple of the alignment.
    pub size: u64,
    /// A power of two.
    pub align: u64,
}

const WIDEST_SCALAR_ALIGNMENT: u64 = 16;

impl Layout {
    /// The layout of `ty`; `None` if it has no fixed size, or one that does not fit in 64 bits.
    pub fn of(cx: &Context, ty: Type) -> Option<Self> {
        Measure { cx, structs: Map::default() }.layout(ty)
    }

    /// The layout of `ty`, or an error that says that it has none.
    pub fn require(cx: &Context, ty: Type) -> Result<Self> {
        let error =
            || Diagnostic::new(format_args!("needs the size of {}, which has no fixed one", ty.display(cx)));
        Self::of(cx, ty).ok_or_else(error)
    }

    /// This with at least the `alignment` that an op asks for. The size stays.
    pub fn aligned_to(self, alignment: Option<u64>) -> Result<Self> {
        let asked = alignment.unwrap_or(0).max(1);
        ensure!(
            asked.is_power_of_two() && asked <= 1 << 32,
            "has the alignment {asked}, which is not a power of two up to 2^32"
        );
        Ok(Self { align: self.align.max(asked), ..self })
    }

    /// Where each field of `ty` starts.
    pub fn field_offsets(cx: &Context, ty: StructType) -> Option<Vec<u64>> {
        let mut offsets = Vec::new();
        Measure { cx, structs: Map::default() }.fields(ty, |offset| offsets.push(offset)).map(|_| offsets)
    }

    /// The bits in a value of a scalar or fixed vector type, without padding.
    pub fn bits(cx: &Context, ty: Type) -> Option<u64> {
        match vector_length(cx, ty) {
            Some((length, false)) => Self::bits(cx, ty.element_or_self(cx))?.checked_mul(length),
            _ if ty.is::<PointerType>(cx) => Some(64),
            _ if ty.is::<PpcFp128Type>(cx) => Some(128),
            _ => ty.bit_width(cx).map(u64::from),
        }
    }
}

struct Measure<'a> {
    cx: &'a Context,
    /// The structs met so far. One that is being measured has no size, so one that holds itself has none.
    structs: Map<StructType, Option<Layout>>,
}

impl Measure<'_> {
    fn layout(&mut self, ty: Type) -> Option<Layout> {
        let cx = self.cx;
        if let Some(array) = ty.cast::<ArrayType>(cx) {
            let element = with_stack(|| self.layout(array.element(cx)))?;
            return Some(Layout { size: element.size.checked_mul(array.length(cx))?, ..element });
        } else if let Some(ty) = ty.cast::<StructType>(cx) {
            if let Some(&known) = self.structs.get(&ty) {
                return known;
            }
            self.structs.insert(ty, None);
            let layout = with_stack(|| self.fields(ty, |_| {}));
            self.structs.insert(ty, layout);
            return layout;
        }
        let bytes = Layout::bits(cx, ty)?.div_ceil(8);
        let limit = if ty.is::<VectorType>(cx) { u64::MAX } else { WIDEST_SCALAR_ALIGNMENT };
        let align = bytes.checked_next_power_of_two()?.min(limit);
        Some(Layout { size: bytes.next_multiple_of(align), align })
    }

    fn fields(&mut self, ty: StructType, mut note_offset: impl FnMut(u64)) -> Option<Layout> {
        let (cx, mut end, mut align) = (self.cx, 0u64, 1);
        for &field in ty.fields(cx) {
            let field = self.layout(field)?;
            let field_align = if ty.is_packed(cx) { 1 } else { field.align };
            let offset = end.checked_next_multiple_of(field_align)?;
            note_offset(offset);
            (end, align) = (offset.checked_add(field.size)?, align.max(field_align));
        }
        (!ty.is_opaque(cx)).then_some(Layout { size: end.checked_next_multiple_of(align)?, align })
    }
}
