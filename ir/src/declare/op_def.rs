//! The table that an op's declaration becomes.

use super::format::Format;
use super::{Arity, Field, Folded, Interface, ItemDef, Names, OpState, PropertyField};
use crate::traits::{OpTrait, TraitDef};
use crate::types::TypeConstraint;
use crate::{Context, EffectKind, Ir, Op, Parser, Printer, Result, Rewriter, Rewritten, Type};

/// A typed view of an [`Op`]: a declared op, an interface, or `Op` itself.
pub trait OpView: Copy + Into<Op> {
    /// The op's or interface's name, for messages.
    const NAME: &'static str;
    /// The declaration, if this views one kind of op.
    const KIND: Option<&'static OpDef> = None;

    /// The view of `op`, if it is of this kind.
    fn from_op(ir: &Ir, op: Op) -> Option<Self>;
}

impl OpView for Op {
    const NAME: &'static str = "any op";

    #[inline]
    fn from_op(_: &Ir, op: Op) -> Option<Self> {
        Some(op)
    }
}

/// A check of one op.
pub type VerifyFn = fn(Op, &Ir) -> Result;

/// All that is known of one kind of op. Two are equal only if they are the same table.
pub struct OpDef {
    /// The full name, such as `arith.addi`.
    pub name: &'static str,
    /// The doc comment.
    pub doc: &'static str,
    /// The operand fields.
    pub operands: &'static [ValueField],
    /// The result fields.
    pub results: &'static [ValueField],
    /// The properties, sorted by name. A property's position here is its slot.
    pub properties: &'static [PropertyField],
    /// The region fields.
    pub regions: &'static [RegionField],
    /// The successor fields.
    pub successors: &'static [SuccessorField],
    /// The slot of `operandSegmentSizes`.
    pub operand_segments: Option<usize>,
    /// The slot of `resultSegmentSizes`.
    pub result_segments: Option<usize>,
    /// The slot of `sym_name`.
    pub symbol_name: Option<usize>,
    /// The union of the traits' [flags](OpTrait::FLAG).
    pub flags: u32,
    /// The traits.
    pub traits: &'static [TraitDef],
    /// The interfaces.
    pub interfaces: &'static [Interface],
    /// The memory effects, each with the operand or result that it is on.
    pub effects: &'static [(EffectKind, Option<Field>)],
    /// The relations between types that the verifier checks.
    pub type_rules: &'static [TypeRule],
    /// How a builder finds the result types that it is not given.
    pub built_types: &'static [TypeRule],
    /// The custom form.
    pub text: OpText,
    /// The dialect whose prefix the ops directly inside this one may leave out.
    pub default_dialect: &'static str,
    /// The op's own check, run before those of the ops inside it.
    pub verify: Option<VerifyFn>,
    /// The op's own check, run after those of the ops inside it.
    pub verify_regions: Option<VerifyFn>,
    /// The fold.
    pub fold: Option<fn(Op, &Ir) -> Option<Folded>>,
    /// The patterns that `canonicalize` applies.
    pub patterns: &'static [PatternDef],
    /// Suggests printed names for results and block arguments.
    pub names: Option<fn(Op, &Ir, &mut Names)>,
}

/// An operand or result field.
pub struct ValueField {
    /// The field's name.
    pub name: &'static str,
    /// How many values it holds.
    pub arity: Arity,
    /// Whether a type meets the field's constraint.
    pub accepts: fn(&Context, Type) -> bool,
    /// The constraint, in words.
    pub describe: fn() -> String,
    /// See [`TypeConstraint::ITEM`].
    pub item: Option<&'static ItemDef>,
}

impl ValueField {
    /// The field whose constraint is `C`.
    pub const fn of<C: TypeConstraint>(name: &'static str, arity: Arity) -> Self {
        Self { name, arity, accepts: C::accepts, describe: C::describe, item: C::ITEM }
    }
}

/// A region field. Only the last may be variadic.
pub struct RegionField {
    /// The field's name.
    pub name: &'static str,
    /// How many regions it holds.
    pub arity: Arity,
    /// How many blocks each may have.
    pub blocks: std::ops::RangeInclusive<usize>,
}

/// A successor field. Only the last may be variadic.
pub struct SuccessorField {
    /// The field's name.
    pub name: &'static str,
    /// How many successors it holds.
    pub arity: Arity,
}

