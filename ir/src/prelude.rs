//! What a dialect or a pattern needs in scope.

pub use crate::attributes::*;
pub use crate::builtin::{Module, UnrealizedConversionCast};
pub use crate::declare::{
    Enumeration, Fold, Folded, ItemSyntax, NameResults, Names, OpResult, OpView, Operand, Successor, Syntax,
    TypeOf, Variadic, Verify, VerifyItem, VerifyRegions,
};
pub use crate::interfaces::*;
pub use crate::print::RegionStyle;
pub use crate::traits::*;
pub use crate::types::*;
pub use crate::{
    Argument, Block, Context, Definition, Diagnostic, Dialect, Effect, EffectKind, Ir, Location, Map,
    Mapping, Offset, Op, OpState, Parser, Placement, Point, Printer, Region, Result, Rewriter, Rewritten,
    Set, TokenKind, Types, Unresolved, Use, Value, Values, attribute_def, ensure, enumeration, interface, op,
    ops, pass, type_constraint, type_def, types_of,
};
