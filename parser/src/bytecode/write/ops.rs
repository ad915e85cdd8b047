//! Ops, regions and blocks.

use smallvec::SmallVec;
use weft_ir::DenseMap;
use weft_ir::declare::{OpDef, Param, Wire};
use weft_ir::prelude::*;

use super::Emit;
use super::tables::{Pool, Tables};
use crate::bytecode::{encodings, part, section, segment_slots};

/// A kind of op in the file.
pub(super) struct OpName {
    pub dialect: usize,
    /// The string that follows the dialect's name.
    pub name: usize,
    /// How its properties are written, if they are written as its declaration says.
    pub layout: Option<Vec<(usize, Wire)>>,
    /// The slots of the last op of this kind, and the entry that its properties have.
    latest: Option<(SmallVec<[Option<Attribute>; 4]>, usize)>,
}

/// The numbers of what is inside one op that is isolated from above.
#[derive(Default)]
struct Numbers {
    values: DenseMap<Value, u32>,
    blocks: DenseMap<Block, u32>,
    /// In the order of writing.
    ops: DenseMap<Op, u32>,
    op_count: u32,
    /// How many values each region defines.
    regions: DenseMap<Region, u32>,
}

impl Numbers {
    fn clear(&mut self) {
        self.values.clear();
        self.blocks.clear();
        self.ops.clear();
        self.regions.clear();
        self.op_count = 0;
    }

    /// A region's values follow those of the regions around it.
    fn assign(&mut self, ir: &Ir, region: Region, first: u32) {
        let mut next = first;
        let mut number = |value| next += u32::from(self.values.insert(value, next).is_none());
        for (block, position) in region.blocks(ir).zip(0..) {
            self.blocks.insert(block, position);
            block.arguments(ir).for_each(&mut number);
            block.ops(ir).for_each(|op| op.results(ir).for_each(&mut number));
        }
        self.regions.insert(region, next - first);
        for op in region.ops(ir) {
            self.ops.insert(op, self.op_count);
            self.op_count += 1;
            if !op.is_isolated(ir) {
                op.regions(ir).for_each(|inner| weft_ir::with_stack(|| self.assign(ir, inner, next)));
            }
        }
    }
}

pub(super) struct OpWriter<'a> {
    ir: &'a Ir,
    pub tables: Tables<'a>,
    pub names: Vec<OpName>,
    pub properties: Pool,
    /// By the declaration, and the name of an unregistered op.
    name_positions: Map<(&'static OpDef, Option<Attribute>), usize>,
    numbers: Numbers,
    /// The tables and the buffer of the last function, kept for their room.
    spare: (Numbers, Vec<u8>),
}

impl<'a> OpWriter<'a> {
    pub fn new(ir: &'a Ir) -> Self {
        let (names, properties, name_positions, numbers, spare) = Default::default();
        Self { ir, tables: Tables::new(ir), names, properties, name_positions, numbers, spare }
    }

    /// Writes `op` as the only one of a block with no arguments.
    pub fn top_level(&mut self, op: Op, out: &mut Vec<u8>) -> Result {
        if op.results(self.ir).len() > 0 {
            return Err(op.error(self.ir, "has results, so it cannot be the top op of a bytecode file"));
        }
        out.flagged(1, false);
        self.op(op, true, out)
    }

