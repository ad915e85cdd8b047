//! The `ring` dialect: integers modulo a number.

use weft::prelude::*;

/// The dialect.
pub const DIALECT: Dialect = Dialect {
    ops: ops![Constant, Add, Mul, Pow, Lift],
    types: &[IntType::DEF],
    attributes: &[ResidueAttr::DEF],
    constant: Some(|rw, value, ty| Some(*Constant::build(rw, value.cast(rw)?, ty))),
    ..Dialect::new("ring")
};

/// An integer modulo a number: `!ring.int<97>`.
#[type_def(name = "ring.int", verify)]
#[format("`<` $modulus `>`")]
pub struct IntType {
    modulus: i64,
}

impl VerifyItem for IntType {
    fn verify(self, cx: &Context) -> Result {
        ensure!((2..1 << 31).contains(&self.modulus(cx)), "a modulus is at least 2, and below 2^31");
        Ok(())
    }
}

/// A number of a ring: `#ring.residue<5>`.
#[attribute_def(name = "ring.residue")]
#[format("`<` $number `>`")]
pub struct ResidueAttr {
    number: i64,
}

/// The modulus of `value`, which is of a ring.
pub fn modulus_of(ir: &Ir, value: Value) -> i64 {
    value.ty(ir).cast::<IntType>(ir).expect("the verifier has checked the type").modulus(ir)
}

/// The number, if `value` is a constant.
fn number_of(ir: &Ir, value: Value) -> Option<i64> {
    Some(value.constant(ir)?.cast::<ResidueAttr>(ir)?.number(ir))
}

/// A constant: `%five = ring.constant <5> : <97>`.
#[op(name = "ring.constant", traits(Pure, ConstantLike), fold, verify)]
#[format("$value attr-dict `:` type($result)")]
pub struct Constant {
    value: ResidueAttr,
    result: OpResult<IntType>,
}

impl Verify for Constant {
    fn verify(self, ir: &Ir) -> Result {
        let modulus = modulus_of(ir, self.result(ir));
        ensure!((0..modulus).contains(&self.value(ir).number(ir)), "needs a number below {modulus}");
        Ok(())
    }
}

impl Fold for Constant {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(self.value(ir).into())
    }
}

/// A sum: `%c = ring.add %a, %b : <97>`.
#[op(name = "ring.add", traits(Pure, Commutative, SameOperandsAndResultType), fold)]
#[format("$lhs `,` $rhs attr-dict `:` type($result)")]
pub struct Add {
    lhs: Operand<IntType>,
    rhs: Operand<IntType>,
    result: OpResult<IntType>,
}

impl Fold for Add {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        // `Commutative` has moved a lone constant to the right.
        let (lhs, rhs) = (self.lhs(ir), number_of(ir, self.rhs(ir))?);
        match number_of(ir, lhs) {
            Some(number) => Some(ResidueAttr::get(ir, (number + rhs) % modulus_of(ir, lhs)).into()),
            None => (rhs == 0).then(|| lhs.into()),
        }
    }
}

/// A product: `%c = ring.mul %a, %b : <97>`.
#[op(name = "ring.mul", traits(Pure, Commutative, SameOperandsAndResultType))]
#[format("$lhs `,` $rhs attr-dict `:` type($result)")]
pub struct Mul {
    lhs: Operand<IntType>,
    rhs: Operand<IntType>,
    result: OpResult<IntType>,
}

/// A power: `%b = ring.pow %a to 1000 : <97>`.
#[op(name = "ring.pow", traits(Pure, SameOperandsAndResultType))]
#[format("$base `to` $exponent attr-dict `:` type($result)")]
pub struct Pow {
    base: Operand<IntType>,
    exponent: u32,
    result: OpResult<IntType>,
}

/// The ordinary integer for a number of a ring: `%n = ring.lift %a : <97>`.
#[op(name = "ring.lift", traits(Pure))]
#[format("$input attr-dict `:` type($input)")]
pub struct Lift {
    input: Operand<IntType>,
    result: OpResult<I64>,
}
