//! What a thread does with channels and pointers.

use weft::prelude::*;

use super::memory_rules::pointer_width;
use super::{ChannelType, Graph, Thread, host_thread};
use crate::llvm::PointerType;

fn payload_of(cx: &Context, channel: Type) -> Option<Type> {
    Some(channel.cast::<ChannelType>(cx)?.payload(cx))
}

/// Makes an empty channel: `%ch = dataflow.channel.create : !dataflow.channel<i32>`.
#[op(name = "dataflow.channel.create", verify)]
#[format("attr-dict `:` qualified(type($channel))")]
pub struct ChannelCreate {
    channel: OpResult<ChannelType>,
}

impl Verify for ChannelCreate {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(self.enclosing::<Graph>(ir).is_none(), "must not be inside a 'dataflow.graph'");
        let is_allowed = self.enclosing::<Thread>(ir).is_none_or(|thread| thread.is_dense(ir));
        ensure!(is_allowed, "must not be inside a 'dynamic_work' thread");
        Ok(())
    }
}

/// Appends a message to a channel: `dataflow.channel.send %ch, %v : !dataflow.channel<i32>`.
#[op(name = "dataflow.channel.send", verify)]
#[format("$channel `,` $message attr-dict `:` qualified(type($channel))")]
pub struct ChannelSend {
    channel: Operand<ChannelType>,
    #[type_of(channel, payload_of)]
    message: Operand,
}

/// Waits for the oldest unread message: `%v = dataflow.channel.receive %ch : !dataflow.channel<i32>`.
#[op(name = "dataflow.channel.receive", verify)]
#[format("$channel attr-dict `:` qualified(type($channel))")]
pub struct ChannelReceive {
    channel: Operand<ChannelType>,
    #[type_of(channel, payload_of)]
    message: OpResult,
}

fn verify_is_in_dense_thread(op: Op, ir: &Ir) -> Result {
    ensure!(host_thread(ir, op)?.is_dense(ir), "must not be inside a 'dynamic_work' thread");
    Ok(())
}

impl Verify for ChannelSend {
    fn verify(self, ir: &Ir) -> Result {
        verify_is_in_dense_thread(*self, ir)
    }
}

impl Verify for ChannelReceive {
    fn verify(self, ir: &Ir) -> Result {
        verify_is_in_dense_thread(*self, ir)
    }
}

/// Views the memory behind a pointer as a memref of no particular length:
/// `%m = dataflow.memory.service %p : !llvm.ptr -> memref<?xf32>`.
#[op(name = "dataflow.memory.service", traits(Pure), verify)]
#[format("$pointer attr-dict `:` qualified(type($pointer)) `->` type($memory)")]
pub struct MemoryService {
    pointer: Operand<PointerType>,
    memory: OpResult<MemRefType>,
}

impl Verify for MemoryService {
    fn verify(self, ir: &Ir) -> Result {
        host_thread(ir, *self)?;
        pointer_width(*self, ir, self.pointer(ir).ty(ir))?;
        let ty = self.memory(ir).ty(ir);
        let plain = MemRefType::get(ir, &[DYNAMIC], ty.element_or_self(ir));
        ensure!(ty == *plain, "must give {}, not {}", plain.display(ir), ty.display(ir));
        Ok(())
    }
}
