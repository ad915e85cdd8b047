//! The runtime's ops, as calls of its C functions.

use weft::declare::OpDef;
use weft_dialects::async_::{self, GroupType, RuntimeObjectType, ValueType, payload_of};
use weft_dialects::{arith, func, llvm};

use super::coroutines::resume_function;
use super::{AsyncConverter, AsyncTypes, callback, shared_constant};
use crate::prelude::*;
use crate::to_llvm::{Descriptor, LlvmTypes, Part, Store, copy_ranked_descriptor};

/// The function for a token, a value and a group.
type ByKind = [&'static str; 3];

/// The ops that are one call with their own operands and results.
const PLAIN_CALLS: &[(&OpDef, ByKind)] = &[
    (async_::RuntimeSetAvailable::DEF, ["mlirAsyncRuntimeEmplaceToken", "mlirAsyncRuntimeEmplaceValue", ""]),
    (async_::RuntimeSetError::DEF, ["mlirAsyncRuntimeSetTokenError", "mlirAsyncRuntimeSetValueError", ""]),
    (
        async_::RuntimeIsError::DEF,
        ["mlirAsyncRuntimeIsTokenError", "mlirAsyncRuntimeIsValueError", "mlirAsyncRuntimeIsGroupError"],
    ),
    (
        async_::RuntimeAwait::DEF,
        ["mlirAsyncRuntimeAwaitToken", "mlirAsyncRuntimeAwaitValue", "mlirAsyncRuntimeAwaitAllInGroup"],
    ),
];

const AWAIT_AND_RESUME: ByKind = [
    "mlirAsyncRuntimeAwaitTokenAndExecute",
    "mlirAsyncRuntimeAwaitValueAndExecute",
    "mlirAsyncRuntimeAwaitAllInGroupAndExecute",
];

pub(super) fn patterns(mut conversion: Conversion<AsyncTypes>) -> Conversion<AsyncTypes> {
    for &(kind, names) in PLAIN_CALLS {
        conversion = conversion.pattern_for(kind, move |op, cv| {
            let (name, operands, result) = (pick(names, op, cv), cv.operands(op), op.result_types(cv).next());
            replace_with_call(op, cv, name, &operands, result)
        });
    }
    conversion
        .pattern(create)
        .pattern(create_group)
        .pattern(add_to_group)
        .pattern(resume)
        .pattern(await_and_resume)
        .pattern(store)
        .pattern(load)
        .pattern(|op: async_::RuntimeAddRef, cv| change_count(*op, cv, "mlirAsyncRuntimeAddRef"))
        .pattern(|op: async_::RuntimeDropRef, cv| change_count(*op, cv, "mlirAsyncRuntimeDropRef"))
        .pattern(num_worker_threads)
}

/// The function for the kind of `op`'s first operand.
fn pick([for_token, for_value, for_group]: ByKind, op: Op, ir: &Ir) -> &'static str {
    match op.operand(ir, 0).ty(ir) {
        ty if ty.is::<ValueType>(ir) => for_value,
        ty if ty.is::<GroupType>(ir) => for_group,
        _ => for_token,
    }
}

/// Builds a call of the runtime's function `name`, and declares it.
fn call(near: Op, rw: &mut Rewriter, name: &str, arguments: &[Value], result: Option<Type>) -> func::Call {
    let parameters: Types = arguments.iter().map(|argument| argument.ty(rw)).collect();
    let callee = func::Func::declare(rw, near, name, &parameters, result.as_slice());
    func::Call::build(rw, callee, arguments, result.as_slice())
}

fn replace_with_call(
    op: Op,
    cv: &mut AsyncConverter,
    name: &str,
    arguments: &[Value],
    result: Option<Type>,
) -> Option<Rewritten> {
    let call = call(op, cv, name, arguments, result);
    Some(cv.replace(op, call))
}

/// The LLVM type in which a value of type `ty` keeps its payload.
fn stored_type(op: Op, ty: Type, cv: &mut AsyncConverter) -> Option<Type> {
    let payload = payload_of(cv, ty)?;
    let stored = LlvmTypes::new(cv, 0).lower(cv, cv.ty(payload)?);
    stored.or_else(|| {
        let error =
            op.error(cv, format_args!("has a payload of type {}, which LLVM lacks", payload.display(cv)));
        cv.fail(error)
    })
}

fn create(op: async_::RuntimeCreate, cv: &mut AsyncConverter) -> Option<Rewritten> {
    let (ptr, ty) = (cv.types().ptr, op.result(cv).ty(cv));
    if !ty.is::<ValueType>(cv) {
        return replace_with_call(*op, cv, "mlirAsyncRuntimeCreateToken", &[], Some(ptr));
    }
    let stored = stored_type(*op, ty, cv)?;
    // The address of the second element of an array at null is the size, on any target.
    let null = llvm::Zero::build(cv, ptr).res(cv);
    let second = llvm::GEP::create(cv, null, stored, [1]).result_at(cv, 0);
    let size = llvm::PtrToInt::build(cv, second, Type::I64).res(cv);
    replace_with_call(*op, cv, "mlirAsyncRuntimeCreateValue", &[size], Some(ptr))
}

