//! Reading a value.

use crate::attributes::IntegerAttr;
use crate::declare::{Folded, OpView};
use crate::storage::{NO_USE, Origin};
use crate::traits::ConstantLike;
use crate::{Attribute, Block, Ir, Location, Op, Type, Types, Value};

/// One operand or successor of an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Use {
    /// The op that uses the value or block.
    pub op: Op,
    /// The position among its operands or successors.
    pub index: usize,
}

/// Where a value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    /// An op, and the position among its results.
    Result(Op, usize),
    /// A block, and the position among its arguments.
    Argument(Block, usize),
}

/// The type of each of `values`.
pub fn types_of(ir: &Ir, values: &[Value]) -> Types {
    values.iter().map(|value| value.ty(ir)).collect()
}

impl Value {
    /// The type.
    #[inline]
    pub fn ty(self, ir: &Ir) -> Type {
        ir.value_data(self).ty
    }

    /// Where this value comes from.
    #[inline]
    pub fn definition(self, ir: &Ir) -> Definition {
        let (data, body) = (ir.value_data(self), self.body);
        match data.origin {
            Origin::Result(key) => Definition::Result(Op::new(body, key), data.index as usize),
            Origin::Argument(key) => Definition::Argument(Block::new(body, key), data.index as usize),
            Origin::Placeholder => panic!("this value is a placeholder that was never resolved"),
        }
    }

    /// The position among its op's results or its block's arguments.
    #[inline]
    pub fn index(self, ir: &Ir) -> usize {
        ir.value_data(self).index as usize
    }

    /// The op whose result this is.
    #[inline]
    pub fn defining_op(self, ir: &Ir) -> Option<Op> {
        if let Origin::Result(key) = ir.value_data(self).origin {
            Some(Op::new(self.body, key))
        } else {
            None
        }
    }

    /// The op whose result this is, if it is a `T`.
    #[inline]
    pub fn defined_by<T: OpView>(self, ir: &Ir) -> Option<T> {
        self.defining_op(ir)?.cast(ir)
    }

    /// The block that defines this value.
    #[inline]
    pub fn block(self, ir: &Ir) -> Block {
        match self.definition(ir) {
            Definition::Result(op, _) => op.block(ir),
            Definition::Argument(block, _) => block,
        }
    }

    /// The location of the argument, or of the defining op.
    pub fn location(self, ir: &Ir) -> Location {
        match self.definition(ir) {
            Definition::Result(op, _) => op.location(ir),
            Definition::Argument(block, index) => block.argument_location(ir, index),
        }
    }

    /// The constant, if a constant op defines this value.
    #[inline]
    pub fn constant(self, ir: &Ir) -> Option<Attribute> {
        // Most values are no constants, and this much is inlined.
        let may_be = !ir.analyses.assumptions.is_empty() || self.defining_op(ir)?.has::<ConstantLike>(ir);
        if may_be { self.find_constant(ir) } else { None }
    }

    fn find_constant(self, ir: &Ir) -> Option<Attribute> {
        if let Some(assumed) = ir.analyses.assumptions.iter().find(|assumed| assumed.0 == self) {
            return Some(assumed.1);
        }
        let op = self.defining_op(ir)?;
        let fold = Some(op.def(ir)).filter(|def| def.has::<ConstantLike>())?.fold?;
        match fold(op, ir)? {
            Folded::Constant(attribute) => Some(attribute),
            _ => None,
        }
    }

    /// The number, if this value is a constant scalar integer that fits.
    #[inline]
    pub fn constant_integer(self, ir: &Ir) -> Option<i64> {
        self.constant(ir)?.cast::<IntegerAttr>(ir)?.to_i64(ir)
    }

    /// The uses, latest first.
    #[inline]
    pub fn uses(self, ir: &Ir) -> impl Iterator<Item = Use> + Clone {
        let body = ir.body(self.body);
        body.operands.chain(ir.value_data(self).first_use).map(move |(link, key)| Use {
            op: Op::new(self.body, key),
            index: (link - body.ops[key].operands.start) as usize,
        })
    }

    /// The op of each use. One that uses the value twice appears twice.
    #[inline]
    pub fn users(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        let links = ir.body(self.body).operands.chain(ir.value_data(self).first_use);
        links.map(move |(_, key)| Op::new(self.body, key))
    }

    /// Whether there are no uses.
    #[inline]
    pub fn is_unused(self, ir: &Ir) -> bool {
        ir.value_data(self).first_use == NO_USE
    }

    /// Whether there is exactly one use.
    #[inline]
    pub fn has_one_use(self, ir: &Ir) -> bool {
        let first = ir.body(self.body).operands.items.get(ir.value_data(self).first_use as usize);
        first.is_some_and(|link| link.next == NO_USE)
    }
}
