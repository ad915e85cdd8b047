//! The table of kernels and constants that a module hands the runtime when it starts.

use prost::Message;
use weft_dialects::tf_mlrt;

use crate::prelude::*;

/// The tags must be those that the runtime's `tensor::proto` reads.
#[derive(Message)]
struct ProgramProto {
    #[prost(message, repeated, tag = "1")]
    nodes: Vec<Entry>,
    #[prost(message, repeated, tag = "2")]
    constants: Vec<Entry>,
}

#[derive(Message)]
struct Entry {
    #[prost(bytes = "vec", tag = "1")]
    content: Vec<u8>,
    #[prost(string, tag = "2")]
    location: String,
}

/// The kernels that are run and the constants that are used, numbered in order of appearance.
#[derive(Default)]
pub(super) struct Table {
    proto: ProgramProto,
    pub kernels: Map<i32, usize>,
    pub constants: Map<StringAttr, usize>,
}

impl Table {
    pub fn of(ir: &Ir, ops: &[Op]) -> Result<Self> {
        let mut created = Map::default();
        for create in ops.iter().filter_map(|op| op.cast::<tf_mlrt::Create>(ir)) {
            if let Some(first) = created.insert(create.op_key(ir), create) {
                let error =
                    create.error(ir, format_args!("creates a second kernel with key {}", create.op_key(ir)));
                return Err(error.note_at(ir, first.location(ir), "the first is created here"));
            }
        }
        let mut table = Self::default();
        for &op in ops {
            let add = |entries: &mut Vec<Entry>, content: StringAttr| {
                let place =
                    op.location(ir).position(ir).map(|at| format!("{}:{}:{}", at.file, at.line, at.column));
                entries
                    .push(Entry { content: content.bytes(ir).into(), location: place.unwrap_or_default() });
                entries.len() - 1
            };
            if let Some(key) = executed_key(ir, op) {
                let missing =
                    || op.error(ir, format_args!("has the key {key}, which no 'tf_mlrt.createop' has"));
                let node_def = created.get(&key).ok_or_else(missing)?.node_def(ir);
                table.kernels.entry(key).or_insert_with(|| add(&mut table.proto.nodes, node_def));
            } else if let Some(proto) =
                op.cast::<tf_mlrt::Const>(ir).map(|constant| constant.tensor_proto(ir))
            {
                table.constants.entry(proto).or_insert_with(|| add(&mut table.proto.constants, proto));
            }
        }
        Ok(table)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.proto.encode_to_vec()
    }
}

fn executed_key(ir: &Ir, op: Op) -> Option<i32> {
    let synchronous = op.cast::<tf_mlrt::Execute>(ir).map(|op| op.op_key(ir));
    synchronous.or_else(|| Some(op.cast::<tf_mlrt::AsyncExecute>(ir)?.op_key(ir)))
}
