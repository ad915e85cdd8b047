//! Reading an op.

use std::fmt::Display;

use crate::attributes::{DictionaryAttr, NamedAttribute, StringAttr};
use crate::declare::{Folded, OpDef, OpView};
use crate::storage::{Attached, BodyId, NO_USE, OpKey, Span};
use crate::traits::{IsolatedFromAbove, OpTrait};
use crate::{Attribute, Block, Diagnostic, Ir, Location, Op, Region, Severity, Type, Value};

/// A list that can be counted, reversed and read twice.
macro_rules! list {
    ($item:ty) => { impl ExactSizeIterator<Item = $item> + DoubleEndedIterator + Clone };
}
pub(crate) use list;

impl Op {
    #[inline]
    pub(crate) fn sibling(self, key: OpKey) -> Op {
        Op::new(self.body, key)
    }

    /// The declaration. Every unregistered op shares one.
    #[inline]
    pub fn def(self, ir: &Ir) -> &'static OpDef {
        ir.op_data(self).def
    }

    /// Whether the context knows this op. An unknown op may have any trait or effect.
    #[inline]
    pub fn is_registered(self, ir: &Ir) -> bool {
        self.def(ir).is_registered()
    }

    /// The name, such as `arith.addi`.
    #[inline]
    pub fn name(self, ir: &Ir) -> &str {
        let def = self.def(ir);
        let stored = || self.slots(ir)[OpDef::UNREGISTERED_NAME]?.cast::<StringAttr>(ir);
        if def.is_registered() { def.name } else { stored().map_or("", |name| name.value(ir)) }
    }

    /// This op as a typed view or an interface.
    #[inline]
    pub fn cast<T: OpView>(self, ir: &Ir) -> Option<T> {
        T::from_op(ir, self)
    }

    /// Whether this op is of the kind, or has the interface, that `T` views.
    #[inline]
    pub fn is<T: OpView>(self, ir: &Ir) -> bool {
        self.cast::<T>(ir).is_some()
    }

    /// Whether this op is known to have the trait `T`.
    #[inline]
    pub fn has<T: OpTrait>(self, ir: &Ir) -> bool {
        self.def(ir).has::<T>()
    }

    /// Whether this op has the trait `T`, or is unregistered and so might.
    #[inline]
    pub fn might_have<T: OpTrait>(self, ir: &Ir) -> bool {
        self.has::<T>(ir) || !self.is_registered(ir)
    }

    /// Whether this op is isolated from above, and so owns the storage of its regions.
    #[inline]
    pub fn is_isolated(self, ir: &Ir) -> bool {
        self.has::<IsolatedFromAbove>(ir)
    }

    /// Whether an op inside this one may be isolated from above. It is quick, and a `false` is certain.
    pub fn holds_isolated_ops(self, ir: &Ir) -> bool {
        ir.body(self.owned_body(ir).unwrap_or(self.body)).has_nested
    }

    /// Whether `other` has this op's name, attributes and result types, whatever its operands and regions.
    #[inline]
    pub fn is_alike(self, ir: &Ir, other: Op) -> bool {
        self.def(ir) == other.def(ir)
            && self.slots(ir) == other.slots(ir)
            && self.discardable_dictionary(ir) == other.discardable_dictionary(ir)
            && self.result_types(ir).eq(other.result_types(ir))
    }

    /// Where this op came from.
    #[inline]
    pub fn location(self, ir: &Ir) -> Location {
        self.edited_anchor(ir).map_or_else(|| ir.op_data(self).location, |attached| attached.location)
    }

    /// An error at this op, which reads `'name' op message`.
    pub fn error(self, ir: &Ir, message: impl Display) -> Diagnostic {
        Diagnostic::new(message).or_on(ir, self)
    }

    /// A warning at this op.
    pub fn warning(self, ir: &Ir, message: impl Display) -> Diagnostic {
        Diagnostic::error(ir, self.location(ir), message).with_severity(Severity::Warning)
    }

    /// A remark at this op.
    pub fn remark(self, ir: &Ir, message: impl Display) -> Diagnostic {
        self.warning(ir, message).with_severity(Severity::Remark)
    }

    /// What this op simplifies to without building anything.
    #[inline]
    pub fn fold(self, ir: &Ir) -> Option<Folded> {
        (self.def(ir).fold?)(self, ir)
            .filter(|_| self.has::<crate::traits::ConstantLike>(ir) || !self.is_pinned(ir))
    }

    /// Whether this op is directly in one that has [`PinsOps`](crate::traits::PinsOps).
    #[inline]
    pub fn is_pinned(self, ir: &Ir) -> bool {
        self.parent_op(ir).is_some_and(|parent| parent.has::<crate::traits::PinsOps>(ir))
    }

    /// A number that changes whenever this op's own body, or any nested in it, is edited.
    ///
    /// For an op that is not isolated, an edit elsewhere in its function changes it too.
    pub fn fingerprint(self, ir: &Ir) -> u64 {
        let tree = ir.body_tree(self.owned_body(ir).unwrap_or(self.body));
        let edits: smallvec::SmallVec<[_; 2]> = tree.into_iter().map(|id| (id, ir.body(id).edits)).collect();
        crate::intern::hash_of(&edits)
    }
}