fn create_group(op: async_::RuntimeCreateGroup, cv: &mut AsyncConverter) -> Option<Rewritten> {
    let (ptr, size) = (cv.types().ptr, op.size(cv));
    let size = cv.cast(size, Type::I64);
    replace_with_call(*op, cv, "mlirAsyncRuntimeCreateGroup", &[size], Some(ptr))
}

/// Weft's runtime takes a value here as well as a token.
fn add_to_group(op: async_::RuntimeAddToGroup, cv: &mut AsyncConverter) -> Option<Rewritten> {
    let operands = cv.operands(op);
    replace_with_call(*op, cv, "mlirAsyncRuntimeAddTokenToGroup", &operands, Some(Type::I64))
}

fn resume(op: async_::RuntimeResume, cv: &mut AsyncConverter) -> Option<Rewritten> {
    replace_with_resuming_call(*op, cv, "mlirAsyncRuntimeExecute")
}

fn await_and_resume(op: async_::RuntimeAwaitAndResume, cv: &mut AsyncConverter) -> Option<Rewritten> {
    replace_with_resuming_call(*op, cv, pick(AWAIT_AND_RESUME, *op, cv))
}

fn replace_with_resuming_call(op: Op, cv: &mut AsyncConverter, name: &str) -> Option<Rewritten> {
    let mut arguments = cv.operands(op);
    arguments.push(resume_function(op, cv));
    replace_with_call(op, cv, name, &arguments, None)
}

/// Builds the address of the payload of `value`, which is converted already.
fn payload_address(near: Op, value: Value, cv: &mut AsyncConverter) -> Value {
    let ptr = cv.types().ptr;
    call(near, cv, "mlirAsyncRuntimeGetValueStorage", &[value], Some(ptr)).result_at(cv, 0)
}

fn store(op: async_::RuntimeStore, cv: &mut AsyncConverter) -> Option<Rewritten> {
    let (stored, operands) = (stored_type(*op, op.storage(cv).ty(cv), cv)?, cv.operands(op));
    let (ty, mut payload, value) = (op.value(cv).ty(cv), cv.cast(operands[0], stored), operands[1]);
    if ty.is::<RuntimeObjectType>(cv) {
        call(*op, cv, "weftAsyncOwnPayload", &[value], None);
    } else if is_unranked(cv, ty) {
        payload = copy_unranked(cv, payload, Store::Heap);
        let takes_pointer = llvm::FuncType::fixed(cv, &[cv.types().ptr], None);
        let free = llvm::Func::declare(cv, op, "free", takes_pointer);
        let destructor = callback(*op, cv, "__free_unranked_payload", |rw, address| {
            let payload = Descriptor(llvm::Load::build(rw, address, stored).result_at(rw, 0));
            let ranked = payload.get(rw, Part::Ranked);
            llvm::Call::named(rw, free, &[ranked], None);
        });
        call(*op, cv, "weftAsyncSetPayloadDestructor", &[value, destructor], None);
    }
    let address = payload_address(*op, value, cv);
    llvm::Store::build(cv, payload, address);
    Some(cv.erase_op(op))
}

fn load(op: async_::RuntimeLoad, cv: &mut AsyncConverter) -> Option<Rewritten> {
    let (stored, value) = (stored_type(*op, op.storage(cv).ty(cv), cv)?, cv.operands(op)[0]);
    let address = payload_address(*op, value, cv);
    let mut payload = llvm::Load::build(cv, address, stored).result_at(cv, 0);
    if is_unranked(cv, op.result(cv).ty(cv)) {
        payload = copy_unranked(cv, payload, Store::Stack);
    }
    Some(cv.replace(op, payload))
}

fn is_unranked(cx: &Context, ty: Type) -> bool {
    ty.is::<AnyMemRef>(cx) && ty.ranked_shape(cx).is_none()
}

/// An unranked memref points into the stack of whoever holds it, so a value keeps a copy of its own.
fn copy_unranked(rw: &mut Rewriter, memref: Value, store: Store) -> Value {
    copy_ranked_descriptor(rw, LlvmTypes::new(rw, 0), Descriptor(memref), store, |_, _| {})
}

fn change_count(op: Op, cv: &mut AsyncConverter, name: &str) -> Option<Rewritten> {
    let (object, change) = (cv.operands(op)[0], op.cast::<CountChangeOp>(cv)?.change(cv));
    let count = shared_constant(op, cv, (Type::I64, change.abs()), arith::Constant::integer);
    replace_with_call(op, cv, name, &[object, count], None)
}

fn num_worker_threads(op: async_::RuntimeNumWorkerThreads, cv: &mut AsyncConverter) -> Option<Rewritten> {
    // MLIR's runtime spells it so.
    replace_with_call(*op, cv, "mlirAsyncRuntimGetNumWorkerThreads", &[], Some(Type::INDEX))
}
