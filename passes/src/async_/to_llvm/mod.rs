//! `convert-async-to-llvm`: the runtime's ops become calls, and the coroutine ops intrinsics.

mod coroutines;
mod runtime;

use weft::TypeKind;
use weft_dialects::async_::{CoroHandleType, CoroIdType, CoroStateType, RuntimeObjectType};
use weft_dialects::{arith, func, llvm, ub};

use crate::prelude::*;

/// Lowers the ops that `async-to-async-runtime` leaves to calls of the runtime and LLVM's coroutine
/// intrinsics. Every type of a runtime object becomes a pointer, in signatures, blocks and `scf` too.
#[pass(name = "convert-async-to-llvm")]
pub struct AsyncToLlvm {}

impl Pass for AsyncToLlvm {
    type Anchor = Module;

    fn run(&self, module: Module, rw: &mut Rewriter) -> Result {
        let conversion = Conversion::new(AsyncTypes::new(rw))
            .illegal_dialect("async")
            .legal_dialect("llvm")
            .retype_control_flow()
            .retype::<arith::Select>()
            .retype::<func::Constant>()
            .pattern(poison_to_null)
            .prepare(|function: func::Func, cv| cv.convert_region(function.body(cv)))
            .parallel();
        coroutines::patterns(runtime::patterns(conversion)).run(module, rw)
    }
}

type AsyncConverter<'a, 'r> = Converter<'a, 'r, AsyncTypes>;

/// Converts the types of `async` and of other runtime objects, and leaves the rest.
struct AsyncTypes {
    ptr: Type,
    token: Type,
}

impl AsyncTypes {
    fn new(cx: &Context) -> Self {
        Self { ptr: llvm::ptr(cx), token: *llvm::TokenType::get(cx) }
    }

    fn lower(&self, cx: &Context, ty: Type) -> Type {
        let all = |types: &[Type]| -> Types {
            weft::with_stack(|| types.iter().map(|&ty| self.lower(cx, ty)).collect())
        };
        match ty.kind(cx) {
            TypeKind::Dialect(_) if ty.is::<RuntimeObjectType>(cx) || ty.is::<CoroHandleType>(cx) => self.ptr,
            TypeKind::Dialect(_) if ty.is::<CoroIdType>(cx) || ty.is::<CoroStateType>(cx) => self.token,
            _ => match ty.cast::<FunctionType>(cx) {
                Some(function) => {
                    *FunctionType::get(cx, &all(function.inputs(cx)), &all(function.results(cx)))
                }
                None => ty,
            },
        }
    }
}

impl TypeConverter for AsyncTypes {
    #[inline]
    fn convert(&self, cx: &Context, ty: Type) -> Option<Types> {
        Some(smallvec::smallvec![self.lower(cx, ty)])
    }
}

/// A value that is never read is still counted, and the runtime lets a null pointer be.
fn poison_to_null(poison: ub::Poison, cv: &mut AsyncConverter) -> Option<Rewritten> {
    poison.result_at(cv, 0).ty(cv).cast::<RuntimeObjectType>(cv)?;
    let ptr = cv.types().ptr;
    let null = llvm::Zero::build(cv, ptr);
    Some(cv.replace(poison, null))
}

/// Builds the address of a function for the runtime to call with one pointer, and defines it with `body`.
fn callback(near: Op, rw: &mut Rewriter, name: &str, body: impl FnOnce(&mut Rewriter, Value)) -> Value {
    let name = StringAttr::get(rw, name);
    rw.declare_symbol(near, name, Placement::End, |rw| {
        let function = llvm::Func::build(rw, name, llvm::FuncType::fixed(rw, &[llvm::ptr(rw)], None));
        function.set_linkage(rw, llvm::Linkage::Internal);
        let entry = function.add_entry(rw);
        let argument = entry.argument(rw, 0);
        body(rw.at(Point::End(entry)), argument);
        llvm::Return::build(rw, None);
        function
    });
    llvm::AddressOf::symbol(rw, name)
}

/// The constant `number` of type `ty` for the use of `user`, which `build` makes if it is new.
///
/// A coroutine needs the same few in block after block, so those share one at the start of the entry block.
fn shared_constant(
    user: Op,
    rw: &mut Rewriter,
    (ty, number): (Type, i64),
    build: fn(&mut Rewriter, Type, i64) -> Value,
) -> Value {
    const SEARCHED: usize = 8;
    let Some(entry) = user.parent_region(rw).entry(rw).filter(|&entry| entry != user.block(rw)) else {
        return build(rw, ty, number);
    };
    let is_wanted = |value: &Value| value.ty(rw) == ty && value.constant_integer(rw) == Some(number);
    let known = entry.ops(rw).take(SEARCHED).flat_map(|op| op.results(rw)).find(is_wanted);
    known.unwrap_or_else(|| rw.within(Point::Start(entry), |rw| build(rw, ty, number)))
}
