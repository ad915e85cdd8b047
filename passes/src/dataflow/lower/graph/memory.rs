//! The rules of the memory actors. Every address is checked against its memref.

use smallvec::smallvec;
use weft_dialects::arith::{self, CmpIPredicate};
use weft_dialects::dataflow::{Access, AccessKind, RmwKind};
use weft_dialects::llvm::{self, AtomicBinOp};
use weft_dialects::scf;

use super::UNKNOWN_LENGTH;
use super::plan::Actor;
use super::sweep::Sweep;
use super::vectors::{assemble, lanes_of, lowered, pack, unpack};
use crate::dataflow::lower::emit::{Emit, Storage};
use crate::prelude::*;
use crate::to_llvm::{Descriptor, Part};

/// All levels share one sequentially consistent memory, so no weaker ordering is used.
const ORDERING: llvm::AtomicOrdering = llvm::AtomicOrdering::SeqCst;

pub(super) fn fence(rw: &mut Rewriter) -> Values {
    llvm::Fence::build(rw, ORDERING);
    Values::new()
}

pub(super) fn access(op: Op, access: &Access, actor: &Actor, sweep: &mut Sweep, rw: &mut Rewriter) -> Result {
    let (is_vector, element) = (access.is_vector_access(rw), access.element_type(rw));
    let element_size = Storage::of(rw, op, element)?.size;
    let lane_type = lowered(rw, op, if is_vector { element } else { access.data_type })?;
    let results = op
        .result_types(rw)
        .take(op.results(rw).len() - 1)
        .map(|ty| lowered(rw, op, ty))
        .collect::<Result<Types>>()?;
    let unit = Unit { op, access, ty: lane_type, size: element_size, update: update_of(op, access, rw)? };
    let (descriptor, frame) = (sweep.memories[&access.memory], sweep.frame);
    actor.map(sweep, rw, |rw, tokens| {
        let descriptor = Descriptor(descriptor.load(rw, frame));
        let window = Window::new(descriptor, access.memory.ty(rw), rw);
        let (address, data) = (tokens[0], &tokens[1..=access.data.len()]);
        if !is_vector {
            let place = window.locate(&unit, address, 0, rw);
            return unit.apply(place, data, rw);
        }
        let addresses = access.address.ty(rw).is::<VectorType>(rw).then(|| lanes_of(rw, address));
        let mask = access.mask.map(|_| lanes_of(rw, tokens[tokens.len() - 1]));
        let data: Vec<_> = data.iter().map(|&vector| lanes_of(rw, vector)).collect();
        let lane_results = &[lane_type, Type::I1][..results.len()];
        let mut outcomes = vec![Vec::new(); results.len()];
        for lane in 0..access.data_type.element_count(rw).unwrap_or(0) as usize {
            let apply = |rw: &mut Rewriter| {
                let (address, skip) =
                    addresses.as_ref().map_or((address, lane), |addresses| (addresses[lane], 0));
                let place = window.locate(&unit, address, skip as i64, rw);
                unit.apply(place, &data.iter().map(|lanes| lanes[lane]).collect::<Values>(), rw)
            };
            let zeros = |rw: &mut Rewriter| {
                lane_results.iter().map(|&ty| llvm::Zero::build(rw, ty).res(rw)).collect::<Values>()
            };
            let outcome = match &mask {
                Some(mask) => scf::If::create(rw, mask[lane], lane_results, apply, zeros).outputs(rw),
                None => apply(rw),
            };
            outcomes.iter_mut().zip(outcome).for_each(|(lanes, value)| lanes.push(value));
        }
        results.iter().zip(outcomes).map(|(&ty, lanes)| assemble(rw, ty, &lanes)).collect()
    });
    Ok(())
}

/// The elements of a memref.
struct Window {
    base: Value,
    offset: Value,
    sizes: Values,
    strides: Values,
    count: Value,
    is_contiguous: bool,
}

