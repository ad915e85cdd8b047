//! Buffers on the heap, on the stack and in globals.

use weft_dialects::llvm::{self, Linkage};
use weft_dialects::memref::{self, ranked_type};
use weft_dialects::mixed::Mixed;

use super::unranked::read_parts;
use super::{in_space, index, lowered, size_in_bytes, with_own_stack};
use crate::prelude::*;
use crate::to_llvm::{Descriptor, LlvmConverter, Part};

/// What `aligned_alloc` is asked for at least, since it need not support less.
const LEAST_ALIGNMENT: u64 = 16;
/// The allocated pointer of a global. Freeing it by mistake faults at once.
const NOT_ALLOCATED: i64 = 0xDEAD_BEEF;

/// The shape and layout of a new buffer, as lowered values.
struct Extent {
    ty: MemRefType,
    element: Type,
    /// `None` for 0.
    offset: Option<Value>,
    sizes: Values,
    strides: Values,
    /// How many elements the buffer needs room for.
    count: Value,
}

impl Extent {
    /// The extent of the result of `op`: an `alloc`, an `alloca` or a `get_global`.
    fn of(cv: &mut LlvmConverter, op: Op) -> Option<Self> {
        let ty = ranked_type(cv, op.result_at(cv, 0));
        let (element, operands) =
            (cv.ty(ty).and(cv.ty(ty.element(cv)))?, op.operands(cv).collect::<Values>());
        let sizes = Mixed::join(ty.shape(cv), &operands);
        let symbols = &operands[sizes.iter().filter_map(|size| size.value()).count()..];
        if ty.layout(cv).is_some_and(|layout| !layout.is::<StridedLayoutAttr>(cv)) && !symbols.is_empty() {
            return cv.decline("only a strided layout may have symbols");
        }
        let layout = ty.layout(cv).and(ty.strided_layout(cv));
        let sizes: Values = sizes.into_iter().map(|size| lowered(cv, size)).collect();
        let mut extent =
            Self { ty, element, offset: None, strides: sizes.clone(), sizes, count: index(cv, 1) };
        match layout {
            Some(layout) => extent.lay_out_by(cv, &layout, symbols),
            None => extent.lay_out_in_rows(cv),
        }
        Some(extent)
    }

    fn lay_out_in_rows(&mut self, cv: &mut LlvmConverter) {
        let mut known = 1;
        for dimension in (0..self.sizes.len()).rev() {
            let (size, inner) = (self.sizes[dimension], known);
            known = dynamic_mul(known, self.ty.shape(cv)[dimension]);
            self.strides[dimension] = self.count;
            self.count = match (inner, known) {
                (1, _) => size,
                (_, DYNAMIC) => llvm::Mul::build(cv, self.count, size).res(cv),
                _ => index(cv, known),
            };
        }
    }

    /// The symbols are the dynamic offset, and then the dynamic strides.
    fn lay_out_by(&mut self, cv: &mut LlvmConverter, layout: &StridedLayout, symbols: &[Value]) {
        let numbers: Shape = [layout.offset].into_iter().chain(layout.strides.iter().copied()).collect();
        self.strides = Mixed::join(&numbers, symbols).into_iter().map(|entry| lowered(cv, entry)).collect();
        let (offset, zero, one) = (self.strides.remove(0), index(cv, 0), self.count);
        (self.offset, self.count) = (Some(offset), llvm::Add::build(cv, offset, one).res(cv));
        for (&size, &stride) in self.sizes.iter().zip(&self.strides) {
            let last = llvm::Sub::build(cv, size, one).res(cv);
            let reach = llvm::Mul::build(cv, last, stride).res(cv);
            let forward = llvm::SMax::build(cv, reach, zero).res(cv);
            self.count = llvm::Add::build(cv, self.count, forward).res(cv);
        }
    }

    /// Replaces `op` with the descriptor of this extent at these pointers.
    fn replace(self, cv: &mut LlvmConverter, op: Op, allocated: Value, aligned: Value) -> Option<Rewritten> {
        let ty = cv.ty(self.ty)?;
        let mut descriptor = Descriptor::empty(cv, ty);
        descriptor.set(cv, Part::Allocated, allocated).set(cv, Part::Aligned, aligned);
        let numbers =
            [self.offset.unwrap_or_else(|| index(cv, 0))].into_iter().chain(self.sizes).chain(self.strides);
        for (&part, number) in Part::all(cv, *self.ty)[2..].iter().zip(numbers) {
            descriptor.set(cv, part, number);
        }
        Some(cv.replace(op, descriptor.0))
    }
}

