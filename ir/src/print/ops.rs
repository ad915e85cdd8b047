//! Printing ops, regions and blocks.

use smallvec::SmallVec;

use super::Printer;
use super::naming::{Name, Naming, Start, Stem};
use crate::attributes::DictionaryAttr;
use crate::declare::OpText;
use crate::traits::Terminator;
use crate::{Attribute, Block, Ir, Location, Op, Region, Value};

/// Which parts of a region are printed.
#[derive(Clone, Copy, Debug)]
pub struct RegionStyle {
    /// Whether the entry block's label and arguments are printed, if it has arguments.
    pub entry_arguments: bool,
    /// Whether the entry block's terminator is printed.
    pub terminator: bool,
    /// Whether the label of an empty entry block is printed, to tell it from no block.
    pub empty_block: bool,
}

impl RegionStyle {
    /// The entry block's arguments and terminator are printed.
    pub const FULL: Self = Self { entry_arguments: true, terminator: true, empty_block: false };
    /// The op's own syntax has declared the entry block's arguments.
    pub const DECLARED_ARGUMENTS: Self = Self { entry_arguments: false, ..Self::FULL };
}

/// The properties of a registered op and the discardable attributes, sorted by name.
fn all_attributes(op: Op, ir: &Ir) -> SmallVec<[(&[u8], Attribute); 8]> {
    let discardable = op.discardable_attributes(ir).iter().map(|(name, value)| (name.bytes(ir), *value));
    let mut entries: SmallVec<[_; 8]> = discardable.collect();
    entries.extend(op.properties(ir).map(|(name, value)| (name.as_bytes(), value)));
    entries.sort_by_key(|entry| entry.0);
    entries
}

impl Op {
    #[inline]
    pub(crate) fn mixes_properties(self, ir: &Ir) -> bool {
        ir.body(self.body).extra(ir.op_data(self)).is_some_and(|extra| extra.mixes_properties)
    }
}

