//! Reading bytecode. No input can make it panic, or allocate out of proportion to the file.

mod attributes;
mod cursor;
mod ops;
mod parameters;
mod properties;
mod resources;
mod tables;
mod types;
mod use_order;

use weft_ir::prelude::*;

use self::cursor::Cursor;

use self::tables::Tables;
use super::{MAGIC, PRODUCER, section, version};
use crate::ReadOptions;

/// Reads the file called `name`, and adds its top-level op to the root of `ir`.
pub(crate) fn read(ir: &mut Ir, name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Op> {
    let (cx, mut rw) = (ir.context().clone(), ir.rewriter());
    let place = Location::file(&cx, name, 0, 0);
    let module = Module::create(rw.with_location(place));
    let outcome = File::open(bytes).and_then(|file| file.read_into(module, &cx, &mut rw));
    crate::file::top_op(&mut rw, module, outcome, options, place).map_err(|error| error.or_at(&cx, place))
}

/// A file, cut into its sections.
struct File<'a> {
    bytes: &'a [u8],
    version: u64,
    is_from_weft: bool,
    sections: [Option<Cursor<'a>>; section::COUNT],
}

impl<'a> File<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self> {
        let mut data = Cursor::new(&bytes[MAGIC.len()..], MAGIC.len());
        let version = data.number()?;
        let producer = data.bytes(memchr::memchr(0, data.rest()).map_or(usize::MAX, |end| end + 1))?;
        ensure!(
            version <= version::LATEST,
            "this is bytecode of version {version}, written by '{}'; versions up to {} can be read",
            producer[..producer.len().min(81) - 1].escape_ascii(),
            version::LATEST
        );
        let mut sections = [None; section::COUNT];
        while !data.is_empty() {
            let (id, contents) = data.section()?;
            match sections.get_mut(usize::from(id)) {
                Some(place @ None) => *place = Some(contents),
                Some(_) => return Err(contents.corrupt(format_args!("section {id} appears twice"))),
                None => return Err(contents.corrupt(format_args!("there is no such section as {id}"))),
            }
        }
        Ok(Self { bytes, version, is_from_weft: producer.starts_with(PRODUCER.as_bytes()), sections })
    }

    fn section(&self, id: u8) -> Result<Cursor<'a>> {
        let missing = format_args!("section {id} is missing; the file may be truncated");
        self.sections[usize::from(id)].ok_or_else(|| Cursor::new(&[], self.bytes.len()).corrupt(missing))
    }

    fn read_into(&self, module: Module, cx: &Context, rw: &mut Rewriter) -> Result {
        let mut tables = Tables::new(cx, self)?;
        let foreign = tables.read_resources(self)?;
        ops::read_ops(tables, self, module, rw)?;
        foreign.into_iter().for_each(|resource| rw.add_file_resource(resource));
        Ok(())
    }
}
