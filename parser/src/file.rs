//! The top level of a file: ops, alias definitions and the resource section.

use std::sync::Arc;

use weft_ir::declare::Entity;
use weft_ir::prelude::*;

use crate::ReadOptions;
use crate::lexer::ascii;
use crate::reader::Reader;

impl Reader<'_> {
    /// Reads the whole text, and returns its top-level op.
    pub fn file(mut self) -> Result<Op> {
        let place = Location::file(self.cx, self.source.name(), 0, 0);
        let module = Module::create(self.rw.with_location(place));
        self.scopes.blocks.region = Some(module.body_region(&self.rw));
        let (outcome, start) = (self.top_level(module), self.location_of(0));
        let top = top_op(&mut self.rw, module, outcome, self.options, start)?;
        self.file_resources.into_iter().for_each(|resource| self.rw.add_file_resource(resource));
        Ok(top)
    }

    fn top_level(&mut self, module: Module) -> Result {
        loop {
            match self.token.kind {
                TokenKind::End => break,
                TokenKind::Hash | TokenKind::Bang => self.alias_definition()?,
                _ if self.at("{-#") => self.resource_section()?,
                _ => self.read_ops()?,
            }
        }
        self.check_values_defined()?;
        self.check_blocks_defined()?;
        self.settle_locations(module.into())
    }

    /// Reads `#name = attribute` or `!name = type`.
    fn alias_definition(&mut self) -> Result {
        let (name, is_type) = (self.spelled(), self.token.kind == TokenKind::Bang);
        let noun = if is_type { "type" } else { "attribute" };
        if self.aliases.contains_key(name) {
            return Err(self.error(format_args!("redefinition of {noun} alias id '{}'", ascii(&name[1..]))));
        } else if name.contains(&b'.') {
            return Err(
                self.error(format_args!("{noun} names with a '.' are reserved for dialect-defined names"))
            );
        }
        self.bump();
        self.expect("=", "in alias definition")?;
        let entity = if is_type {
            Entity::Type(self.read_type()?)
        } else {
            Entity::Attribute(self.read_attribute(None)?)
        };
        Arc::make_mut(&mut self.aliases).insert(name, entity);
        // The text of an unknown dialect may mean more now.
        self.remembered = Map::default();
        Ok(())
    }
}

/// The op that stands for a file whose ops were read into `module`, with this `outcome`. Nothing else is left.
pub(crate) fn top_op(
    rw: &mut Rewriter,
    module: Module,
    outcome: Result,
    options: &ReadOptions,
    start: Location,
) -> Result<Op> {
    rw.at(Point::End(rw.root()));
    let top = match outcome.and_then(|()| sole_op(rw, module, options, start)) {
        Ok(None) => return Ok(module.into()),
        Ok(Some(op)) => Ok(rw.relocate_op(op, &mut Mapping::default())),
        Err(error) => Err(error),
    };
    rw.erase_op(module);
    top
}

/// The op that stands for the file by itself, with no `module` around it.
fn sole_op(ir: &Ir, module: Module, options: &ReadOptions, start: Location) -> Result<Option<Op>> {
    let body = module.body(ir);
    let sole = body.first_op(ir).filter(|op| op.next(ir).is_none());
    if !options.no_implicit_module {
        return Ok(sole.filter(|op| op.is::<Module>(ir)));
    } else if sole.is_some() {
        return Ok(sole);
    }
    let count = body.ops(ir).count();
    let place = body.ops(ir).nth(1).map_or(start, |second| second.location(ir));
    let message = format!("source must contain a single top-level operation, found: {count}");
    Err(Diagnostic::error(ir, place, message))
}