    fn op(&mut self, op: Op, is_top: bool, out: &mut Vec<u8>) -> Result {
        let (ir, kind) = (self.ir, self.kind(op));
        out.index(kind);
        let place = out.len();
        out.push(0);
        out.index(self.tables.op_location(op.location(ir)));
        let mut parts = 0;
        let mut has = |part: u8, is_present: bool| {
            parts |= if is_present { part } else { 0 };
            is_present
        };
        let (attributes, properties) = self.attached(op, kind)?;
        for (part, index) in [(part::ATTRIBUTES, attributes), (part::PROPERTIES, properties)] {
            has(part, index.map(|index| out.index(index)).is_some());
        }
        let (results, operands, successors) = (op.result_types(ir), op.operands(ir), op.successors(ir));
        if has(part::RESULTS, results.len() > 0) {
            out.list(results, |out, ty| out.index(self.tables.ty(ty)));
        }
        let mut is_closed = true;
        let mut write = |out: &mut Vec<u8>, number: Option<&u32>| {
            is_closed &= number.map(|&number| out.number(number.into())).is_some()
        };
        if has(part::OPERANDS, operands.len() > 0) {
            out.list(operands, |out, value| write(out, self.numbers.values.get(value)));
        }
        if has(part::SUCCESSORS, successors.len() > 0) {
            out.list(successors, |out, block| write(out, self.numbers.blocks.get(block)));
        }
        if !is_closed {
            return Err(op.error(ir, "uses a value or block from outside the op that is being written"));
        }
        has(part::USE_ORDERS, self.use_orders(op.results(ir), out));
        let has_regions = has(part::REGIONS, op.regions(ir).len() > 0);
        out[place] = parts;
        if has_regions {
            weft_ir::with_stack(|| self.regions(op, is_top || op.is_isolated(ir), out))
        } else {
            Ok(())
        }
    }

    /// The position of the name of `op`.
    #[inline]
    fn kind(&mut self, op: Op) -> usize {
        let (ir, def) = (self.ir, op.def(self.ir));
        let stored = if def.is_registered() { None } else { op.slots(ir)[OpDef::UNREGISTERED_NAME] };
        *self.name_positions.entry((def, stored)).or_insert_with(|| {
            let full = stored
                .and_then(|name| name.cast::<StringAttr>(ir))
                .map_or(def.name.as_bytes(), |name| name.bytes(ir));
            let dot = full[..full.len().saturating_sub(1)].iter().position(|&byte| byte == b'.');
            let (dialect, name) = dot.map_or((full, &[][..]), |dot| (&full[..dot], &full[dot + 1..]));
            let encodings = encodings(ir, def.dialect());
            let layout = (def.is_registered() && !encodings.properties_as_attributes).then(|| {
                let is_segments = |slot| segment_slots(def).any(|(packed, _)| packed == slot);
                encodings.layout(def).into_iter().filter(|&(slot, _)| !is_segments(slot)).collect()
            });
            let (dialect, name) = (self.tables.dialects.add(dialect), self.tables.strings.add(name));
            self.names.push(OpName { dialect, name, layout, latest: None });
            self.names.len() - 1
        })
    }

    /// The positions of the op's attributes and of its properties, where it has any.
    fn attached(&mut self, op: Op, kind: usize) -> Result<(Option<usize>, Option<usize>)> {
        let (ir, slots) = (self.ir, op.slots(self.ir));
        let (mut attributes, mut entry) = (op.discardable_dictionary(ir), Vec::new());
        let OpName { layout, latest, .. } = &mut self.names[kind];
        let properties = match (layout, &*latest) {
            _ if slots.is_empty() => None,
            (Some(_), Some((same, known))) if **same == *slots => Some(*known),
            (Some(layout), _) => {
                let invalid = || op.error(ir, "has invalid properties, so it cannot be written as bytecode");
                write_properties(&mut self.tables, op.def(ir), layout, slots, &mut entry)
                    .ok_or_else(invalid)?;
                Some(latest.insert((slots.into(), self.properties.add(&entry))).1)
            }
            (None, _) if op.is_registered(ir) => {
                let properties = op.properties(ir).map(|(name, value)| (StringAttr::get(ir, name), value));
                attributes = Some(DictionaryAttr::get(
                    ir,
                    properties.chain(op.discardable_attributes(ir).iter().copied()),
                ));
                None
            }
            (None, _) => op.unregistered_properties(ir).map(|all| {
                entry.index(self.tables.attribute(all));
                self.properties.add(&entry)
            }),
        };
        Ok((attributes.map(|all| self.tables.attribute(all)), properties))
    }