/// Operands and results.
impl Op {
    /// The operands.
    #[inline]
    pub fn operands(self, ir: &Ir) -> list!(Value) {
        let body = ir.body(self.body);
        let links = body.operands.get(body.op(self.key()).operands);
        links.iter().map(move |link| Value::new(self.body, link.target))
    }

    /// The operands at the positions in `range`.
    #[inline]
    pub fn operands_in(self, ir: &Ir, range: std::ops::Range<usize>) -> list!(Value) {
        let body = ir.body(self.body);
        let links = &body.operands.get(body.op(self.key()).operands)[range];
        links.iter().map(move |link| Value::new(self.body, link.target))
    }

    /// The operand at `index`.
    #[inline]
    pub fn operand(self, ir: &Ir, index: usize) -> Value {
        let body = ir.body(self.body);
        Value::new(self.body, body.operands.get(body.op(self.key()).operands)[index].target)
    }

    /// The operands' types.
    #[inline]
    pub fn operand_types(self, ir: &Ir) -> list!(Type) {
        let body = ir.body(self.body);
        body.operands.get(body.op(self.key()).operands).iter().map(|link| body.values[link.target].ty)
    }

    /// The results.
    #[inline]
    pub fn results(self, ir: &Ir) -> list!(Value) {
        let body = ir.body(self.body);
        body.results.get(body.op(self.key()).results).iter().map(move |&key| Value::new(self.body, key))
    }

    /// The result at `index`.
    #[inline]
    pub fn result_at(self, ir: &Ir, index: usize) -> Value {
        let body = ir.body(self.body);
        Value::new(self.body, body.results.get(body.op(self.key()).results)[index])
    }

    /// The results' types.
    #[inline]
    pub fn result_types(self, ir: &Ir) -> list!(Type) {
        let body = ir.body(self.body);
        body.results.get(body.op(self.key()).results).iter().map(|&key| body.values[key].ty)
    }

    /// Whether no result has a use.
    #[inline]
    pub fn is_unused(self, ir: &Ir) -> bool {
        let body = ir.body(self.body);
        body.results.get(body.op(self.key()).results).iter().all(|&key| body.values[key].first_use == NO_USE)
    }
}

/// Properties, which the declaration names, and discardable attributes, which anyone may attach.
impl Op {
    #[inline]
    fn edited_anchor(self, ir: &Ir) -> Option<&Attached> {
        // An anchor's record is always in the snapshot.
        let worker = if ir.owned_body(self.body).is_some() { None } else { ir.worker.as_ref() }?;
        worker.anchor.as_ref().filter(|anchor| anchor.0 == self)?.1.as_ref()
    }

    pub(crate) fn attached(self, ir: &Ir) -> Attached {
        let (attributes, location) = (self.discardable_dictionary(ir), self.location(ir));
        Attached { properties: self.slots(ir).into(), attributes, location }
    }

    /// The stored properties, in the order of [`OpDef::properties`]. A default is stored as `None`.
    #[inline]
    pub fn slots(self, ir: &Ir) -> &[Option<Attribute>] {
        if let Some(attached) = self.edited_anchor(ir) {
            return &attached.properties;
        }
        let body = ir.body(self.body);
        body.properties.get(body.op(self.key()).property_span())
    }

    /// The properties of a registered op, defaults included, sorted by name.
    pub fn properties(self, ir: &Ir) -> impl Iterator<Item = (&'static str, Attribute)> {
        let fields = self.def(ir).properties.iter().zip(self.slots(ir));
        fields.filter_map(|(field, &slot)| Some((field.name, field.or_default(ir, slot)?)))
    }

    /// What stands between `<` and `>` in the generic form of an unregistered op.
    pub fn unregistered_properties(self, ir: &Ir) -> Option<Attribute> {
        if self.is_registered(ir) { None } else { self.slots(ir)[OpDef::UNREGISTERED_PROPERTIES] }
    }

    /// The discardable attributes as a dictionary, unless there are none.
    #[inline]
    pub fn discardable_dictionary(self, ir: &Ir) -> Option<DictionaryAttr> {
        if let Some(attached) = self.edited_anchor(ir) {
            return attached.attributes;
        }
        let body = ir.body(self.body);
        body.extra(body.op(self.key()))?.attributes
    }

    /// The discardable attributes, sorted by name.
    #[inline]
    pub fn discardable_attributes(self, ir: &Ir) -> &[NamedAttribute] {
        self.discardable_dictionary(ir).map_or(&[], |dictionary| dictionary.entries(ir))
    }

