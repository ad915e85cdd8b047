//! Writing bytecode, in one pass over the ops. The tables grow as things are first referred to.

mod attributes;
mod bytes;
mod ops;
mod parameters;
mod resources;
mod tables;
mod types;

use weft_ir::prelude::*;

use self::bytes::Emit;
use self::ops::OpWriter;
use super::{MAGIC, PRODUCER, section, version};

/// The bytecode of `op`, which must have no results, and must use no value or block from outside it.
pub fn write_bytecode(ir: &Ir, op: impl Into<Op>) -> Result<Vec<u8>> {
    let (op, mut writer, mut ops) = (op.into(), OpWriter::new(ir), Vec::new());
    writer.top_level(op, &mut ops)?;
    let OpWriter { mut tables, names, properties, .. } = writer;
    let resources = tables.resource_sections(ir.file_resources());
    let (entry_sizes, dialects) = (tables.entry_sizes(), tables.dialect_section(&names));
    let (strings, entries) = (tables.string_section(), tables.into_entries());

    let mut file = MAGIC.to_vec();
    file.number(version::LATEST);
    file.extend(format!("{PRODUCER} {}\0", env!("CARGO_PKG_VERSION")).bytes());
    file.section(section::DIALECTS, &dialects, 1);
    file.section(section::ENTRY_SIZES, &entry_sizes, 1);
    file.section(section::ENTRIES, &entries, 1);
    file.section(section::OPS, &ops, 1);
    file.section(section::RESOURCE_SIZES, &resources.index, 1);
    file.section(section::RESOURCES, &resources.contents, resources.alignment);
    file.section(section::STRINGS, &strings, 1);
    let mut section = Vec::new();
    section.list(properties.in_order(), |section, entry| section.blob(entry));
    file.section(section::PROPERTIES, &section, 1);
    Ok(file)
}