/// Builds the least multiple of `step` that is at least `number`.
fn round_up(cv: &mut LlvmConverter, number: Value, step: Value) -> Value {
    let one = index(cv, 1);
    let slack = llvm::Sub::build(cv, step, one).res(cv);
    let beyond = llvm::Add::build(cv, number, slack).res(cv);
    let excess = llvm::URem::build(cv, beyond, step).res(cv);
    llvm::Sub::build(cv, beyond, excess).res(cv)
}

/// Which functions obtain and free heap buffers. The default is `malloc` and `free`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allocator {
    /// Whether it is `aligned_alloc` in place of `malloc`.
    pub is_aligned: bool,
    /// Whether the names start with `_mlir_memref_to_llvm_`, for the program to define them.
    pub is_generic: bool,
}

impl Allocator {
    pub(super) fn alloc(self, op: memref::Alloc, cv: &mut LlvmConverter) -> Option<Rewritten> {
        let (extent, asked) = (Extent::of(cv, *op)?, op.alignment(cv));
        let bytes = size_in_bytes(cv, extent.element, extent.count);
        let (allocated, aligned) = match self.is_aligned {
            true => self.obtain_aligned(cv, &extent, bytes, asked).map(|pointer| (pointer, pointer))?,
            false => self.obtain_padded(cv, &extent, bytes, asked)?,
        };
        extent.replace(cv, *op, allocated, aligned)
    }

    fn obtain(self, cv: &mut LlvmConverter, ty: MemRefType, arguments: &[Value]) -> Option<Value> {
        let name = match (self.is_generic, self.is_aligned) {
            (false, false) => "malloc",
            (false, true) => "aligned_alloc",
            (true, false) => "_mlir_memref_to_llvm_alloc",
            (true, true) => "_mlir_memref_to_llvm_aligned_alloc",
        };
        let (plain, wanted) = (llvm::ptr(cv), cv.types().pointer_for(cv, *ty)?);
        let pointer = llvm::Call::external(cv, name, arguments, Some(plain)).result_at(cv, 0);
        Some(in_space(cv, pointer, wanted))
    }

    /// `aligned_alloc` takes only sizes that are multiples of the alignment.
    fn obtain_aligned(
        self,
        cv: &mut LlvmConverter,
        extent: &Extent,
        bytes: Value,
        asked: Option<u64>,
    ) -> Option<Value> {
        let element_size = llvm::Layout::of(cv, extent.element).map_or(1, |layout| layout.size);
        let alignment =
            asked.or(element_size.checked_next_power_of_two().map(|own| own.max(LEAST_ALIGNMENT)))?;
        let static_sizes =
            extent.ty.shape(cv).iter().filter(|&&size| size != DYNAMIC && extent.offset.is_none());
        let factor = static_sizes.fold(element_size, |product, &size| product.wrapping_mul(size as u64));
        let step = index(cv, alignment as i64);
        let bytes = if factor.is_multiple_of(alignment) { bytes } else { round_up(cv, bytes, step) };
        self.obtain(cv, extent.ty, &[step, bytes])
    }

    /// `malloc` aligns well enough for a number; for more, the buffer gets room to start later.
    fn obtain_padded(
        self,
        cv: &mut LlvmConverter,
        extent: &Extent,
        bytes: Value,
        asked: Option<u64>,
    ) -> Option<(Value, Value)> {
        let alignment = match asked {
            Some(alignment) => index(cv, alignment as i64),
            None if extent.ty.element(cv).is::<Either<SignlessIntegerOrIndex, AnyFloat>>(cv) => {
                return self.obtain(cv, extent.ty, &[bytes]).map(|pointer| (pointer, pointer));
            }
            None => size_in_bytes(cv, extent.element, 1),
        };
        let padded = llvm::Add::build(cv, bytes, alignment).res(cv);
        let allocated = self.obtain(cv, extent.ty, &[padded])?;
        let (integer, pointer) = (cv.types().index, allocated.ty(cv));
        let address = llvm::PtrToInt::build(cv, allocated, integer).res(cv);
        let aligned = round_up(cv, address, alignment);
        Some((allocated, llvm::IntToPtr::build(cv, aligned, pointer).res(cv)))
    }