impl Window {
    fn new(descriptor: Descriptor, ty: Type, rw: &mut Rewriter) -> Self {
        let shape = Shape::from(ty.ranked_shape(rw).unwrap_or_default());
        let size = |(dimension, &size): (usize, &i64)| match size {
            DYNAMIC => descriptor.get(rw, Part::Size(dimension)),
            _ => rw.i64(size),
        };
        let sizes: Values = shape.iter().enumerate().map(size).collect();
        let strides = (0..shape.len()).map(|dimension| descriptor.get(rw, Part::Stride(dimension))).collect();
        let one = rw.i64(1);
        let count = sizes.iter().fold(one, |count, &size| rw.mul(count, size));
        let is_contiguous = ty.cast::<MemRefType>(rw).is_some_and(|ty| ty.layout(rw).is_none());
        let offset = if is_contiguous { rw.i64(0) } else { descriptor.get(rw, Part::Offset) };
        Self { base: descriptor.get(rw, Part::Aligned), offset, sizes, strides, count, is_contiguous }
    }

    /// The pointer to the element that lies `skip` after `address`.
    fn locate(&self, unit: &Unit, address: Value, skip: i64, rw: &mut Rewriter) -> Value {
        let skip = rw.i64(skip);
        if address.ty(rw) == Type::I64 {
            let index = rw.add(address, skip);
            let is_outside = rw.compare(CmpIPredicate::Uge, index, self.count);
            rw.fault_if(is_outside, unit.op, OUT_OF_BOUNDS);
            return self.element(unit, index, rw);
        }
        let place = unit.step(address, skip, rw);
        let is_outside = self.excludes(unit, place, rw);
        rw.fault_if(is_outside, unit.op, OUT_OF_BOUNDS);
        place
    }

    fn element(&self, unit: &Unit, index: Value, rw: &mut Rewriter) -> Value {
        let offset = if self.is_contiguous {
            index
        } else {
            let point = rw.delinearize(index, &self.sizes);
            self.offset_of(&point, rw)
        };
        unit.step(self.base, offset, rw)
    }

    fn offset_of(&self, point: &[Value], rw: &mut Rewriter) -> Value {
        point.iter().zip(&self.strides).fold(self.offset, |offset, (&coordinate, &stride)| {
            let distance = rw.mul(coordinate, stride);
            rw.add(offset, distance)
        })
    }

    /// Whether `pointer` is outside the span from the first element to the last, if that is known.
    fn excludes(&self, unit: &Unit, pointer: Value, rw: &mut Rewriter) -> Value {
        let one = rw.i64(1);
        let corner: Values = self.sizes.iter().map(|&size| rw.sub(size, one)).collect();
        let last = self.offset_of(&corner, rw);
        let [first, last, pointer] =
            [unit.step(self.base, self.offset, rw), unit.step(self.base, last, rw), pointer]
                .map(|pointer| llvm::PtrToInt::build(rw, pointer, Type::I64).res(rw));
        let (low, high) = (rw.min(first, last), rw.max(first, last));
        let (is_below, is_above) =
            (rw.compare(CmpIPredicate::Ult, pointer, low), rw.compare(CmpIPredicate::Ugt, pointer, high));
        let (misses, is_empty) =
            (rw.or(is_below, is_above), rw.compare_with(CmpIPredicate::Eq, self.count, 0));
        let (is_outside, is_known) =
            (rw.or(misses, is_empty), rw.compare_with(CmpIPredicate::Ne, self.count, UNKNOWN_LENGTH));
        rw.and(is_outside, is_known)
    }
}

const OUT_OF_BOUNDS: &str = "has an address that is out of bounds";

/// The LLVM operation for an `atomic_rmw`.
fn update_of(op: Op, access: &Access, ir: &Ir) -> Result<AtomicBinOp> {
    use AtomicBinOp::*;
    let name = access.contract.update.map_or("xchg", RmwKind::name);
    match name {
        "and" => Ok(And),
        "or" => Ok(Or),
        "xor" => Ok(Xor),
        // These differ from `fmax` and `fmin` only for signalling NaNs and the sign of zero.
        "fmaximumnum" => Ok(Fmax),
        "fminimumnum" => Ok(Fmin),
        _ => AtomicBinOp::from_name(name)
            .ok_or_else(|| op.error(ir, format_args!("has no lowering for '{name}'"))),
    }
}

/// What an actor does to one element.
struct Unit<'a> {
    op: Op,
    access: &'a Access,
    /// The LLVM type of what is read or written.
    ty: Type,
    size: u64,
    update: AtomicBinOp,
}