impl Printer<'_> {
    /// Prints the op that printing started from.
    pub(super) fn top_level(&mut self, op: Op) {
        let ir = self.ir();

        if !op.is_isolated(ir) || op.operands(ir).len() + op.results(ir).len() > 0 {
            let regions =
                op.parent_region(ir).ancestors(ir).take_while(|region| region.body == op.body).last();
            let naming = Naming::new(ir, op.body, regions.into_iter(), Start::default(), self.options);
            self.namings.push(naming.into());
        }
        let is_file = op.parent_op(ir).is_none() && !self.options.local_scope;
        if is_file && (self.options.locations || ir.may_need_aliases()) {
            self.collect_aliases(op);
        }
        self.alias_definitions(false);
        self.may_fork = super::parallel::is_worthwhile(ir, op);
        self.op(op);
        self.alias_definitions(true);
        if is_file {
            self.resource_section();
        }
    }

    /// Runs through the types and attributes of `op` for their aliases, in the order that numbers them.
    pub(super) fn scout_op(&mut self, op: Op) {
        let ir = self.ir();
        self.optional_location(op.location(ir), true);
        if !self.custom_op(op) {
            op.regions(ir).for_each(|region| _ = self.region(region, RegionStyle::FULL));
            self.list(op.operand_types(ir)).list(op.result_types(ir));
            self.list(all_attributes(op, ir).into_iter().map(|entry| entry.1));
        }
        self.out.clear();
    }

    /// Prints the custom form of `op`, and returns whether it has one that is wanted.
    #[inline]
    fn custom_op(&mut self, op: Op) -> bool {
        let ir = self.ir();
        match &op.def(ir).text {
            OpText::Format(format) if !self.options.generic => format.print(op, ir, self.op_name(op)),
            OpText::Custom(_, print) if !self.options.generic => print(op, ir, self.op_name(op)),
            _ => return false,
        }
        true
    }

    /// Prints one op on a line of its own.
    pub(super) fn op(&mut self, op: Op) {
        let ir = self.ir();
        self.margin().result_names(op);
        let owned = op.owned_body(ir);
        if let Some(body) = owned {
            let start = self.namings.last().and_then(|naming| naming.starts.get(&op)).cloned();
            let start = start.unwrap_or_else(|| Start::inside_top(self.options));
            self.namings.push(Naming::new(ir, body, op.regions(ir), start, self.options).into());
        }
        if !self.custom_op(op) {
            self.generic_op(op);
        }
        if owned.is_some() {
            self.namings.pop();
        }
        self.optional_location(op.location(ir), true);
        if self.options.value_users {
            self.result_users(op);
        }
        self.put("\n").flush_if_large();
    }

    fn op_name(&mut self, op: Op) -> &mut Self {
        let name = op.def(self.ir()).name;
        let prefix = self.default_dialect;
        let is_in_dialect = name.as_bytes().get(prefix.len()) == Some(&b'.') && name.starts_with(prefix);
        let short = is_in_dialect.then(|| &name[prefix.len() + 1..]);
        self.put(short.filter(|short| !short.contains('.')).unwrap_or(name))
    }

    fn result_names(&mut self, op: Op) {
        let mut results = op.results(self.ir());
        let mut next = results.next();
        if let Some(only) = next.filter(|_| results.len() == 0) {
            self.stem(only);
            self.put(" = ");
            return;
        }
        while let Some(leader) = next {
            let mut size = 1u32;
            next = results.find(|&result| {
                let is_member = self.name_of(result).0.member.is_some_and(|member| member > 0);
                size += u32::from(is_member);
                !is_member
            });
            self.stem(leader);
            if size > 1 {
                self.put(":").put(size);
            }
            self.put(if next.is_some() { ", " } else { " = " });
        }
    }

    fn generic_op(&mut self, op: Op) {
        let ir = self.ir();
        let name = op.slots(ir).first().filter(|_| !op.is_registered(ir)).and_then(|name| (*name)?.cast(ir));
        self.string(
            name.map_or(op.def(ir).name.as_bytes(), |name: crate::attributes::StringAttr| name.bytes(ir)),
        );
        self.put("(").list(op.operands(ir)).put(")");
        if op.successors(ir).len() > 0 {
            self.put("[").list(op.successors(ir)).put("]");
        }
        let mixes = op.mixes_properties(ir);
        if let Some(properties) = op.unregistered_properties(ir) {
            self.put(" <").attribute(properties).put(">");
        } else if !mixes && op.properties(ir).next().is_some() {
            self.put(" <").entries(op.properties(ir).map(|(name, value)| (name.as_bytes(), value))).put(">");
        }
        if op.regions(ir).len() > 0 {
            let style = RegionStyle { empty_block: true, ..RegionStyle::FULL };
            self.put(" (").separated(op.regions(ir), |p, region| _ = p.region(region, style)).put(")");
        }
        match mixes.then(|| all_attributes(op, ir)).filter(|entries| !entries.is_empty()) {
            Some(entries) => self.put(" ").entries(entries),
            None => self.optional_dictionary(op.discardable_dictionary(ir)),
        };
        self.put(" : ").functional_type(op.operand_types(ir), op.result_types(ir));
    }

    /// Writes ` {...}`, unless there are no entries.
    pub fn optional_dictionary(&mut self, dictionary: Option<DictionaryAttr>) -> &mut Self {
        let cx = self.cx;
        match dictionary.map(|dictionary| dictionary.entries(cx)) {
            None | Some([]) => self,
            Some(entries) => {
                self.put(" ").entries(entries.iter().map(|(name, value)| (name.bytes(cx), *value)))
            }
        }
    }

    /// Writes `{name = value, flag}`.
    pub fn entries<'n>(&mut self, entries: impl IntoIterator<Item = (&'n [u8], Attribute)>) -> &mut Self {
        self.put("{").separated(entries, |p, (name, value)| {
            p.keyword_or_string(name);
            if *value.kind(p.cx) != crate::AttributeKind::Unit {
                p.put(" = ").attribute(value);
            }
        });
        self.put("}")
    }

    /// Writes ` {...}` with `op`'s properties and discardable attributes, unless there are none.
    /// It leaves out those named in `elided`, defaults and segment sizes.
    pub fn attr_dict(&mut self, op: impl Into<Op>, ir: &Ir, elided: &[&str]) -> &mut Self {
        self.remaining_attributes(op.into(), ir, false, 0, elided);
        self
    }

    /// As [`attr_dict`](Self::attr_dict), after the word `attributes`.
    pub fn attr_dict_with_keyword(&mut self, op: impl Into<Op>, ir: &Ir, elided: &[&str]) -> &mut Self {
        self.remaining_attributes(op.into(), ir, true, 0, elided);
        self
    }

    pub(crate) fn remaining_attributes<'i>(
        &mut self,
        op: Op,
        ir: &'i Ir,
        has_keyword: bool,
        elided_slots: u64,
        elided: &[&str],
    ) {
        let def = op.def(ir);
        let is_elided =
            |(slot, stored): (u32, &Option<_>)| stored.is_none() || elided_slots.unbounded_shr(slot) & 1 == 1;
        if op.discardable_dictionary(ir).is_none() && (0..).zip(op.slots(ir)).all(is_elided) {
            return;
        }
        let mut entries = SmallVec::<[(&[u8], Attribute); 4]>::new();
        let mut add = |name: &'i [u8], value| {
            if !elided.iter().any(|other| crate::is_spelled(name, other)) {
                entries.push((name, value));
            }
        };
        for (slot, stored) in (0..).zip(op.slots(ir)).filter(|&entry| !is_elided(entry)) {
            let is_segments = [def.operand_segments, def.result_segments].contains(&Some(slot as usize));
            if let Some(field) = def.properties.get(slot as usize).filter(|_| !is_segments)
                && let Some(value) = field.if_notable(ir, *stored)
            {
                add(field.name.as_bytes(), value);
            }
        }
        op.discardable_attributes(ir).iter().for_each(|(name, value)| add(name.bytes(ir), *value));
        if !entries.is_empty() {
            entries.sort_by_key(|entry| entry.0);
            self.put(if has_keyword { " attributes " } else { " " }).entries(entries);
        }
    }

    /// Writes `{ ... }`.
    pub fn region(&mut self, region: Region, style: RegionStyle) -> &mut Self {
        if self.options.skip_regions {
            return self.put("{...}");
        }
        let ir = self.ir();
        let dialect = region.parent_op(ir).map_or("", |parent| parent.def(ir).default_dialect);
        let outer_dialect = std::mem::replace(&mut self.default_dialect, dialect);
        self.put("{\n");
        for block in region.blocks(ir) {
            let is_entry = block.is_entry(ir);
            if !is_entry
                || (style.entry_arguments && block.arguments(ir).len() > 0)
                || (style.empty_block && block.first_op(ir).is_none())
            {
                self.block_label(block);
            }
            if self.options.value_users && !self.is_collecting_aliases() {
                self.indented(|p| p.argument_users(block));
            }
            let hidden =
                block.last_op(ir).filter(|last| is_entry && !style.terminator && last.has::<Terminator>(ir));
            let ops = block.ops(ir).filter(|&op| Some(op) != hidden);
            self.indented(|p| crate::with_stack(|| p.ops(ops)));
        }
        self.default_dialect = outer_dialect;
        self.margin().put("}")
    }

    fn block_label(&mut self, block: Block) {
        let ir = self.ir();
        self.margin().put(block);
        if block.arguments(ir).len() > 0 {
            self.put("(")
                .separated(block.arguments(ir), |p, argument| _ = p.argument(argument, None))
                .put(")");
        }
        self.put(":");
        let mut predecessors: SmallVec<[Block; 4]> = block.predecessors(ir).collect();
        predecessors.sort_by_key(|&block| self.naming_of(block.body).map(|naming| naming.block(block)));
        match predecessors.len() {
            0 if block.is_entry(ir) => self.put(""),
            0 => self.put("  // no predecessors"),
            1 => self.put("  // pred: "),
            count => self.put("  // ").put(count).put(" preds: "),
        };
        self.list(predecessors).put("\n");
    }

    /// Writes `%name: type`, with any attributes, and with the location if locations are printed.
    pub fn argument(&mut self, argument: Value, attributes: Option<DictionaryAttr>) -> &mut Self {
        let ir = self.ir();
        // MLIR gives no alias to what only an argument's attributes hold.
        let attributes = attributes.filter(|_| !self.is_collecting_aliases());
        self.put(argument).put(": ").put(argument.ty(ir)).optional_dictionary(attributes);
        self.optional_location(argument.location(ir), false)
    }

    /// Writes ` loc(...)`, if locations are printed.
    #[inline]
    pub fn optional_location(&mut self, location: Location, may_use_alias: bool) -> &mut Self {
        if self.options.locations { self.put(" ").location(location, may_use_alias) } else { self }
    }

    #[inline]
    pub(super) fn naming_of(&self, body: crate::storage::BodyId) -> Option<&Naming> {
        self.namings.iter().rfind(|naming| naming.body == body).map(AsRef::as_ref)
    }

    /// The name of `value`, and the position of the naming that holds it.
    #[inline]
    fn name_of(&self, value: Value) -> (Name, usize) {
        let position = self.namings.iter().rposition(|naming| naming.body == value.body);
        position.map(|position| (self.namings[position].value(value), position)).unwrap_or_default()
    }

    /// Writes `%name`, and returns the value's position in its group.
    #[inline]
    fn stem(&mut self, value: Value) -> Option<u32> {
        let (name, position) = self.name_of(value);
        match name.stem {
            Stem::Unknown => _ = self.put("<<UNKNOWN SSA VALUE>>"),
            Stem::Number(number) => _ = self.put("%").put(number),
            Stem::Argument(number) => _ = self.put("%arg").put(number),
            Stem::Text(start, length) => {
                self.out.push(b'%');
                self.out.extend_from_slice(self.namings[position].text(start, length));
            }
        }
        name.member
    }

    /// Writes `%name` or `%name#1`.
    pub fn value(&mut self, value: Value) -> &mut Self {
        match self.stem(value) {
            Some(member) => self.put("#").put(member),
            None => self,
        }
    }

    /// Writes `^bb1`.
    pub fn block_name(&mut self, block: Block) -> &mut Self {
        let naming = self.naming_of(block.body);
        match naming.and_then(|naming| naming.labels.get(&block)).cloned() {
            Some(label) => self.put("^").bytes(&label),
            None => {
                let number = naming.map_or(0, |naming| naming.block(block));
                self.put("^bb").put(number)
            }
        }
    }
}
