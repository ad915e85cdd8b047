//! Weft's reader of MLIR text, and its reader and writer of bytecode.
//!
//! [`parse`] is the short way from a string to a verified module. [`read`] is what a tool calls on
//! the bytes of a file.

mod affine;
mod attributes;
mod bytecode;
mod dense;
mod dialect_items;
mod encoding;
mod file;
mod lexer;
mod locations;
mod names;
mod numbers;
mod ops;
mod parallel;
mod reader;
mod recall;
mod regions;
mod resources;
mod types;

use weft_ir::builtin::Module;
use weft_ir::{Attribute, Context, Diagnostic, Ir, Location, Op, Result, Type};

pub use crate::bytecode::{is_bytecode, write_bytecode};
use crate::reader::Reader;

/// How deep regions, types, attributes and locations may nest in the text, counted together.
pub const NESTING_LIMIT: u32 = 10_000;

/// The file name that diagnostics give to text that came from no file.
const UNNAMED: &str = "<string>";

/// How a file is read.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// Asks for exactly one top-level op, of any kind, and puts no module around it.
    pub no_implicit_module: bool,
    /// Keeps the names of values and blocks, so that the printer writes them again.
    pub keep_names: bool,
    /// How many lines of the file come before these bytes, if they are only a part of it.
    pub lines_before: u32,
}

/// Reads and verifies `text`. Its ops are put in a module, unless they are one module already.
pub fn parse(ir: &mut Ir, text: &str) -> Result<Module> {
    let op = read(ir, UNNAMED, text.into(), &ReadOptions::default())?;
    if let Err(error) = weft_ir::verify(ir, op) {
        ir.rewriter().erase_op(op);
        return Err(error);
    }
    Ok(op.cast(ir).expect("the implicit module was asked for"))
}

/// Reads the `bytes` of the file called `name`, text or bytecode, and adds its top-level op to the root of `ir`.
///
/// The op is not verified. After an error, `ir` is as it was.
pub fn read(ir: &mut Ir, name: &str, bytes: Vec<u8>, options: &ReadOptions) -> Result<Op> {
    if is_bytecode(&bytes) {
        return bytecode::read(ir, name, &bytes, options);
    }
    let cx = ir.context().clone();
    let at_start = |error: Diagnostic| error.or_at(&cx, Location::file(&cx, name, 1, 1));
    let text = encoding::to_utf8(bytes).map_err(at_start)?;
    let source = cx.add_source(name, text, options.lines_before.saturating_add(1));
    Reader::new(&cx, &source, ir.rewriter(), options).file()
}

/// Reads `text`, which must be one type.
pub fn parse_type(cx: &Context, text: &str) -> Result<Type> {
    parse_fragment(cx, text.into(), |reader| reader.read_type())
}

/// Reads `text`, which must be one attribute.
pub fn parse_attribute(cx: &Context, text: &str) -> Result<Attribute> {
    parse_fragment(cx, text.into(), |reader| reader.read_attribute(None))
}

fn parse_fragment<T>(cx: &Context, text: Vec<u8>, read: impl FnOnce(&mut Reader) -> Result<T>) -> Result<T> {
    let (source, mut ir) = (cx.add_source(UNNAMED, text, 1), Ir::new(cx));
    let options = ReadOptions::default();
    let mut reader = Reader::new(cx, &source, ir.rewriter(), &options);
    let fragment = read(&mut reader)?;
    reader.expect_end().map(|()| fragment)
}