impl Unit<'_> {
    fn step(&self, pointer: Value, elements: Value, rw: &mut Rewriter) -> Value {
        let size = rw.i64(self.size as i64);
        let bytes = rw.mul(elements, size);
        llvm::GEP::create(rw, pointer, Type::I8, [bytes]).res(rw)
    }

    /// Returns the actor's results for this element, less its event.
    fn apply(&self, place: Value, data: &[Value], rw: &mut Rewriter) -> Values {
        let element = self.access.element_type(rw);
        if self.access.contract.ordering.is_none() || !element.is::<VectorType>(rw) {
            return self.touch(place, self.ty, data, rw);
        }
        // One element of vector type is indivisible as an integer of its width.
        let lane = lowered(rw, self.op, element.element_or_self(rw)).unwrap_or(Type::I8);
        let bits = Type::integer(
            rw,
            lane.bit_width(rw).unwrap_or(0) * element.element_count(rw).unwrap_or(0) as u32,
        );
        let lanes: Vec<_> = data.iter().map(|&vector| lanes_of(rw, vector)).collect();
        let mut results = if self.update == AtomicBinOp::Xchg {
            let data: Values = lanes.iter().map(|lanes| pack(rw, lanes)).collect();
            self.touch(place, bits, &data, rw)
        } else {
            smallvec![self.update_whole(place, bits, &lanes[0], rw)]
        };
        if let Some(old) = results.first_mut() {
            let lanes = unpack(rw, *old, lane);
            *old = assemble(rw, self.ty, &lanes);
        }
        results
    }

    /// Updates all lanes at once: each on a private copy, which then replaces the element if that is unchanged.
    fn update_whole(&self, place: Value, bits: Type, operands: &[Value], rw: &mut Rewriter) -> Value {
        let lane_type = operands[0].ty(rw);
        let (copy, guess) = (rw.scratch(lane_type, 1), arith::Constant::integer(rw, bits, 0));
        let attempt = |rw: &mut Rewriter, expected: &[Value]| {
            let lanes = unpack(rw, expected[0], lane_type).into_iter().zip(operands);
            let update = |(lane, &operand)| {
                llvm::Store::build(rw, lane, copy);
                llvm::AtomicRMW::build(rw, self.update, copy, operand, ORDERING);
                llvm::Load::build(rw, copy, lane_type).res(rw)
            };
            let lanes: Values = lanes.map(update).collect();
            let desired = pack(rw, &lanes);
            let [old, has_swapped] = compare_and_swap(rw, place, expected[0], desired);
            (rw.compare_with(CmpIPredicate::Eq, has_swapped, 0), [old])
        };
        scf::While::create(rw, &[guess], &[bits], attempt, |_, old| [old[0]]).outputs(rw)[0]
    }

    fn touch(&self, place: Value, ty: Type, data: &[Value], rw: &mut Rewriter) -> Values {
        let (access, results): (Op, Values) = match self.access.kind {
            AccessKind::Load => {
                let load = llvm::Load::build(rw, place, ty);
                (*load, smallvec![load.res(rw)])
            }
            AccessKind::Store => (*llvm::Store::build(rw, data[0], place), Values::new()),
            AccessKind::AtomicRmw => {
                let update = llvm::AtomicRMW::build(rw, self.update, place, data[0], ORDERING);
                (*update, smallvec![update.res(rw)])
            }
            AccessKind::CmpXchg => {
                return compare_and_swap(rw, place, data[0], data[1]).into_iter().collect();
            }
        };
        if self.access.contract.is_volatile {
            rw.set_attribute(access, "volatile_", Attribute::unit(rw));
        }
        if self.access.contract.ordering.is_some() {
            rw.set_attribute(access, "ordering", IntegerAttr::get(rw, Type::I64, ORDERING.bits() as i64));
            rw.set_attribute(access, "alignment", IntegerAttr::get(rw, Type::I64, self.size as i64));
        }
        results
    }
}

/// Returns the old value, and whether it was replaced.
fn compare_and_swap(rw: &mut Rewriter, place: Value, expected: Value, desired: Value) -> [Value; 2] {
    let outcome = llvm::AtomicCmpXchg::build(rw, place, expected, desired, ORDERING, ORDERING).res(rw);
    [0, 1].map(|index| llvm::ExtractValue::at(rw, outcome, &[index]))
}
