//! What the names of values and blocks stand for.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;
use weft_ir::prelude::*;

use crate::lexer::ascii;
use crate::reader::Reader;

/// The names in scope.
#[derive(Default)]
pub(crate) struct Scopes<'a> {
    /// Those inside the nearest op that is isolated from above.
    values: ValueNames<'a>,
    /// Those outside it, outermost first.
    outer: Vec<ValueNames<'a>>,
    /// Emptied tables, kept for their room.
    spare: Vec<ValueNames<'a>>,
    /// The region being read, and its blocks.
    pub blocks: BlockNames<'a>,
}

#[derive(Default)]
pub(crate) struct BlockNames<'a> {
    pub region: Option<Region>,
    /// Where the text of the region starts.
    pub start: usize,
    /// Each block, and where it was first used if it has not been defined yet.
    pub labels: Map<&'a [u8], (Block, Option<usize>)>,
}

#[derive(Default)]
struct ValueNames<'a> {
    /// In the order of definition, so that those of the innermost region come last.
    bindings: Vec<Binding<'a>>,
    /// The position of each in `bindings`, and its hash.
    index: HashTable<(u32, u32)>,
    /// By name and result number: the placeholder, and where it was first used.
    forward: Map<(&'a [u8], u32), (Value, usize)>,
}

/// A name for an argument, or for `count` results in a row.
#[derive(Clone, Copy)]
struct Binding<'a> {
    name: Name<'a>,
    first: Value,
    count: u32,
}

/// A name that mostly compares with no look at its text, which may be far away.
#[derive(Clone, Copy)]
struct Name<'a> {
    text: &'a [u8],
    /// The last bytes: all of a short name, but for the `%`.
    tail: u64,
}

const TAIL: usize = size_of::<u64>();

impl<'a> Name<'a> {
    /// The name at `range` in `file`.
    #[inline]
    fn new(file: &'a [u8], range: Range<usize>) -> Self {
        let text = &file[range.clone()];
        let tail = match file[..range.end].last_chunk() {
            Some(&last) => u64::from_be_bytes(last),
            None => text.iter().fold(0, |tail, &byte| tail << 8 | u64::from(byte)),
        };
        Self { text, tail: tail & u64::MAX >> (8 * TAIL.saturating_sub(text.len().max(1))) }
    }

    #[inline]
    fn is_short(self) -> bool {
        self.text.len() <= TAIL + 1
    }

    #[inline]
    fn hash(self) -> u32 {
        let bits = if self.is_short() { self.tail } else { FxBuildHasher.hash_one(self.text) };
        ((bits ^ bits >> 29).wrapping_mul(SCATTER) >> 32) as u32
    }

    #[inline]
    fn is(self, other: Self) -> bool {
        self.tail == other.tail
            && self.text.len() == other.text.len()
            && (self.is_short() || self.text == other.text)
    }
}

const SCATTER: u64 = 0x9E37_79B9_7F4A_7C15;

#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(SCATTER)
}

impl<'a> ValueNames<'a> {
    #[inline]
    fn find(&self, name: Name) -> Option<&Binding<'a>> {
        let entry =
            self.index.find(spread(name.hash()), |entry| self.bindings[entry.0 as usize].name.is(name))?;
        Some(&self.bindings[entry.0 as usize])
    }

    /// Adds `binding`, or returns the one that has its name.
    #[inline]
    fn add(&mut self, binding: Binding<'a>) -> Option<&Binding<'a>> {
        let hash = binding.name.hash();
        let is_same =
            |entry: &(u32, u32)| entry.1 == hash && self.bindings[entry.0 as usize].name.is(binding.name);
        match self.index.entry(spread(hash), is_same, |entry| spread(entry.1)) {
            Entry::Occupied(earlier) => return Some(&self.bindings[earlier.get().0 as usize]),
            Entry::Vacant(free) => free.insert((self.bindings.len() as u32, hash)),
        };
        self.bindings.push(binding);
        None
    }
}

impl Scopes<'_> {
    /// Marks the start of a region, for [`forget_since`](Self::forget_since).
    pub fn mark(&self) -> usize {
        self.values.bindings.len()
    }

    pub fn forget_since(&mut self, mark: usize) {
        let ValueNames { bindings, index, .. } = &mut self.values;
        for (position, binding) in (mark as u32..).zip(bindings.drain(mark..)) {
            if let Ok(entry) = index.find_entry(spread(binding.name.hash()), |other| other.0 == position) {
                entry.remove();
            }
        }
    }

    pub fn enter_isolated(&mut self) {
        let fresh = self.spare.pop().unwrap_or_default();
        self.outer.push(std::mem::replace(&mut self.values, fresh));
    }

    pub fn leave_isolated(&mut self) {
        /// Clearing takes time by a table's room, so a large one is not kept for small functions.
        const KEPT: usize = 4096;
        let mut left = std::mem::replace(&mut self.values, self.outer.pop().unwrap_or_default());
        if left.index.capacity() < KEPT {
            left.bindings.clear();
            left.index.clear();
            left.forward = Map::default();
            self.spare.push(left);
        }
    }
}

