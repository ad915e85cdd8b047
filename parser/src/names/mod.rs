//! What the names of values and blocks stand for.

mod stretch;
mod table;

pub(crate) use stretch::StretchNames;
use weft_ir::prelude::*;

use self::table::{Binding, Name, Table};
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
    spare: Vec<Table>,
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
    table: Table,
    /// By name and result number: the first use, and the placeholder.
    forward: Map<(&'a [u8], u32), (Unresolved, Value)>,
    /// The names that have gone out of scope, if they are wanted.
    forgotten: Option<Vec<Name>>,
}

impl Scopes<'_> {
    /// Marks the start of a region, for [`forget_since`](Self::forget_since).
    pub fn mark(&self) -> usize {
        self.values.table.bindings.len()
    }

    pub fn forget_since(&mut self, mark: usize) {
        let ValueNames { table, forgotten, .. } = &mut self.values;
        if let Some(forgotten) = forgotten {
            forgotten.extend(table.bindings[mark..].iter().map(|binding| binding.name));
        }
        table.truncate(mark);
    }

    pub fn enter_isolated(&mut self) {
        let fresh = ValueNames { table: self.spare.pop().unwrap_or_default(), ..ValueNames::default() };
        self.outer.push(std::mem::replace(&mut self.values, fresh));
    }

    pub fn leave_isolated(&mut self) {
        /// A table with more names than this is slow for small functions.
        const KEPT: usize = 2048;
        let mut left = std::mem::replace(&mut self.values, self.outer.pop().unwrap_or_default()).table;
        if left.bindings.capacity() <= KEPT {
            left.truncate(0);
            self.spare.push(left);
        }
    }
}

impl<'a> Reader<'a> {
    #[inline]
    fn spelling_of(&self, value: Unresolved) -> &'a [u8] {
        &self.text[value.offset.0..][..value.length as usize]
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
        let value = match self.scopes.values.table.find(Name::new(self.text, operand), self.text) {
            Some(binding) if operand.number < binding.count => self.member(binding.first, operand.number),
            Some(_) => return Err(self.error_at(operand.offset.0, "reference to invalid result number")),
            None => self.forward_use(operand, ty),
        };
        if value.ty(&self.rw) == ty { Ok(value) } else { Err(self.type_mismatch(operand, value, ty)) }
    }

    #[inline(never)]
    fn forward_use(&mut self, operand: Unresolved, ty: Type) -> Value {
        let key = (self.spelling_of(operand), operand.number);
        self.scopes.values.forward.entry(key).or_insert_with(|| (operand, self.rw.placeholder(ty))).1
    }

    #[cold]
    fn type_mismatch(&self, operand: Unresolved, value: Value, ty: Type) -> Diagnostic {
        let (cx, name) = (self.cx, self.spelling_of(operand));
        let message = format!(
            "use of value '{}' expects different type than prior uses: '{}' vs '{}'",
            ascii(name),
            ty.display(cx),
            value.ty(&self.rw).display(cx)
        );
        let names = &self.scopes.values;
        let earlier = match names.table.find(Name::new(self.text, operand), self.text) {
            Some(binding) => binding.name.offset,
            None => names.forward[&(name, operand.number)].0.offset.0,
        };
        self.error_at(operand.offset.0, message).note_at(cx, self.location_of(earlier), "prior use here")
    }

    /// Gives a name to `first` and, if it is a result, to the `count - 1` after it.
    pub fn define_values(&mut self, definition: Unresolved, first: Value, count: u32) -> Result {
        let (file, name) = (self.text, Name::new(self.text, definition));
        if let Err(earlier) = self.scopes.values.table.add(Binding { name, first, count }, file) {
            let message = format!("redefinition of SSA value '{}'", ascii(name.text(file)));
            let earlier = self.location_of(earlier.offset);
            return Err(self.error_at(name.offset, message).note_at(
                self.cx,
                earlier,
                "previously defined here",
            ));
        }
        if self.options.keep_names {
            self.rw.set_value_name(first, StringAttr::get_bytes(self.cx, &name.text(file)[1..]));
        }
        if self.scopes.values.forward.is_empty() {
            return Ok(());
        }
        (0..count)
            .try_for_each(|number| self.settle_forward_use(definition, number, self.member(first, number)))
    }

    fn settle_forward_use(&mut self, definition: Unresolved, number: u32, value: Value) -> Result {
        let name = self.spelling_of(definition);
        let Some((Unresolved { offset: Offset(used_at), .. }, placeholder)) =
            self.scopes.values.forward.remove(&(name, number))
        else {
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
        let Some(&(first, _)) = self.scopes.values.forward.values().min_by_key(|awaited| awaited.0.offset.0)
        else {
            return Ok(());
        };
        let (name, offset) = (self.spelling_of(first), first.offset.0);
        let has = |names: &ValueNames| names.table.find(Name::new(self.text, first), self.text).is_some();
        if has(&self.scopes.values) {
            return Err(self.error_at(offset, "reference to invalid result number"));
        } else if self.scopes.outer.iter().any(has) {
            let message = format!("using value defined outside the region: '{}'", ascii(name));
            let isolated = self.location_of(self.open_op.start);
            let error = self.error_at(offset, message);
            return Err(error.note_at(self.cx, isolated, "required by region isolation constraints"));
        }
        Err(self.error_at(offset, format_args!("use of undeclared SSA value name '{}'", ascii(name))))
    }
}
