//! MLIR's bytecode: versions 0 to 6 are read, and version 6 is written.
//!
//! A file is a header and a list of sections. Ops refer by position to tables of strings, op names,
//! attributes, types and properties, each of which is in a section of its own.

mod read;
mod write;

pub(crate) use read::read;
use weft_ir::declare::Encodings;
use weft_ir::prelude::*;
pub use write::write_bytecode;

const MAGIC: &[u8] = b"ML\xefR";
/// What fills the gap before aligned data.
const PADDING: u8 = 0xcb;
/// How the name of the producer starts in a file that Weft wrote.
const PRODUCER: &str = "Weft";
/// In Weft's files, a `distinct` attribute that is an entry of the table goes by this plus its
/// position in the text of other entries. MLIR gives each piece of text its own attributes instead.
const FIRST_LISTED_DISTINCT: usize = 1 << 31;

/// Whether `bytes` are bytecode, as opposed to text.
pub fn is_bytecode(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// The first version to have each feature.
mod version {
    pub const DIALECT_VERSIONS: u64 = 1;
    pub const NESTED_SECTIONS: u64 = 2;
    pub const USE_ORDERS: u64 = 3;
    pub const OPTIONAL_LOCATIONS: u64 = 4;
    pub const PROPERTIES: u64 = 5;
    pub const PACKED_SEGMENTS: u64 = 6;
    pub const LATEST: u64 = 6;
}

mod section {
    pub const STRINGS: u8 = 0;
    pub const DIALECTS: u8 = 1;
    pub const ENTRIES: u8 = 2;
    pub const ENTRY_SIZES: u8 = 3;
    pub const OPS: u8 = 4;
    pub const RESOURCES: u8 = 5;
    pub const RESOURCE_SIZES: u8 = 6;
    pub const DIALECT_VERSION: u8 = 7;
    pub const PROPERTIES: u8 = 8;
    pub const COUNT: usize = 9;
    /// The bit of the id that says that an alignment follows.
    pub const IS_ALIGNED: u8 = 0x80;
}

/// The bits that say which parts an op has.
mod part {
    pub const ATTRIBUTES: u8 = 1;
    pub const RESULTS: u8 = 2;
    pub const OPERANDS: u8 = 4;
    pub const SUCCESSORS: u8 = 8;
    pub const REGIONS: u8 = 16;
    pub const USE_ORDERS: u8 = 32;
    pub const PROPERTIES: u8 = 64;
}

mod resource_kind {
    pub const BLOB: u8 = 0;
    pub const BOOL: u8 = 1;
    pub const STRING: u8 = 2;
}

/// The number that starts each builtin attribute.
mod attribute_code {
    pub const ARRAY: u64 = 0;
    pub const DICTIONARY: u64 = 1;
    pub const STRING: u64 = 2;
    pub const TYPED_STRING: u64 = 3;
    pub const FLAT_SYMBOL: u64 = 4;
    pub const SYMBOL: u64 = 5;
    pub const TYPE: u64 = 6;
    pub const UNIT: u64 = 7;
    pub const INTEGER: u64 = 8;
    pub const FLOAT: u64 = 9;
    pub const CALL_SITE: u64 = 10;
    pub const FILE_POINT: u64 = 11;
    pub const FUSED: u64 = 12;
    pub const FUSED_WITH_METADATA: u64 = 13;
    pub const NAMED_LOCATION: u64 = 14;
    pub const UNKNOWN_LOCATION: u64 = 15;
    pub const DENSE_RESOURCE: u64 = 16;
    pub const DENSE_ARRAY: u64 = 17;
    pub const DENSE_ELEMENTS: u64 = 18;
    pub const DENSE_STRINGS: u64 = 19;
    pub const SPARSE: u64 = 20;
    pub const DISTINCT: u64 = 21;
    pub const FILE_RANGE: u64 = 22;
}

/// The number that starts each builtin type.
mod type_code {
    use weft_ir::types::FloatKind::{self, BF16, F16, F32, F64, F80, F128};
    use weft_ir::types::Signedness::{self, Signed, Signless, Unsigned};

    pub const INTEGER: u64 = 0;
    pub const INDEX: u64 = 1;
    pub const FUNCTION: u64 = 2;
    /// The first of [`FLOATS`].
    pub const FLOAT: u64 = 3;
    pub const COMPLEX: u64 = 9;
    pub const MEMREF: u64 = 10;
    pub const MEMREF_WITH_SPACE: u64 = 11;
    pub const NONE: u64 = 12;
    pub const TENSOR: u64 = 13;
    pub const TENSOR_WITH_ENCODING: u64 = 14;
    pub const TUPLE: u64 = 15;
    pub const UNRANKED_MEMREF: u64 = 16;
    pub const UNRANKED_MEMREF_WITH_SPACE: u64 = 17;
    pub const UNRANKED_TENSOR: u64 = 18;
    pub const VECTOR: u64 = 19;
    pub const SCALABLE_VECTOR: u64 = 20;

    pub const FLOATS: [FloatKind; 6] = [BF16, F16, F32, F64, F80, F128];
    /// By the low two bits of an integer type's number.
    pub const SIGNEDNESSES: [Signedness; 3] = [Signless, Signed, Unsigned];
}

fn encodings(cx: &Context, dialect: &str) -> Encodings {
    cx.dialect(dialect).map_or(Encodings::DEFAULT, |dialect| dialect.bytecode)
}

/// The bits of an integer or float attribute of type `ty`.
fn number_width(cx: &Context, ty: Type) -> Option<u32> {
    if ty == Type::INDEX { Some(64) } else { ty.bit_width(cx) }
}

/// The slots of an op's segment sizes, each with the number of segments. They end its properties.
fn segment_slots(def: &weft_ir::declare::OpDef) -> impl Iterator<Item = (usize, usize)> + use<> {
    let (operands, results) = (def.operands.len(), def.results.len());
    def.operand_segments
        .map(|slot| (slot, operands))
        .into_iter()
        .chain(def.result_segments.map(|slot| (slot, results)))
}
