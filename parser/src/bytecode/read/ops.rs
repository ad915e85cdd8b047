//! Ops, regions and blocks.

use std::sync::{Mutex, PoisonError};

use weft_ir::prelude::*;

use super::properties::{OpKind, add_entries};
use super::use_order::{self, Moves};
use super::{Cursor, File, Tables};
use crate::NESTING_LIMIT;
use crate::bytecode::{part, section, version};

/// What a value's number stands for.
#[derive(Clone, Copy)]
enum Slot {
    Unseen,
    /// It has been used, and a placeholder stands for it.
    Awaited(Value),
    Defined(Value),
}

/// Which of the open regions' values an op can name.
#[derive(Clone, Copy, Default)]
struct Scope {
    /// The slot of the value that has the number 0.
    origin: usize,
    /// The first slot inside the nearest op that is isolated from above.
    floor: usize,
}

/// The region being read.
struct OpenRegion<'b> {
    blocks: &'b [Block],
    /// The slots of the values that it has yet to define.
    undefined: std::ops::Range<usize>,
}

/// A file with fewer bytes of ops than this is read on one thread.
const PARALLEL_BYTES: usize = 64 * 1024;
/// A function with fewer bytes than this is read sooner than it is handed to another thread.
const SKIPPED_BYTES: usize = 128;

/// What one thread knows of the file.
struct Known<'a> {
    tables: Tables<'a>,
    kinds: Vec<Option<Box<OpKind>>>,
}

impl<'a> Known<'a> {
    fn new(tables: Tables<'a>) -> Self {
        Self { kinds: tables.op_names.iter().map(|_| None).collect(), tables }
    }
}

/// An isolated op whose regions are still empty, how deep they are, and their bytes.
type Skipped<'d> = (Op, u32, Cursor<'d>);

struct OpReader<'a, 'd, 'r, 'w> {
    known: &'r mut Known<'a>,
    rw: &'r mut Rewriter<'w>,
    version: u64,
    properties: &'r [Cursor<'d>],
    /// A slot for each value of the open regions, outermost first.
    values: Vec<Slot>,
    scope: Scope,
    orders: Map<Value, Moves>,
    depth: u32,
    /// How many more regions, blocks and values the file has room to define.
    room: usize,
    /// The functions that are left to other threads, if any are to be.
    skipped: Option<Vec<Skipped<'d>>>,
}

/// Reads the file's ops into `module`. They are written as a block, and can have no results.
pub(super) fn read_ops(mut tables: Tables, file: &File, module: Module, rw: &mut Rewriter) -> Result {
    let properties = match file.section(section::PROPERTIES) {
        Ok(mut data) if !data.is_empty() => {
            data.list(|data| data.count().and_then(|length| data.part(length)))?
        }
        Err(missing) if file.version >= version::PROPERTIES => return Err(missing),
        _ => Vec::new(),
    };
    let (mut data, body) = (file.section(section::OPS)?, module.body(rw));
    let is_parallel = data.rest().len() > PARALLEL_BYTES && rw.is_threaded() && tables.decode_all();
    let mut known = Known::new(tables);
    let mut reader = OpReader::new(&mut known, rw, file.version, &properties, file.bytes.len());
    reader.skipped = is_parallel.then(Vec::new);
    let outcome = reader.block(body, &mut OpenRegion { blocks: &[], undefined: 0..0 }, &mut data);
    let (orders, skipped) = (reader.orders, reader.skipped.unwrap_or_default());
    // The functions that were skipped come before any fault that this thread met.
    read_skipped(&skipped, &known.tables, file.version, &properties, rw).and(outcome)?;
    data.expect_end()?;
    use_order::apply(rw, module.into(), orders)
}

fn read_skipped(
    skipped: &[Skipped],
    tables: &Tables,
    version: u64,
    properties: &[Cursor],
    rw: &mut Rewriter,
) -> Result {
    let functions: Vec<Op> = skipped.iter().map(|entry| entry.0).collect();
    let (entries, idle): (Map<Op, &Skipped>, _) =
        (functions.iter().copied().zip(skipped).collect(), Mutex::new(Vec::new()));
    let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
    let read = |function: Op, rw: &mut Rewriter| {
        let (spare, &(_, depth, mut section)) = (idle().pop(), entries[&function]);
        let mut known = spare.unwrap_or_else(|| Box::new(Known::new(tables.share())));
        let reader = OpReader::new(&mut known, rw, version, properties, section.rest().len());
        let outcome = OpReader { depth, ..reader }.fill(function, &mut section);
        idle().push(known);
        outcome.and_then(|()| section.expect_end())
    };
    rw.for_each_isolated_on_threads(&functions, read).into_iter().collect()
}