    fn regions(&mut self, op: Op, restarts_numbers: bool, out: &mut Vec<u8>) -> Result {
        let ir = self.ir;
        out.flagged(op.regions(ir).len(), restarts_numbers);
        if !restarts_numbers {
            return op.regions(ir).try_for_each(|region| self.region(region, out));
        }
        let (mut numbers, mut section) = std::mem::take(&mut self.spare);
        numbers.clear();
        section.clear();
        let outer = std::mem::replace(&mut self.numbers, numbers);
        op.regions(ir).for_each(|region| self.numbers.assign(ir, region, 0));
        op.regions(ir).try_for_each(|region| self.region(region, &mut section))?;
        out.section(section::OPS, &section, 1);
        self.spare = (std::mem::replace(&mut self.numbers, outer), section);
        self.tables.end_function();
        Ok(())
    }

    fn region(&mut self, region: Region, out: &mut Vec<u8>) -> Result {
        let ir = self.ir;
        out.index(region.blocks(ir).count());
        if !region.is_empty(ir) {
            out.number(self.numbers.regions.get(region).map_or(0, |&count| count.into()));
        }
        for block in region.blocks(ir) {
            let arguments = block.arguments(ir);
            out.flagged(block.ops(ir).count(), arguments.len() > 0);
            if arguments.len() > 0 {
                out.list(arguments.clone(), |out, argument| {
                    let location =
                        Some(argument.location(ir)).filter(|&location| location != Location::UNKNOWN);
                    out.flagged(self.tables.ty(argument.ty(ir)), location.is_some());
                    location.into_iter().for_each(|location| out.index(self.tables.op_location(location)));
                });
                let place = out.len();
                out.push(0);
                out[place] = if self.use_orders(arguments, out) { part::USE_ORDERS } else { 0 };
            }
            block.ops(ir).try_for_each(|op| self.op(op, false, out))?;
        }
        Ok(())
    }

    /// Writes the order of the uses of those of `values` that reading would not give by itself, and
    /// says whether there are any.
    #[inline]
    fn use_orders(&self, values: impl ExactSizeIterator<Item = Value> + Clone, out: &mut Vec<u8>) -> bool {
        let ranks = |value: Value| {
            value.uses(self.ir).map(|Use { op, index }| std::cmp::Reverse((self.numbers.ops.get(op), index)))
        };
        let are_several = values.len() > 1;
        let is_unusual = |value: Value| value.uses(self.ir).nth(1).is_some() && !ranks(value).is_sorted();
        if !values.clone().any(is_unusual) {
            return false;
        }
        let unusual: SmallVec<[_; 1]> = values.enumerate().filter(|&(_, value)| is_unusual(value)).collect();
        if are_several {
            out.index(unusual.len());
        }
        for &(position, value) in &unusual {
            let mut places: SmallVec<[_; 8]> = ranks(value).zip(0..).collect();
            places.sort_unstable();
            if are_several {
                out.index(position);
            }
            out.flagged(places.len(), false);
            places.into_iter().for_each(|(_, place)| out.index(place));
        }
        true
    }
}

fn write_properties(
    tables: &mut Tables,
    def: &OpDef,
    layout: &[(usize, Wire)],
    slots: &[Option<Attribute>],
    out: &mut Vec<u8>,
) -> Option<()> {
    let cx = tables.cx;
    for &(slot, wire) in layout {
        let value = def.properties[slot].or_default(cx, slots[slot]);
        tables.write_parameter(wire, &value.map_or(Param::Absent, Param::Attribute), out)?;
    }
    for (slot, _) in segment_slots(def) {
        let sizes = slots[slot]?.cast::<DenseI32ArrayAttr>(cx)?.elements(cx);
        out.flagged(sizes.len(), false);
        sizes.iter().for_each(|&size| out.number(size as u64));
    }
    Some(())
}