    /// The property or discardable attribute called `name`.
    pub fn attribute(self, ir: &Ir, name: &str) -> Option<Attribute> {
        let def = self.def(ir);
        if let Some(slot) = def.slot(name) {
            return def.properties[slot].or_default(ir, self.slots(ir)[slot]);
        }
        let property =
            self.unregistered_properties(ir).and_then(|all| all.cast::<DictionaryAttr>(ir)?.lookup(ir, name));
        property.or_else(|| self.discardable_dictionary(ir)?.lookup(ir, name))
    }
}

/// Regions and successors.
impl Op {
    #[inline]
    pub(crate) fn owned_body(self, ir: &Ir) -> Option<BodyId> {
        let body = ir.body(self.body);
        body.extra(body.op(self.key()))?.owned
    }

    /// The regions.
    #[inline]
    pub fn regions(self, ir: &Ir) -> list!(Region) {
        let body = ir.body(self.body);
        let extra = body.extra(body.op(self.key()));
        let home = extra.and_then(|extra| extra.owned).unwrap_or(self.body);
        extra.map_or(&[][..], |extra| &extra.regions).iter().map(move |&key| Region::new(home, key))
    }

    /// The region at `index`.
    #[inline]
    pub fn region(self, ir: &Ir, index: usize) -> Region {
        let body = ir.body(self.body);
        let extra = body.extra(body.op(self.key())).expect("this op has no regions");
        Region::new(extra.owned.unwrap_or(self.body), extra.regions[index])
    }

    #[inline]
    pub(crate) fn successor_span(self, ir: &Ir) -> Span {
        let body = ir.body(self.body);
        body.extra(body.op(self.key())).map_or(Span::default(), |extra| extra.successors)
    }

    /// The blocks that this op may branch to.
    #[inline]
    pub fn successors(self, ir: &Ir) -> list!(Block) {
        let links = ir.body(self.body).successors.get(self.successor_span(ir));
        links.iter().map(move |link| Block::new(self.body, link.target))
    }

    /// The successor at `index`.
    pub fn successor(self, ir: &Ir, index: usize) -> Block {
        Block::new(self.body, ir.body(self.body).successors.get(self.successor_span(ir))[index].target)
    }
}

macro_rules! counts {
    ($($count:ident $list:ident,)*) => {
        /// Lengths that hold no borrow, for a loop that edits: `for index in 0..op.operand_count(rw)`.
        impl Op {$(
            #[doc = concat!("The number of ", stringify!($list), ".")]
            #[inline]
            pub fn $count(self, ir: &Ir) -> usize {
                self.$list(ir).len()
            }
        )*}
    };
}

counts! {
    operand_count operands,
    result_count results,
    region_count regions,
    successor_count successors,
}

/// The op's place.
impl Op {
    /// The block that holds this op.
    #[inline]
    pub fn block(self, ir: &Ir) -> Block {
        Block::new(self.body, ir.op_data(self).block)
    }

    /// The region that holds this op.
    #[inline]
    pub fn parent_region(self, ir: &Ir) -> Region {
        self.block(ir).region(ir)
    }

    /// The op that holds this one; `None` at the top level.
    #[inline]
    pub fn parent_op(self, ir: &Ir) -> Option<Op> {
        self.parent_region(ir).parent_op(ir)
    }

    /// This op, then each op around it, outward.
    #[inline]
    pub fn ancestors(self, ir: &Ir) -> impl Iterator<Item = Op> {
        // `successors` would find each parent a step before it is asked for.
        let mut last: Option<Op> = None;
        std::iter::from_fn(move || {
            last = Some(last.map_or(Some(self), |op| op.parent_op(ir))?);
            last
        })
    }

    /// The nearest op around this one that is a `T`.
    pub fn enclosing<T: OpView>(self, ir: &Ir) -> Option<T> {
        self.ancestors(ir).skip(1).find_map(|op| op.cast(ir))
    }

    /// Whether `other` is this op or is inside it.
    pub fn contains(self, ir: &Ir, other: Op) -> bool {
        self.owned_body(ir) == Some(other.body) || other.ancestors(ir).any(|op| op == self)
    }

    /// The next op of the block.
    #[inline]
    pub fn next(self, ir: &Ir) -> Option<Op> {
        ir.op_data(self).next.map(|key| self.sibling(key))
    }

    /// The previous op of the block.
    #[inline]
    pub fn previous(self, ir: &Ir) -> Option<Op> {
        ir.op_data(self).previous.map(|key| self.sibling(key))
    }

    /// Whether this op comes before `other`, which must be in the same block. Takes constant time.
    #[inline]
    pub fn is_before(self, ir: &Ir, other: Op) -> bool {
        let (this, that) = (ir.op_data(self), ir.op_data(other));
        assert!(self.body == other.body && this.block == that.block, "the two ops are in different blocks");
        this.order < that.order
    }
}