impl<'a, 'd, 'r, 'w> OpReader<'a, 'd, 'r, 'w> {
    fn new(
        known: &'r mut Known<'a>,
        rw: &'r mut Rewriter<'w>,
        version: u64,
        properties: &'r [Cursor<'d>],
        room: usize,
    ) -> Self {
        let (values, scope, orders, depth, skipped) = Default::default();
        Self { known, rw, version, properties, values, scope, orders, depth, room, skipped }
    }

    fn region(&mut self, region: Region, data: &mut Cursor<'d>) -> Result {
        let block_count = data.count()?;
        if block_count == 0 {
            return Ok(());
        }
        let (value_count, first) = (data.count()?, self.values.len());
        let room = self.room.checked_sub(block_count + value_count);
        self.room = room.ok_or_else(|| data.corrupt("a region claims more than the file holds"))?;
        self.values.resize(first + value_count, Slot::Unseen);
        let blocks: smallvec::SmallVec<[_; 4]> =
            (0..block_count).map(|_| self.rw.append_block(region, &[])).collect();
        let mut open = OpenRegion { blocks: &blocks, undefined: first..first + value_count };
        blocks.iter().try_for_each(|&block| self.block(block, &mut open, data))?;
        if self.values[open.undefined].iter().any(|slot| matches!(slot, Slot::Awaited(_))) {
            return Err(data.corrupt("a value is used and never defined"));
        }
        self.values.truncate(first);
        Ok(())
    }

    fn block(&mut self, block: Block, region: &mut OpenRegion, data: &mut Cursor<'d>) -> Result {
        let (op_count, has_arguments) = data.flagged()?;
        if has_arguments {
            let count = data.count()?;
            for _ in 0..count {
                let (ty, has_location) = if self.version >= version::OPTIONAL_LOCATIONS {
                    data.flagged()?
                } else {
                    (data.index()?, true)
                };
                let ty = self.known.tables.type_at(data, ty)?;
                let location =
                    if has_location { self.known.tables.location(data)? } else { Location::UNKNOWN };
                let argument = self.rw.with_location(location).add_argument(block, ty);
                self.define(argument, region, data)?;
            }
            if self.version >= version::USE_ORDERS && data.bool()? {
                let orders = use_order::read_moves(data, count)?.into_iter();
                self.orders.extend(orders.map(|(index, moves)| (block.argument(self.rw, index), moves)));
            }
        }
        (0..op_count).try_for_each(|_| self.op(block, region, data))
    }

    fn op(&mut self, block: Block, region: &mut OpenRegion, data: &mut Cursor<'d>) -> Result {
        self.rw.at(Point::End(block));
        let (op, parts) = self.op_without_regions(region, data)?;
        let result_count = op.results(self.rw).len();
        (0..result_count).try_for_each(|index| self.define(op.result_at(self.rw, index), region, data))?;
        if parts & part::USE_ORDERS != 0 && self.version >= version::USE_ORDERS {
            let orders = use_order::read_moves(data, result_count)?.into_iter();
            self.orders.extend(orders.map(|(index, moves)| (op.result_at(self.rw, index), moves)));
        }
        if parts & part::REGIONS != 0 { weft_ir::with_stack(|| self.regions(op, data)) } else { Ok(()) }
    }

    /// Creates the op, and returns it with the bits that say which parts it has.
    fn op_without_regions(&mut self, region: &OpenRegion, data: &mut Cursor) -> Result<(Op, u8)> {
        let (cx, index) = (self.known.tables.cx, data.index()?);
        let name = *data.pick(&self.known.tables.op_names, index, "op name")?;
        let (parts, location) = (data.byte()?, self.known.tables.location(data)?);
        let kind = match &mut self.known.kinds[index] {
            Some(kind) => kind,
            unseen => {
                self.known.tables.charge(data, name.dialect.len() + name.name.len())?;
                unseen.insert(OpKind::new(cx, name, self.version)?.into())
            }
        };
        let mut state = kind.blank();
        let attributes =
            (parts & part::ATTRIBUTES != 0).then(|| self.known.tables.attribute_as(data)).transpose()?;
        if parts & part::PROPERTIES != 0 {
            let entry = data.index()?;
            kind.read_properties(
                &mut self.known.tables,
                entry,
                *data.pick(self.properties, entry, "set of properties")?,
                &mut state,
            )?;
        }
        attributes.into_iter().for_each(|attributes| add_entries(cx, attributes, &mut state));
        let count = |part, data: &mut Cursor| if parts & part != 0 { data.count() } else { Ok(0) };
        for _ in 0..count(part::RESULTS, data)? {
            state.result_types.push(self.known.tables.ty(data)?);
        }
        for _ in 0..count(part::OPERANDS, data)? {
            state.operands.push(self.operand(data)?);
        }
        for _ in 0..count(part::SUCCESSORS, data)? {
            state.successors.push(data.choice(region.blocks, "block")?);
        }
        Ok((self.rw.with_location(location).create(&state), parts))
    }

    fn regions(&mut self, op: Op, data: &mut Cursor<'d>) -> Result {
        let (count, restarts_numbers) = data.flagged()?;
        if self.depth == NESTING_LIMIT {
            return Err(data.corrupt("regions nest too deeply"));
        }
        let (outer, next) = (self.scope, self.values.len());
        self.depth += 1;
        if restarts_numbers {
            self.scope = Scope { origin: next, floor: next };
        } else if op.is_isolated(self.rw) {
            self.scope.floor = next;
        }
        let has_section = restarts_numbers && count > 0 && self.version >= version::NESTED_SECTIONS;
        let mut section = has_section.then(|| data.nested_section(section::OPS)).transpose()?;
        let room = self.room.checked_sub(count);
        self.room = room.ok_or_else(|| data.corrupt("an op claims more regions than the file holds"))?;
        (0..count).for_each(|_| _ = self.rw.add_region(op));
        let is_function = op.is_isolated(self.rw) && !op.has::<SymbolTable>(self.rw);
        match (&mut section, &mut self.skipped) {
            (Some(section), Some(skipped)) if is_function && section.rest().len() > SKIPPED_BYTES => {
                skipped.push((op, self.depth, *section))
            }
            (Some(section), _) => self.fill(op, section).and_then(|()| section.expect_end())?,
            (None, _) => self.fill(op, data)?,
        }
        (self.scope, self.depth) = (outer, self.depth - 1);
        Ok(())
    }

    /// Reads what is in the empty regions of `op`.
    fn fill(&mut self, op: Op, data: &mut Cursor<'d>) -> Result {
        let outer_orders = op.is_isolated(self.rw).then(|| std::mem::take(&mut self.orders));
        (0..op.region_count(self.rw)).try_for_each(|index| self.region(op.region(self.rw, index), data))?;
        // All the uses of a function's values are known at its end, while it is still in the cache.
        if let Some(outer_orders) = outer_orders {
            use_order::apply(self.rw, op, std::mem::replace(&mut self.orders, outer_orders))?;
            self.rw.shrink_to_fit(op);
        }
        Ok(())
    }

    #[inline]
    fn operand(&mut self, data: &mut Cursor) -> Result<Value> {
        let index = self.scope.origin.saturating_add(data.index()?);
        match self.values.get_mut(index) {
            Some(_) if index < self.scope.floor => {
                Err(Diagnostic::new("an op that is isolated from above uses a value from outside it"))
            }
            Some(Slot::Defined(value) | Slot::Awaited(value)) => Ok(*value),
            Some(unseen) => {
                let placeholder = self.rw.placeholder(Type::NONE);
                *unseen = Slot::Awaited(placeholder);
                Ok(placeholder)
            }
            None => Err(data.corrupt("an operand is no value")),
        }
    }

    #[inline]
    fn define(&mut self, value: Value, region: &mut OpenRegion, data: &Cursor) -> Result {
        let index =
            region.undefined.next().ok_or_else(|| data.corrupt("a region has more values than it says"))?;
        if let Slot::Awaited(placeholder) = std::mem::replace(&mut self.values[index], Slot::Defined(value)) {
            self.rw.resolve_placeholder(placeholder, value);
            // Taking over its uses has turned them round.
            self.orders.insert(value, Moves::new());
        }
        Ok(())
    }
}
