//! How values cross a call once they are lowered.

use weft_dialects::llvm::{self, Constant, ExtractValue, InsertValue, StructType};

use super::descriptor::static_layout;
use super::{Descriptor, LlvmConverter, LlvmTypes, Part};
use crate::prelude::*;

/// A memref is passed as the parts of its descriptor, and returned as the descriptor; or both as only a
/// pointer. Several results are returned in a struct.
#[derive(Clone, Copy)]
pub(super) struct Convention {
    pub has_bare_pointers: bool,
}

impl Convention {
    /// The convention of `function`, which may ask for bare pointers itself.
    pub fn of(self, ir: &Ir, function: Option<Op>) -> Self {
        let asks = function.is_some_and(|function| function.attribute(ir, "llvm.bareptr").is_some());
        Self { has_bare_pointers: self.has_bare_pointers || asks }
    }

    fn is_bare(self, cx: &Context, ty: Type) -> bool {
        self.has_bare_pointers && ty.is::<AnyMemRef>(cx)
    }

    /// The type that a result of type `ty` is returned as.
    fn returned_type(self, cv: &LlvmConverter, ty: Type) -> Option<Type> {
        let lowered = cv.ty(ty)?;
        if self.is_bare(cv, ty) {
            static_layout(cv, ty).and(cv.types().pointer_for(cv, ty))
        } else {
            Some(lowered)
        }
    }

    pub fn can_pass(self, cv: &LlvmConverter, ty: Type) -> bool {
        self.returned_type(cv, ty).is_some()
    }

    /// The types that a parameter of type `ty` is passed as.
    pub fn passed_types(self, cv: &LlvmConverter, ty: Type) -> Option<Types> {
        let whole = self.returned_type(cv, ty)?;
        if self.has_bare_pointers || !ty.is::<AnyMemRef>(cv) {
            return Some(smallvec::smallvec![whole]);
        }
        Part::all(cv, ty).into_iter().map(|part| llvm::type_at(cv, whole, &part.position()).ok()).collect()
    }

    /// The one type that `results` are returned as, which may be `void`.
    pub fn return_type(self, cv: &LlvmConverter, results: &[Type]) -> Option<Type> {
        match *results {
            [] => Some(llvm::void(cv)),
            [only] => self.returned_type(cv, only),
            _ => {
                let types: Types =
                    results.iter().map(|&ty| self.returned_type(cv, ty)).collect::<Option<_>>()?;
                Some(StructType::literal(cv, &types).into())
            }
        }
    }

    /// Builds what a call passes for `lowered`, whose type was `ty`.
    pub fn pass(self, rw: &mut Rewriter, ty: Type, lowered: Value) -> Values {
        match (ty.is::<AnyMemRef>(rw), self.has_bare_pointers) {
            (false, _) => smallvec::smallvec![lowered],
            (true, true) => smallvec::smallvec![Descriptor(lowered).get(rw, Part::Aligned)],
            (true, false) => Descriptor(lowered).unpack(rw, ty),
        }
    }

    /// Builds the lowered value of type `ty` from what [`pass`](Self::pass) made of it.
    pub fn receive(self, cv: &mut LlvmConverter, ty: Type, passed: &[Value]) -> Option<Value> {
        match (ty.is::<AnyMemRef>(cv), self.has_bare_pointers) {
            (false, _) => Some(passed[0]),
            (true, true) => Some(Descriptor::from_static(cv, ty.cast(cv)?, passed[0], passed[0])?.0),
            (true, false) => Some(Descriptor::pack(cv, ty, passed)?.0),
        }
    }

    /// Builds the one value that a function returns for `values`, unless there are none.
    pub fn pack_results(self, cv: &mut LlvmConverter, values: &[Value], return_type: Type) -> Option<Value> {
        let mut returned = Values::new();
        for &value in values {
            let (ty, lowered) = (value.ty(cv), cv.value(value));
            returned.push(match () {
                () if self.is_bare(cv, ty) => Descriptor(lowered).get(cv, Part::Allocated),
                () if ty.is::<UnrankedMemRefType>(cv) => {
                    move_ranked_descriptor(cv, Descriptor(lowered), Store::Heap)
                }
                () => lowered,
            });
        }
        if returned.len() < 2 {
            return returned.pop();
        }
        let empty = llvm::Poison::build(cv, return_type).result_at(cv, 0);
        Some(
            (0..)
                .zip(returned)
                .fold(empty, |packed, (position, value)| InsertValue::at(cv, packed, value, &[position])),
        )
    }

    /// Builds the lowered results of `types` from the value that a call `returned`.
    pub fn unpack_results(
        self,
        cv: &mut LlvmConverter,
        returned: Option<Value>,
        types: &[Type],
    ) -> Option<Values> {
        let parts: Values = match returned {
            Some(packed) if types.len() > 1 => {
                (0..types.len() as i64).map(|at| ExtractValue::at(cv, packed, &[at])).collect()
            }
            only => only.into_iter().collect(),
        };
        let receive = |(part, &ty): (Value, &Type)| match () {
            () if self.is_bare(cv, ty) => self.receive(cv, ty, &[part]),
            () if ty.is::<UnrankedMemRefType>(cv) => {
                Some(move_ranked_descriptor(cv, Descriptor(part), Store::Stack))
            }
            () => Some(part),
        };
        parts.into_iter().zip(types).map(receive).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Store {
    Heap,
    Stack,
}

/// An unranked memref points into its function's stack, so a return carries that part over on the heap.
fn move_ranked_descriptor(cv: &mut LlvmConverter, old: Descriptor, store: Store) -> Value {
    let types = *cv.types();
    let release = |rw: &mut Rewriter, source| {
        if store == Store::Stack {
            llvm::Call::external(rw, "free", &[source], None);
        }
    };
    copy_ranked_descriptor(cv, types, old, store, release)
}

/// Builds the unranked memref that points to a copy of what `old` points to. `release` gets the original.
pub(crate) fn copy_ranked_descriptor(
    rw: &mut Rewriter,
    types: LlvmTypes,
    old: Descriptor,
    store: Store,
    release: impl FnOnce(&mut Rewriter, Value),
) -> Value {
    let (pointer, ty) = (llvm::ptr(rw), old.0.ty(rw));
    let size = old.ranked_size(rw, types);
    let memory = match store {
        Store::Heap => llvm::Call::external(rw, "malloc", &[size], Some(pointer)).result_at(rw, 0),
        Store::Stack => llvm::Alloca::build(rw, size, Type::I8, pointer).res(rw),
    };
    let source = old.get(rw, Part::Ranked);
    llvm::Memcpy::build(rw, memory, source, size, false);
    release(rw, source);
    let (mut new, rank) = (Descriptor::empty(rw, ty), old.get(rw, Part::Rank));
    new.set(rw, Part::Rank, rank).set(rw, Part::Ranked, memory).0
}

/// Builds room on the stack for one value of type `ty`.
pub(super) fn stack_slot(cv: &mut LlvmConverter, ty: Type) -> Value {
    let (index, pointer) = (cv.types().index, llvm::ptr(cv));
    let one = Constant::index(cv, index, 1);
    llvm::Alloca::build(cv, one, ty, pointer).res(cv)
}
