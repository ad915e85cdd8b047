//! Joining the names of ops that another thread has read to those before them.

use weft_ir::prelude::*;

use super::Scopes;
use super::table::{Binding, Name};
use crate::reader::Reader;

/// How a stretch of ops is tied to the text around it.
pub(crate) struct StretchNames {
    /// What later ops may use.
    defined: Vec<Binding>,
    /// The names in its regions, which must differ from all that are in scope around it.
    nested: Vec<Name>,
    /// The first use of each value that it does not define, and its placeholder.
    awaited: Vec<(Unresolved, Value)>,
}

impl Scopes<'_> {
    pub fn start_stretch(&mut self) {
        self.values.forgotten = Some(Vec::new());
    }

    pub fn finish_stretch(self) -> StretchNames {
        let (defined, nested) = (self.values.table.bindings, self.values.forgotten.unwrap_or_default());
        StretchNames { defined, nested, awaited: self.values.forward.into_values().collect() }
    }
}

impl Reader<'_> {
    /// Takes over the ops in `ir` if reading them here would have given the same, and says whether it did.
    pub fn absorb(&mut self, ir: Ir, names: StretchNames) -> bool {
        let (file, known) = (self.text, &self.scopes.values);
        let import = |&(operand, placeholder): &(Unresolved, Value)| {
            let binding = known.table.find(Name::new(file, operand), file)?;
            let value =
                (operand.number < binding.count).then(|| self.member(binding.first, operand.number))?;
            (value.ty(&self.rw) == placeholder.ty(&ir)).then_some((placeholder, value))
        };
        let Some(imports) = names.awaited.iter().map(import).collect::<Option<Vec<_>>>() else {
            return false;
        };
        let (mark, table) = (self.scopes.mark(), &mut self.scopes.values.table);
        let fits = self.scopes.values.forward.is_empty()
            && (mark == 0 || names.nested.iter().all(|&name| table.find(name, file).is_none()))
            && names.defined.iter().all(|&binding| table.add(binding, file).is_ok());
        if !fits {
            table.truncate(mark);
            return false;
        }
        let absorbed = self.rw.absorb(ir, &imports);
        table.bindings[mark..].iter_mut().for_each(|binding| binding.first = absorbed.value(binding.first));
        true
    }
}