/// Says that the values of a field have a type that follows from something else.
pub struct TypeRule(pub Field, pub TypeSource);

/// Where a [`TypeRule`] gets its type.
pub enum TypeSource {
    /// The type of another field.
    Same(Field),
    /// A function of the type of another field, and the function's name.
    Derived(Field, fn(&Context, Type) -> Option<Type>, &'static str),
    /// The one type that the field's constraint allows.
    Fixed(fn(&Context) -> Type),
}

impl TypeSource {
    /// The field that the type follows from.
    #[inline]
    pub fn field(&self) -> Option<Field> {
        match *self {
            Self::Same(field) | Self::Derived(field, ..) => Some(field),
            Self::Fixed(_) => None,
        }
    }

    /// The type, given that of [`field`](Self::field).
    #[inline]
    pub fn apply(&self, cx: &Context, source: Option<Type>) -> Option<Type> {
        match *self {
            Self::Same(_) => source,
            Self::Derived(_, derive, _) => derive(cx, source?),
            Self::Fixed(fixed) => Some(fixed(cx)),
        }
    }
}

/// How an op reads and prints outside the generic form.
pub enum OpText {
    /// It has only the generic form.
    Generic,
    /// By a declarative format.
    Format(Format),
    /// By an implementation of [`Syntax`](super::Syntax).
    Custom(fn(&mut dyn Parser, &mut OpState) -> Result, fn(Op, &Ir, &mut Printer)),
}

/// A canonical pattern of an op.
pub struct PatternDef {
    /// The function's name, for traces.
    pub name: &'static str,
    /// The function.
    pub apply: fn(Op, &mut Rewriter) -> Option<Rewritten>,
}

static UNREGISTERED: OpDef = OpDef::EMPTY;

impl OpDef {
    /// A table with nothing in it, to fill the fields that a declaration leaves out.
    pub const EMPTY: Self = Self {
        name: "",
        doc: "",
        operands: &[],
        results: &[],
        properties: &[],
        regions: &[],
        successors: &[],
        operand_segments: None,
        result_segments: None,
        symbol_name: None,
        flags: 0,
        traits: &[],
        interfaces: &[],
        effects: &[],
        type_rules: &[],
        built_types: &[],
        text: OpText::Generic,
        default_dialect: "",
        verify: None,
        verify_regions: None,
        fold: None,
        patterns: &[],
        names: None,
    };

    /// The table that all unregistered ops share.
    pub const UNREGISTERED: &'static Self = &UNREGISTERED;
    /// The slot in which an unregistered op keeps its name.
    pub const UNREGISTERED_NAME: usize = 0;
    /// The slot in which an unregistered op keeps its properties, as one attribute.
    pub const UNREGISTERED_PROPERTIES: usize = 1;

    /// Whether this is any table but [`UNREGISTERED`](Self::UNREGISTERED).
    #[inline]
    pub fn is_registered(&self) -> bool {
        self != Self::UNREGISTERED
    }

    /// The part of the name before the first dot.
    pub fn dialect(&self) -> &'static str {
        self.name.split_once('.').map_or(self.name, |parts| parts.0)
    }

    #[inline]
    pub(crate) fn slot_count(&self) -> usize {
        if self.is_registered() { self.properties.len() } else { 2 }
    }

    /// The slot of the property called `name`.
    #[inline]
    pub fn slot(&self, name: &str) -> Option<usize> {
        self.properties.iter().position(|field| crate::is_spelled(name.as_bytes(), field.name))
    }

    /// Whether the op has the trait `T`.
    #[inline]
    pub fn has<T: OpTrait>(&self) -> bool {
        if T::FLAG != 0 {
            return self.flags & T::FLAG == T::FLAG;
        }
        self.traits.iter().any(|def| def.id == std::any::TypeId::of::<T>())
    }

    /// The terminator that the custom form may leave out of this op's regions.
    pub fn implicit_terminator(&self) -> Option<&'static OpDef> {
        self.traits.iter().find_map(|def| (def.terminator?)())
    }
}

impl PartialEq for OpDef {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for OpDef {}

impl std::hash::Hash for OpDef {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl std::fmt::Debug for OpDef {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.name)
    }
}
