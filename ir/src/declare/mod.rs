//! What declarations become: tables, and the shared code that works from them.
//!
//! The macros [`op`](crate::op), [`type_def`](crate::type_def), [`attribute_def`](crate::attribute_def),
//! [`enumeration`](crate::enumeration) and [`interface`](crate::interface) fill these tables. A dialect's
//! author meets only the field types, such as [`Operand`], and the hooks, such as [`Fold`].

mod bytecode;
mod dialect;
mod enumeration;
mod fields;
pub mod format;
mod hooks;
mod interface;
mod item;
mod item_format;
mod op_def;
mod parameter;
mod pass;
mod property;
mod state;
#[doc(hidden)]
pub mod support;

pub use bytecode::{Encodings, Wire};
pub use dialect::{Coverage, Dialect};
pub use enumeration::{EnumDef, Enumeration};
pub use fields::{Arity, Field, OpResult, Operand, Successor, Variadic};
pub use hooks::{Fold, Folded, ItemSyntax, NameResults, Names, Syntax, Verify, VerifyItem, VerifyRegions};
pub use interface::Interface;
pub use item::{Entity, Item, ItemDef, ItemText};
pub use item_format::ItemElement;
pub use op_def::{
    OpDef, OpText, OpView, PatternDef, RegionField, SuccessorField, TypeRule, TypeSource, ValueField,
    VerifyFn,
};
pub use parameter::{Param, ParamField, Parameter};
pub use pass::{DeclaredPass, OptionDef, OptionValue};
pub use property::{Presence, Property, PropertyField, TypeOf};
pub use state::OpState;
