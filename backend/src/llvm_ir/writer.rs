//! The state of one thread's writing, and the small pieces that lines are made of.

use std::fmt::Display;
use std::io::Write;
use std::sync::OnceLock;

use weft_dialects::llvm::{DISubprogramAttr, StructType};
use weft_ir::DenseMap;
use weft_ir::prelude::*;

use super::constants::Constant;
use super::instructions::Instructions;
use super::metadata::Places;

/// What every writer of one module reads.
pub(super) struct Shared<'a> {
    pub ir: &'a Ir,
    pub module: Op,
    pub instructions: Instructions,
    /// The globals that have no name in LLVM IR, and their numbers.
    pub nameless: Map<StringAttr, u32>,
    /// The blocks whose address is taken after their function, where LLVM needs a name for them.
    pub named_blocks: OnceLock<Set<Block>>,
    /// The first body that each subprogram describes.
    pub described: Map<DISubprogramAttr, Op>,
}

impl<'a> Shared<'a> {
    pub fn new(ir: &'a Ir, module: Op, module_level: &[Op], functions: &[Op]) -> Self {
        let names = module_level.iter().filter_map(|op| op.cast::<weft_dialects::llvm::Global>(ir));
        let names = names.map(|global| global.sym_name(ir));
        let is_nameless = |name: &StringAttr| {
            name.bytes(ir).is_empty() || name.value(ir).starts_with("mlir.llvm.nameless_global")
        };
        let nameless = names.filter(is_nameless).zip(0..).collect();
        let bodies = functions.iter().rev().filter(|function| !function.region(ir, 0).is_empty(ir));
        let described =
            bodies.filter_map(|&op| Some((DISubprogramAttr::at(ir, op.location(ir))?, op))).collect();
        Self {
            ir,
            module,
            instructions: Instructions::new(),
            nameless,
            named_blocks: OnceLock::new(),
            described,
        }
    }
}

/// Text that is known only once all pieces are written.
#[derive(Clone, Copy)]
pub(super) enum Hole {
    /// A reference to the metadata node of an attribute.
    Node(Attribute),
    /// The number of a tagged block.
    Label(Block),
}

/// The text of some symbols, and what it needs from the rest of the module.
#[derive(Default)]
pub(super) struct Piece {
    pub text: Vec<u8>,
    holes: Vec<(usize, Hole)>,
    /// The identified structs that it mentions.
    pub structs: Vec<StructType>,
    /// The name and declaration of each intrinsic that it calls.
    pub declarations: Vec<(String, Vec<u8>)>,
    /// The numbers of its tagged blocks.
    pub labels: Vec<(Block, u32)>,
    pub warnings: Vec<Diagnostic>,
}

impl Piece {
    /// Takes the text, with what `write` gives in each hole.
    pub fn fill(&mut self, mut write: impl FnMut(Hole, &mut Vec<u8>)) -> Vec<u8> {
        let text = std::mem::take(&mut self.text);
        if self.holes.is_empty() {
            return text;
        }
        let (mut filled, mut done) = (Vec::with_capacity(text.len() + 6 * self.holes.len()), 0);
        for (offset, hole) in self.holes.drain(..) {
            filled.extend_from_slice(&text[std::mem::replace(&mut done, offset)..offset]);
            write(hole, &mut filled);
        }
        filled.extend_from_slice(&text[done..]);
        filled
    }
}

/// How a value is written where it is used.
#[derive(Clone)]
pub(super) enum Spelling {
    Number(u32),
    Constant(Constant),
    /// As this value is: a cast to the same type is no instruction.
    Same(Value),
}

/// How a block is written.
#[derive(Clone, Copy)]
pub(super) enum Label {
    Number(u32),
    Tag(u32),
}

/// Writes one [`Piece`]. Its methods chain, and keep the first fault for [`check`](Self::check).
pub(super) struct Writer<'a> {
    pub ir: &'a Ir,
    pub shared: &'a Shared<'a>,
    pub piece: Piece,
    fault: Option<Diagnostic>,
    pub type_texts: Map<Type, Box<[u8]>>,
    pub declared: Set<String>,
    /// The values of the present function or initializer.
    pub values: DenseMap<Value, Spelling>,
    pub labels: DenseMap<Block, Label>,
    /// The blocks that stand in for edges, by terminator and successor.
    pub detours: Map<(Op, usize), u32>,
    pub subprogram: Option<DISubprogramAttr>,
    pub places: Places,
}

impl<'a> Writer<'a> {
    pub fn new(shared: &'a Shared<'a>) -> Self {
        let (piece, type_texts, declared, values, labels, detours, places) = Default::default();
        Self {
            ir: shared.ir,
            shared,
            piece,
            fault: None,
            type_texts,
            declared,
            values,
            labels,
            detours,
            subprogram: None,
            places,
        }
    }

    #[inline]
    pub fn put(&mut self, thing: impl Emit) -> &mut Self {
        thing.emit(self);
        self
    }

    /// Writes `text` if `condition` holds.
    #[inline]
    pub fn put_if(&mut self, condition: bool, text: &str) -> &mut Self {
        if condition { self.put(text) } else { self }
    }

