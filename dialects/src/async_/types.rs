//! Tokens, values and groups, and the types of a coroutine's own state.

use weft::prelude::*;

/// A counted type whose values point to objects of Weft's runtime. They lower to `!llvm.ptr`, and
/// `async.runtime.add_ref` and `drop_ref` count them. Implement it with [`runtime_object!`](crate::runtime_object).
#[interface(RuntimeObjectType, on = Type)]
pub trait RuntimeObject {}

/// Implements `Counted` and [`RuntimeObject`] for types that list both in `implements(...)`.
#[macro_export]
macro_rules! runtime_object {
    ($($name:ty),*) => {$(
        impl $crate::async_::RuntimeObject for $name {}

        impl ::weft::interfaces::Counted for $name {
            fn change_count(self, rw: &mut ::weft::Rewriter, value: ::weft::Value, change: i64) {
                if change > 0 {
                    $crate::async_::RuntimeAddRef::build(rw, value, change);
                } else {
                    $crate::async_::RuntimeDropRef::build(rw, value, -change);
                }
            }
        }
    )*};
}

/// Something that will finish, or fail: `!async.token`.
#[type_def(name = "async.token", implements(Counted, RuntimeObject))]
pub struct TokenType {}

/// A payload that will be ready, unless its producer fails: `!async.value<f32>`.
#[type_def(name = "async.value", implements(Counted, RuntimeObject))]
#[format("`<` $payload `>`")]
pub struct ValueType {
    payload: Type,
}

/// A fixed number of tokens and values, which is ready when they all are: `!async.group`.
#[type_def(name = "async.group", implements(Counted, RuntimeObject))]
pub struct GroupType {}

runtime_object!(TokenType, ValueType, GroupType);

/// The identity of a coroutine: `!async.coro.id`.
#[type_def(name = "async.coro.id")]
pub struct CoroIdType {}

/// A running coroutine's frame: `!async.coro.handle`.
#[type_def(name = "async.coro.handle")]
pub struct CoroHandleType {}

/// A coroutine's state, saved for a suspension: `!async.coro.state`.
#[type_def(name = "async.coro.state")]
pub struct CoroStateType {}

/// Accepts what one producer completes.
pub type ValueOrToken = Either<ValueType, TokenType>;

/// Accepts what can be waited for.
pub type Awaitable = Either<ValueOrToken, GroupType>;

/// The payload's type, if `ty` is an `!async.value`.
pub fn payload_of(cx: &Context, ty: Type) -> Option<Type> {
    Some(ty.cast::<ValueType>(cx)?.payload(cx))
}
