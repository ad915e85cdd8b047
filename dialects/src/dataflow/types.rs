//! Tokens and channels, and what types may hold.

use weft::TypeKind;
use weft::declare::Param;
use weft::prelude::*;

use crate::async_::{self, RuntimeObject};
use crate::llvm::PointerType;

/// The completion of one whole thread launch: `!dataflow.thread_token`.
#[type_def(name = "dataflow.thread_token")]
pub struct ThreadTokenType {}

/// An ordered channel of messages: `!dataflow.channel<i32>`.
#[type_def(name = "dataflow.channel", verify)]
#[format("`<` $payload `>`")]
pub struct ChannelType {
    payload: Type,
}

impl VerifyItem for ChannelType {
    fn verify(self, cx: &Context) -> Result {
        let payload = self.payload(cx);
        ensure!(!holds_handle(cx, payload), "a channel cannot carry a channel or a thread token");
        verify_token_type(cx, payload, "a channel's message")
    }
}

/// What lowering leaves of a channel or a running graph: a counted object of the runtime.
#[type_def(name = "dataflow.handle", implements(Counted, RuntimeObject))]
pub struct HandleType {}

async_::runtime_object!(HandleType);

/// Checks that values of `ty`, the type of a `what`, can be passed around by copying.
pub(super) fn verify_token_type(cx: &Context, ty: Type, what: &str) -> Result {
    ensure!(!holds(cx, ty, |part| part.is::<AnyMemRef>(cx)), "{what} cannot hold a memref");
    ensure!(
        ty.is::<PointerType>(cx) || !holds(cx, ty, |part| part.is::<PointerType>(cx)),
        "{what} may be a pointer, but cannot have one as a part"
    );
    Ok(())
}

/// Whether `ty` is or has in it a channel or a thread token.
pub(super) fn holds_handle(cx: &Context, ty: Type) -> bool {
    holds(cx, ty, |part| part.is::<ChannelType>(cx) || part.is::<ThreadTokenType>(cx))
}

/// Whether `ty` or a type at any depth in it passes `test`.
fn holds(cx: &Context, ty: Type, test: impl Fn(Type) -> bool) -> bool {
    let (mut pending, mut seen) = (Types::from_slice(&[ty]), Set::default());
    while let Some(ty) = pending.pop() {
        if test(ty) {
            return true;
        }
        let parts = parts_of(cx, ty);
        if !parts.is_empty() && seen.insert(ty) {
            pending.extend(parts);
        }
    }
    false
}

fn parts_of(cx: &Context, ty: Type) -> Types {
    match ty.kind(cx) {
        TypeKind::Complex(part) => Types::from_slice(&[*part]),
        TypeKind::Tuple(members) => members.clone(),
        TypeKind::Function(inputs, results) => inputs.iter().chain(results).copied().collect(),
        TypeKind::Dialect(item) => {
            let params = item.params.iter().chain(item.late.get().into_iter().flatten());
            let types = params.flat_map(|param| match param {
                Param::Type(ty) => std::slice::from_ref(ty),
                Param::Types(types) => types,
                _ => &[],
            });
            types.copied().collect()
        }
        _ => ty.element_type(cx).into_iter().collect(),
    }
}