    pub(super) fn dealloc(self, op: memref::Dealloc, cv: &mut LlvmConverter) -> Option<Rewritten> {
        let ([allocated], plain) = (read_parts(cv, op.memref(cv), [Part::Allocated])?, llvm::ptr(cv));
        let allocated = in_space(cv, allocated, plain);
        llvm::Call::external(
            cv,
            if self.is_generic { "_mlir_memref_to_llvm_free" } else { "free" },
            &[allocated],
            None,
        );
        Some(cv.erase_op(op))
    }
}

pub(super) fn alloca(op: memref::Alloca, cv: &mut LlvmConverter) -> Option<Rewritten> {
    let (extent, alignment) = (Extent::of(cv, *op)?, op.alignment(cv));
    let pointer = cv.types().pointer_for(cv, *extent.ty)?;
    let slot = llvm::Alloca::build(cv, extent.count, extent.element, pointer);
    slot.set_alignment(cv, alignment);
    extent.replace(cv, *op, slot.res(cv), slot.res(cv))
}

pub(super) fn alloca_scope(op: memref::AllocaScope, cv: &mut LlvmConverter) -> Option<Rewritten> {
    let (types, body, rest) =
        (cv.all_types(op.result_types(cv))?, op.body_region(cv).entry(cv)?, op.block(cv));
    let (end, region, head) = (body.last_op(cv)?, rest.region(cv), cv.split_off_head(*op));
    cv.move_block(body, region, Some(rest));
    cv.at(Point::End(head));
    with_own_stack(cv, |cv| {
        llvm::Br::build(cv, body, &[]);
        cv.at(Point::Before(end));
    });
    let values = cv.operands(end);
    llvm::Br::build(cv, rest, &values);
    cv.erase_op(end);
    let results: Values = types.into_iter().map(|ty| cv.add_argument(rest, ty)).collect();
    Some(cv.replace(op, results))
}

/// The nested arrays that hold the elements of a global of type `ty`.
fn storage_type(cv: &LlvmConverter, ty: MemRefType) -> Option<Type> {
    let element = cv.ty(ty.element(cv))?;
    Some(ty.shape(cv).iter().rfold(element, |inner, &length| *llvm::ArrayType::get(cv, inner, length as u64)))
}

pub(super) fn global(op: memref::Global, cv: &mut LlvmConverter) -> Option<Rewritten> {
    let (ty, initial, name, is_constant) =
        (op.ty(cv), op.initial_value(cv), op.sym_name(cv), op.constant(cv));
    if ty.layout(cv).is_some() {
        return cv.decline("a global must have the identity layout");
    }
    let (storage, pointer) = (storage_type(cv, ty)?, cv.types().pointer_for(cv, *ty)?);
    let elements = initial.filter(|&value| value != Attribute::unit(cv));
    let value =
        elements.and_then(|elements| if ty.rank(cv) == 0 { elements.uniform(cv) } else { Some(elements) });
    let linkage =
        if op.visibility(cv) == "public" || initial.is_none() { Linkage::External } else { Linkage::Private };
    let (space, alignment) = (pointer.cast::<llvm::PointerType>(cv)?.address_space(cv), op.alignment(cv));
    let global = llvm::Global::build(cv, name, storage, linkage, is_constant, value);
    global.set_alignment(cv, alignment);
    global.set_addr_space(cv, space as i32);
    if initial.is_some() && elements.is_none() {
        let region = global.initializer(cv);
        let block = cv.append_block(region, &[]);
        let undefined = llvm::Undef::build(cv.at(Point::End(block)), storage).res(cv);
        llvm::Return::build(cv, Some(undefined));
    }
    Some(cv.erase_op(op))
}

pub(super) fn get_global(op: memref::GetGlobal, cv: &mut LlvmConverter) -> Option<Rewritten> {
    let (ty, name) = (ranked_type(cv, op.result(cv)), op.global_name(cv));
    if ty.layout(cv).is_some() {
        return cv.decline("a global must have the identity layout");
    }
    let (storage, pointer, extent) =
        (storage_type(cv, ty)?, cv.types().pointer_for(cv, *ty)?, Extent::of(cv, *op)?);
    // MLIR computes the size here too, and test suites match its output line by line.
    size_in_bytes(cv, extent.element, extent.count);
    let address = llvm::AddressOf::build(cv, name, pointer).res(cv);
    let first = llvm::GEP::create(cv, address, storage, vec![0; extent.sizes.len() + 1]).res(cv);
    let marker = index(cv, NOT_ALLOCATED);
    let allocated = llvm::IntToPtr::build(cv, marker, pointer).res(cv);
    extent.replace(cv, *op, allocated, first)
}