impl<'a> Reader<'a> {
    #[inline]
    fn name_of(&self, value: Unresolved) -> Name<'a> {
        Name::new(self.text, value.offset.0..value.offset.0 + value.length as usize)
    }

    /// Reads `%name`, where it is being defined.
    #[inline]
    pub fn read_value_name(&mut self) -> Result<Unresolved> {
        let offset = Offset(self.token.start);
        Ok(Unresolved { offset, length: self.take(TokenKind::Value, "SSA operand")?.len() as u32, number: 0 })
    }

    #[inline]
    pub fn read_operand(&mut self) -> Result<Unresolved> {
        let mut operand = self.read_value_name()?;
        if self.token.kind == TokenKind::Hash {
            let number = ascii(&self.spelled()[1..]).parse();
            operand.number = number.map_err(|_| self.error("invalid SSA value result number"))?;
            self.bump();
        }
        Ok(operand)
    }

    #[inline]
    fn member(&self, first: Value, number: u32) -> Value {
        match Some(first).filter(|_| number > 0).and_then(|first| first.defining_op(&self.rw)) {
            Some(op) => op.result_at(&self.rw, first.index(&self.rw) + number as usize),
            None => first,
        }
    }

    /// The value that `operand` names, or a placeholder for it.
    pub fn use_value(&mut self, operand: Unresolved, ty: Type) -> Result<Value> {
        let (name, offset) = (self.name_of(operand), operand.offset.0);
        let value = match self.scopes.values.find(name) {
            Some(binding) if operand.number < binding.count => self.member(binding.first, operand.number),
            Some(_) => return Err(self.error_at(offset, "reference to invalid result number")),
            None => self.forward_use(operand, ty),
        };
        if value.ty(&self.rw) == ty { Ok(value) } else { Err(self.type_mismatch(operand, value, ty)) }
    }

    #[inline(never)]
    fn forward_use(&mut self, operand: Unresolved, ty: Type) -> Value {
        let key = (self.name_of(operand).text, operand.number);
        self.scopes.values.forward.entry(key).or_insert_with(|| (self.rw.placeholder(ty), operand.offset.0)).0
    }

    #[cold]
    fn type_mismatch(&self, operand: Unresolved, value: Value, ty: Type) -> Diagnostic {
        let (cx, name) = (self.cx, self.name_of(operand));
        let message = format!(
            "use of value '{}' expects different type than prior uses: '{}' vs '{}'",
            ascii(name.text),
            ty.display(cx),
            value.ty(&self.rw).display(cx)
        );
        let names = &self.scopes.values;
        let earlier = match names.find(name) {
            Some(binding) => self.offset_of(binding.name.text),
            None => names.forward[&(name.text, operand.number)].1,
        };
        self.error_at(operand.offset.0, message).note_at(cx, self.location_of(earlier), "prior use here")
    }

    /// Where `part`, which is a piece of the text, starts.
    fn offset_of(&self, part: &[u8]) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// Gives a name to `first` and, if it is a result, to the `count - 1` after it.
    pub fn define_values(&mut self, definition: Unresolved, first: Value, count: u32) -> Result {
        let (name, offset) = (self.name_of(definition), definition.offset.0);
        if let Some(earlier) =
            self.scopes.values.add(Binding { name, first, count }).map(|earlier| earlier.name)
        {
            let error =
                self.error_at(offset, format_args!("redefinition of SSA value '{}'", ascii(name.text)));
            let earlier = self.location_of(self.offset_of(earlier.text));
            return Err(error.note_at(self.cx, earlier, "previously defined here"));
        }
        if self.options.keep_names {
            self.rw.set_value_name(first, StringAttr::get_bytes(self.cx, &name.text[1..]));
        }
        if self.scopes.values.forward.is_empty() {
            return Ok(());
        }
        (0..count)
            .try_for_each(|number| self.settle_forward_use(definition, number, self.member(first, number)))
    }

    fn settle_forward_use(&mut self, definition: Unresolved, number: u32, value: Value) -> Result {
        let name = self.name_of(definition).text;
        let Some((placeholder, used_at)) = self.scopes.values.forward.remove(&(name, number)) else {
            return Ok(());
        };
        let (cx, defined, used) = (self.cx, value.ty(&self.rw), placeholder.ty(&self.rw));
        if defined != used {
            let message = format!(
                "definition of SSA value '{}#{number}' has type '{}'",
                ascii(name),
                defined.display(cx)
            );
            let note = format!("previously used here with type '{}'", used.display(cx));
            return Err(self.error_at(definition.offset.0, message).note_at(
                cx,
                self.location_of(used_at),
                note,
            ));
        }
        // The op that made such a use may still be being read, and so may hold the placeholder.
        if used_at < self.scopes.blocks.start {
            let error = self.error_at(
                used_at,
                format_args!("'{}' is used outside the region that defines it", ascii(name)),
            );
            return Err(error.note_at(cx, self.location_of(definition.offset.0), "defined here"));
        }
        self.rw.resolve_placeholder(placeholder, value);
        Ok(())
    }

    /// Checks, at the end of a region that is isolated from above, that every value it uses is defined.
    pub fn check_values_defined(&self) -> Result {
        let first = self.scopes.values.forward.iter().min_by_key(|(_, (_, offset))| offset);
        let Some((&(name, _), &(_, offset))) = first else { return Ok(()) };
        let find = |names: &ValueNames<'a>| names.find(Name::new(name, 0..name.len())).copied();
        if find(&self.scopes.values).is_some() {
            return Err(self.error_at(offset, "reference to invalid result number"));
        } else if self.scopes.outer.iter().any(|names| find(names).is_some()) {
            let message = format!("using value defined outside the region: '{}'", ascii(name));
            let isolated = self.location_of(self.open_op.start);
            let error = self.error_at(offset, message);
            return Err(error.note_at(self.cx, isolated, "required by region isolation constraints"));
        }
        Err(self.error_at(offset, format_args!("use of undeclared SSA value name '{}'", ascii(name))))
    }
}
