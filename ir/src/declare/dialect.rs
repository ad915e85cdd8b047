//! A dialect: a name, and lists of declarations.

use super::{Encodings, ItemDef, OpDef};
use crate::attributes::NamedAttribute;
use crate::{Attribute, Ir, Op, Result, Rewriter, Type};

/// A namespace of ops, types and attributes.
///
/// ```
/// # extern crate weft_ir as weft;
/// # use weft::prelude::*;
/// # #[op(name = "ring.add")] pub struct Add {}
/// # #[op(name = "ring.sub")] pub struct Sub {}
/// pub const DIALECT: Dialect = Dialect { ops: ops![Add, Sub], ..Dialect::new("ring") };
/// # assert_eq!(DIALECT.all_ops().count(), 2);
/// ```
#[derive(Clone, Copy)]
pub struct Dialect {
    /// The prefix of its ops' names.
    pub name: &'static str,
    /// Its ops; see [`ops!`](crate::ops).
    pub ops: &'static [&'static OpDef],
    /// More ops, for a large dialect that keeps a list in each file.
    pub op_groups: &'static [&'static [&'static OpDef]],
    /// Its types, such as `&[TokenType::DEF]`.
    pub types: &'static [&'static ItemDef],
    /// Finds the type that a keyword stands for when none is declared under it, or gives the error.
    pub resolve_type: Option<fn(&str) -> Result<&'static ItemDef>>,
    /// Its attributes, and its enumerations that are attributes.
    pub attributes: &'static [&'static ItemDef],
    /// Builds the constant op for a value that one of its ops folded to.
    pub constant: Option<BuildConstant>,
    /// Checks a discardable attribute, on any op, whose name has this dialect's prefix.
    pub verify_attribute: Option<fn(Op, &Ir, NamedAttribute) -> Result>,
    /// Checks such an attribute on a function's parameter or result, given its type and whether it is a result.
    pub verify_signature_attribute: Option<VerifySignatureAttribute>,
    /// What a name with this prefix means when it is not declared.
    pub coverage: Coverage,
    /// How it looks in bytecode, where its declarations do not say.
    pub bytecode: Encodings,
}

type BuildConstant = fn(&mut Rewriter, Attribute, Type) -> Option<Op>;
type VerifySignatureAttribute = fn(&Ir, Type, bool, NamedAttribute) -> Result;

/// How much of a dialect is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// All of it: any other name is an error.
    Whole,
    /// A part: any other name is treated as one of an unknown dialect.
    Partial,
    /// It has no fixed list: any other name is accepted as unregistered, with no flag.
    Open,
}

impl Dialect {
    /// A dialect with nothing in it.
    pub const fn new(name: &'static str) -> Self {
        let coverage = Coverage::Whole;
        Self {
            name,
            ops: &[],
            op_groups: &[],
            types: &[],
            resolve_type: None,
            attributes: &[],
            constant: None,
            verify_attribute: None,
            verify_signature_attribute: None,
            coverage,
            bytecode: Encodings::DEFAULT,
        }
    }

    /// Every op.
    pub fn all_ops(&self) -> impl Iterator<Item = &'static OpDef> + use<> {
        self.ops.iter().chain(self.op_groups.iter().copied().flatten()).copied()
    }
}

/// The declarations of some ops, for a [`Dialect`]: `ops![Add, Sub]`.
#[macro_export]
macro_rules! ops {
    ($($op:ty),* $(,)?) => { &[$(<$op>::DEF),*] };
}