    /// Calls `write` for each of `things`, with commas between.
    #[inline]
    pub fn separated<T>(
        &mut self,
        things: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) -> &mut Self {
        for (index, thing) in things.into_iter().enumerate() {
            write(self.put_if(index > 0, ", "), thing);
        }
        self
    }

    /// Writes `things` with commas between.
    #[inline]
    pub fn list(&mut self, things: impl IntoIterator<Item = impl Emit>) -> &mut Self {
        self.separated(things, |w, thing| thing.emit(w))
    }

    /// The value that `value` is written as.
    #[inline]
    pub fn original(&self, mut value: Value) -> Value {
        while let Some(&Spelling::Same(other)) = self.values.get(value) {
            value = other;
        }
        value
    }

    /// Notes that what is being written has no counterpart in LLVM IR.
    #[cold]
    pub fn fail(&mut self, message: impl Display) -> &mut Self {
        self.fault.get_or_insert_with(|| Diagnostic::new(message));
        self
    }

    pub fn has_failed(&self) -> bool {
        self.fault.is_some()
    }

    /// Reports the first fault since the last call, at `op`.
    #[inline]
    pub fn check(&mut self, op: Op) -> Result {
        self.fault.take().map_or(Ok(()), |fault| Err(fault.or_on(self.ir, op)))
    }

    /// The text that `write` gives, which must have no holes.
    pub fn capture(&mut self, write: impl FnOnce(&mut Self)) -> Vec<u8> {
        let start = self.piece.text.len();
        write(self);
        self.piece.text.split_off(start)
    }
}

/// Something that [`Writer::put`] can write.
pub(super) trait Emit {
    fn emit(self, w: &mut Writer);
}

/// A value after its type.
#[derive(Clone, Copy)]
pub(super) struct Typed(pub Value);
/// Bytes in quotes, with escapes.
pub(super) struct Quoted<'a>(pub &'a [u8]);
/// A name after its sigil, in quotes if it needs them.
pub(super) struct Name(pub &'static str, pub StringAttr);
/// `@name`.
pub(super) struct SymbolRef(pub StringAttr);

macro_rules! emit_with {
    ($($($rust:ty),* => |$this:pat_param, $w:ident| $body:expr;)*) => {$($(
        impl Emit for $rust {
            #[inline]
            fn emit(self, $w: &mut Writer) {
                let $this = self;
                $body;
            }
        }
    )*)*};
}

emit_with! {
    &[u8] => |bytes, w| w.piece.text.extend_from_slice(bytes);
    &str => |text, w| w.put(text.as_bytes());
    i32, i64, u32, u64, usize => |number, w| w.put(itoa::Buffer::new().format(number));
    std::fmt::Arguments<'_> => |text, w| w.piece.text.write_fmt(text).expect("writing to memory cannot fail");
    Hole => |hole, w| w.piece.holes.push((w.piece.text.len(), hole));
    Type => |ty, w| w.ty(ty);
    Typed => |Typed(value), w| w.put(value.ty(w.ir)).put(" ").put(value);
    Value => |value, w| match w.values.get(w.original(value)).cloned() {
        Some(Spelling::Number(number)) => w.put("%").put(number),
        Some(Spelling::Constant(constant)) => w.constant(&constant, value.ty(w.ir)),
        _ => w.fail("uses a value that has no counterpart in LLVM IR"),
    };
    Label => |label, w| match label {
        Label::Number(number) => w.put(number),
        Label::Tag(tag) => w.put("tag.").put(tag),
    };
    Block => |block, w| w.labels.get(block).copied().map(|label| w.put("%").put(label));
    StringAttr => |text, w| w.put(Quoted(text.bytes(w.ir)));
    SymbolRef => |SymbolRef(name), w| match w.shared.nameless.get(&name) {
        Some(&number) => w.put("@").put(number),
        None => w.put(Name("@", name)),
    };
}

impl Emit for Quoted<'_> {
    fn emit(self, w: &mut Writer) {
        const DIGITS: &[u8; 16] = b"0123456789ABCDEF";
        let text = &mut w.piece.text;
        text.push(b'"');
        for &byte in self.0 {
            match byte {
                b' '..=b'~' if byte != b'"' && byte != b'\\' => text.push(byte),
                _ => text.extend([b'\\', DIGITS[usize::from(byte >> 4)], DIGITS[usize::from(byte & 15)]]),
            }
        }
        text.push(b'"');
    }
}

impl Emit for Name {
    fn emit(self, w: &mut Writer) {
        let name = self.1.bytes(w.ir);
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-._".contains(byte);
        match name {
            _ if name.contains(&0) => w.fail("has a name with a NUL in it, which LLVM IR cannot hold"),
            [] => w.fail("has an empty name, which LLVM IR cannot hold"),
            [first, ..] if !first.is_ascii_digit() && name.iter().all(is_plain) => w.put(self.0).put(name),
            _ => w.put(self.0).put(Quoted(name)),
        };
    }
}

/// The properties of `op` that are not at their default, by name.
#[inline]
pub(super) fn stored(ir: &Ir, op: Op) -> impl Iterator<Item = (&'static str, Attribute)> {
    op.def(ir).properties.iter().zip(op.slots(ir)).filter_map(|(field, &slot)| Some((field.name, slot?)))
}
