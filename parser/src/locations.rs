//! Locations.

use weft_ir::LocationKind;
use weft_ir::declare::Entity;
use weft_ir::prelude::*;

use crate::lexer::{Token, ascii};
use crate::reader::Reader;

impl Reader<'_> {
    /// Reads the `loc(...)` of an op or argument, if it is next. It may name an alias that is defined later.
    #[inline]
    pub fn trailing_location(&mut self) -> Result<Option<Location>> {
        if self.accept("loc") { self.deferrable_location().map(Some) } else { Ok(None) }
    }

    fn deferrable_location(&mut self) -> Result<Location> {
        self.expect("(", "in location")?;
        let name = self.spelled();
        let is_later_alias =
            self.token.kind == TokenKind::Hash && !name.contains(&b'.') && !self.aliases.contains_key(name);
        let location = if is_later_alias {
            let stand_in = self.location_of(self.token.start);
            self.pending_locations.push((stand_in, self.token));
            self.bump();
            stand_in
        } else {
            self.read_location()?
        };
        self.expect(")", "in location").map(|()| location)
    }

    /// Puts the aliased locations in place of their stand-ins, in all that is inside `top`.
    pub fn settle_locations(&mut self, top: Op) -> Result {
        if self.pending_locations.is_empty() {
            return Ok(());
        }
        let settled =
            self.pending_locations.iter().map(|&(stand_in, alias)| Ok((stand_in, self.aliased(alias)?)));
        let settled: Map<Location, Location> = settled.collect::<Result<_>>()?;
        let rw = &mut self.rw;
        for op in top.walk(rw).collect::<Vec<_>>() {
            if let Some(&location) = settled.get(&op.location(rw)) {
                rw.set_location(op, location);
            }
            let blocks = op.regions(rw).flat_map(|region| region.blocks(rw));
            for argument in blocks.flat_map(|block| block.arguments(rw)).collect::<Values>() {
                if let Some(&location) = settled.get(&argument.location(rw)) {
                    rw.set_argument_location(argument, location);
                }
            }
        }
        Ok(())
    }

    fn aliased(&self, alias: Token) -> Result<Location> {
        let name = &self.text[alias.start..alias.end];
        match self.aliases.get(name) {
            Some(&Entity::Attribute(attribute)) => self.as_location(attribute, alias.start),
            _ => Err(self
                .error_at(alias.start, format_args!("location alias '{}' was never defined", ascii(name)))),
        }
    }

    fn as_location(&self, attribute: Attribute, start: usize) -> Result<Location> {
        Location::from_attribute(self.cx, attribute).ok_or_else(|| {
            self.error_at(
                start,
                format_args!("expected location, but found '{}'", attribute.display(self.cx)),
            )
        })
    }

    /// Reads what is inside `loc(...)`.
    pub fn read_location(&mut self) -> Result<Location> {
        let Token { kind, start, .. } = self.token;
        self.nested(|reader| match kind {
            TokenKind::Hash => {
                reader.read_attribute(None).and_then(|attribute| reader.as_location(attribute, start))
            }
            TokenKind::String => reader.file_or_name_location(),
            _ if reader.accept("unknown") => Ok(Location::UNKNOWN),
            _ if reader.accept("callsite") => reader.call_site_location(),
            _ if reader.accept("fused") => reader.fused_location(),
            _ => Err(reader.missing("location instance")),
        })
    }

    fn file_or_name_location(&mut self) -> Result<Location> {
        let name = self.string()?;
        if !self.accept(":") {
            let mut child = Location::UNKNOWN;
            if self.accept("(") {
                child = self.read_location()?;
                self.expect(")", "after child location of NameLoc")?;
            }
            return Ok(Location::get(self.cx, LocationKind::Name(name, child)));
        }
        let line = self.read_small("integer line number in FileLineColRange")?;
        let column = |reader: &mut Self| reader.read_small("integer column number in FileLineColRange");
        let has_column = self.accept(":");
        let start = (line, if has_column { column(self)? } else { 0 });
        let mut end = start;
        if has_column && self.accept("to") {
            if !self.at(":") {
                end.0 = self.read_small("either integer or ':' after 'to' in FileLineColRange")?;
            }
            self.expect(":", "before the last column")?;
            end.1 = column(self)?;
        }
        Ok(Location::get(self.cx, LocationKind::File { name, start, end }))
    }

    fn call_site_location(&mut self) -> Result<Location> {
        self.expect("(", "in callsite location")?;
        let callee = self.read_location()?;
        self.expect("at", "in callsite location")?;
        let caller = self.read_location()?;
        self.expect(")", "in callsite location")?;
        Ok(Location::get(self.cx, LocationKind::CallSite(callee, caller)))
    }

    fn fused_location(&mut self) -> Result<Location> {
        let (mut metadata, mut parts) = (None, Vec::new());
        if self.accept("<") {
            metadata = Some(self.read_attribute(None)?);
            self.expect(">", "after fused location metadata")?;
        }
        self.expect("[", "in fused location")?;
        self.list_until("]", |reader| reader.read_location().map(|part| parts.push(part)))?;
        Ok(Location::fused(self.cx, parts, metadata))
    }
}
