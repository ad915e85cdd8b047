//! The `dataflow` dialect: threads, channels and graphs of actors.
//!
//! Host code launches a [`Thread`] over a grid; a thread launches a [`Graph`], whose actors fire as
//! tokens reach them. The dialect originates in the Loom project (PolyArch/loom).

mod actors;
mod attributes;
mod channels;
mod extents;
mod graph;
mod graph_launch;
mod memory;
mod memory_rules;
mod thread;
mod thread_launch;
mod types;
mod vectors;

pub use actors::*;
pub use attributes::*;
pub use channels::*;
pub use graph::*;
pub use graph_launch::*;
pub use memory::*;
pub use thread::*;
pub use thread_launch::*;
pub use types::{ChannelType, HandleType, ThreadTokenType};
pub use vectors::*;
use weft::prelude::*;

/// The dialect.
pub const DIALECT: Dialect = Dialect {
    op_groups: &[
        ops![Thread, ThreadYield, ThreadLaunch, ThreadWait],
        ops![ChannelCreate, ChannelSend, ChannelReceive, MemoryService],
        ops![Graph, GraphReturn, GraphLaunch, GraphWait],
        ACTORS,
    ],
    types: &[ThreadTokenType::DEF, ChannelType::DEF, HandleType::DEF],
    attributes: &[
        ThreadDomainAttr::DEF,
        EntityIdAttr::DEF,
        SyncScopeAttr::DEF,
        PlainAccessAttr::DEF,
        AtomicAccessAttr::DEF,
        RmwContractAttr::DEF,
        CmpXchgContractAttr::DEF,
        FenceContractAttr::DEF,
    ],
    verify_attribute: Some(|_, ir, (name, value)| {
        let is_label = name.value(ir) == "dataflow.entity_id";
        ensure!(
            !is_label || value.is::<EntityIdAttr>(ir),
            "needs a #dataflow.entity_id as 'dataflow.entity_id'"
        );
        Ok(())
    }),
    bytecode: weft::declare::Encodings::PORTABLE,
    ..Dialect::new("dataflow")
};

const ACTORS: &[&weft::declare::OpDef] = ops![
    Stream,
    Carry,
    Invariant,
    Gate,
    Constant,
    Synchronize,
    Mux,
    Demux,
    Load,
    Store,
    AtomicRmw,
    CmpXchg,
    Fence,
    Pack,
    Unpack,
    Parallelize,
    Serialize,
];

/// Whether `op` is one of this dialect's actors.
pub fn is_actor(ir: &Ir, op: Op) -> bool {
    ACTORS.contains(&op.def(ir))
}

/// The thread that `op` is in, which must be the only one around it, with no graph between.
fn host_thread(ir: &Ir, op: Op) -> Result<Thread> {
    ensure!(op.enclosing::<Graph>(ir).is_none(), "must not be inside a 'dataflow.graph'");
    let mut threads = op.ancestors(ir).filter_map(|ancestor| ancestor.cast::<Thread>(ir));
    let thread = threads.next().filter(|_| threads.next().is_none());
    thread.ok_or_else(|| op.error(ir, "must be inside exactly one 'dataflow.thread'"))
}
