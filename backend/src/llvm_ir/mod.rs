//! Writes a module of the `llvm` dialect as LLVM IR text.
//!
//! Runs of symbols become `Piece`s of text in parallel. What a piece cannot know by itself, such as
//! the number of a metadata node, it leaves as a hole, which is filled in source order afterwards.

mod attributes;
mod calls;
mod constants;
mod data_layout;
mod function;
mod instructions;
mod metadata;
mod symbols;
mod types;
mod writer;

use std::io::{self, Write};

use rayon::prelude::*;
use weft_dialects::llvm;
use weft_ir::prelude::*;
use weft_passes::coroutines::prepare_for_llvm;

use self::metadata::Metadata;
use self::writer::{Piece, Shared, Writer};

const SYMBOLS_PER_PIECE: usize = 64;

/// Writes the LLVM IR text that [`translate`] gives.
pub fn write(ir: &mut Ir, module: impl Into<Op>, out: &mut dyn Write) -> Result {
    let written = translate(ir, module)?.write_to(out);
    written.map_err(|error| Diagnostic::new(format_args!("cannot write the LLVM IR: {error}")))
}

/// The text of a module, in parts.
pub struct Translation(Vec<Vec<u8>>);

impl Translation {
    /// Writes the text.
    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        self.0.iter().try_for_each(|part| out.write_all(part))
    }
}

/// The LLVM IR text of `module`, which must verify and hold only ops of the `llvm` dialect.
///
/// Stack buffers that LLVM could not keep across a suspension move to the heap first, which edits `module`.
/// Warnings are left for [`Ir::take_diagnostics`].
pub fn translate(ir: &mut Ir, module: impl Into<Op>) -> Result<Translation> {
    let module = module.into();
    let body = module.regions(ir).next().filter(|_| module.might_have::<SymbolTable>(ir));
    let body = body.ok_or_else(|| module.error(ir, "is not a module, so it has no LLVM IR"))?;
    let rw = &mut ir.rewriter();
    let functions: Vec<llvm::Func> = body.ops(rw).filter_map(|op| op.cast(rw)).collect();

    functions.into_iter().try_for_each(|function| prepare_for_llvm(function, rw))?;
    let (translation, warnings) = write_module(rw, module, body)?;
    warnings.into_iter().for_each(|warning| rw.emit(warning));
    Ok(translation)
}

fn write_module(ir: &Ir, module: Op, body: Region) -> Result<(Translation, Vec<Diagnostic>)> {
    let (functions, mut others): (Vec<Op>, Vec<Op>) = body.ops(ir).partition(|op| op.is::<llvm::Func>(ir));
    others.sort_by_key(|&op| symbols::rank(ir, op));
    let shared = Shared::new(ir, module, &others, &functions);

    let mut pieces = vec![Writer::new(&shared).module_level(&others)?];
    let write_functions = |run: &[Op]| Writer::new(&shared).functions(run);
    let written: Vec<Result<Piece>> = match ir.is_worth_threads(functions.iter().copied()) {
        true => functions.par_chunks(SYMBOLS_PER_PIECE).map(write_functions).collect(),
        false => vec![write_functions(&functions)],
    };
    pieces.extend(written.into_iter().collect::<Result<Vec<_>>>()?);
    let warnings = pieces.iter_mut().flat_map(|piece| std::mem::take(&mut piece.warnings)).collect();
    Ok((assemble(&shared, &others, pieces).map_err(|error| error.or_on(ir, module))?, warnings))
}

/// Fills the holes of `pieces`, and puts around them what they need.
fn assemble(shared: &Shared, module_level: &[Op], mut pieces: Vec<Piece>) -> Result<Translation> {
    let mut metadata = Metadata::new(shared, module_level, &pieces);
    let mut parts = vec![Vec::new()];
    parts.extend(pieces.iter_mut().map(|piece| metadata.fill(piece)));
    let (mut declared, mut declarations) = (Set::default(), Vec::new());
    for (name, line) in pieces.iter().flat_map(|piece| &piece.declarations) {
        if declared.insert(name) {
            declarations.extend_from_slice(line);
        }
    }
    let last = metadata.finish(module_level)?;
    let structs = pieces.iter().chain([&last]).flat_map(|piece| piece.structs.iter().copied());
    parts[0] = Writer::new(shared).header(structs.collect())?.text;
    parts.extend([declarations, last.text]);
    Ok(Translation(parts))
}
