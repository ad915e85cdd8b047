//! Regions, blocks and successors.

use weft_ir::prelude::*;

use crate::lexer::ascii;
use crate::names::BlockNames;
use crate::reader::Reader;

impl Reader<'_> {
    /// Adds a region with no blocks to the op being read.
    pub fn new_region(&mut self) -> Region {
        let region = self.rw.detached_region(self.open_op.def, self.open_op.first_region);
        self.open_op.first_region.get_or_insert(region);
        region
    }

    pub fn read_region(&mut self, arguments: &[Argument]) -> Result<Region> {
        self.expect("{", "to begin a region")?;
        let region = self.new_region();
        if arguments.is_empty() && self.accept("}") {
            return Ok(region);
        }
        let (outer_point, mark) = (self.rw.point(), self.scopes.mark());
        let is_isolated = self.open_op.def.has::<IsolatedFromAbove>();
        if is_isolated {
            self.scopes.enter_isolated();
        }
        let blocks = BlockNames { region: Some(region), start: self.token.start, labels: Map::default() };
        let outer_blocks = std::mem::replace(&mut self.scopes.blocks, blocks);
        let mut result = self.nested(|reader| reader.blocks(region, arguments));
        if is_isolated {
            result = result.and_then(|()| self.check_values_defined());
            self.scopes.leave_isolated();
        } else {
            self.scopes.forget_since(mark);
        }
        self.scopes.blocks = outer_blocks;
        self.rw.at(outer_point);
        result.map(|()| region)
    }

    fn blocks(&mut self, region: Region, arguments: &[Argument]) -> Result {
        if self.token.kind != TokenKind::Block {
            let entry = self.rw.append_block(region, &[]);
            self.rw.at(Point::End(entry));
            arguments.iter().try_for_each(|argument| self.add_argument(entry, argument))?;
        } else if !arguments.is_empty() {
            return Err(self.error("invalid block name in region with named arguments"));
        }
        while !self.accept("}") {
            if self.token.kind == TokenKind::Block { self.block_label(region) } else { self.read_ops() }?;
        }
        self.check_blocks_defined()
    }

    pub fn check_blocks_defined(&self) -> Result {
        match self.scopes.blocks.labels.values().filter_map(|label| label.1).min() {
            Some(offset) => Err(self.error_at(offset, "reference to an undefined block")),
            None => Ok(()),
        }
    }

    /// Reads `^name(arguments):`, and goes on building in that block.
    fn block_label(&mut self, region: Region) -> Result {
        let (start, name) = (self.token.start, self.bump());
        let block = match self.scopes.blocks.labels.get_mut(name) {
            Some((block, first_use @ Some(_))) => {
                *first_use = None;
                self.rw.move_block(*block, region, None);
                *block
            }
            Some(_) => {
                return Err(self.error_at(start, format_args!("redefinition of block '{}'", ascii(name))));
            }
            None => {
                let block = self.rw.append_block(region, &[]);
                self.scopes.blocks.labels.insert(name, (block, None));
                block
            }
        };
        if self.options.keep_names {
            self.rw.set_block_name(block, StringAttr::get_bytes(self.cx, &name[1..]));
        }
        self.rw.at(Point::End(block));
        if self.accept("(") {
            self.list_until(")", |reader| {
                let name = reader.read_value_name()?;
                reader.expect(":", "and type for SSA operand")?;
                let argument =
                    Argument { name, ty: reader.read_type()?, location: reader.trailing_location()? };
                reader.add_argument(block, &argument)
            })?;
        }
        self.expect(":", "after block name")
    }

    fn add_argument(&mut self, block: Block, argument: &Argument) -> Result {
        let Unresolved { offset, number, .. } = argument.name;
        if number != 0 {
            return Err(self.error_at(offset.0, "result number not allowed in argument list"));
        }
        let location = argument.location.unwrap_or_else(|| self.location_of(offset.0));
        let value = self.rw.with_location(location).add_argument(block, argument.ty);
        self.define_values(argument.name, value, 1)
    }

    pub fn read_successor(&mut self) -> Result<Block> {
        let (start, name) = (self.token.start, self.take(TokenKind::Block, "block name")?);
        let Some(region) = self.scopes.blocks.region else {
            return Err(self.error_at(start, "a block cannot be named outside a region"));
        };
        let label = self.scopes.blocks.labels.entry(name);
        Ok(label.or_insert_with(|| (self.rw.append_block(region, &[]), Some(start))).0)
    }
}
