//! Lowering `ring` to `arith`, `scf` and `async`.

use weft::prelude::*;

use crate::dialect::*;

/// Lowers `ring`. Each power becomes a task, so that several are worked out at once.
#[pass(name = "convert-ring-to-async")]
pub struct RingToAsync {}

/// A number of any ring becomes an `i64`.
struct Types64;

impl TypeConverter for Types64 {
    fn convert(&self, cx: &Context, ty: Type) -> Option<Types> {
        Some([if ty.is::<IntType>(cx) { Type::I64 } else { ty }][..].into())
    }
}

impl Pass for RingToAsync {
    type Anchor = Module;

    fn run(&self, module: Module, rw: &mut Rewriter) -> Result {
        let conversion = Conversion::new(Types64).illegal_dialect("ring").retype_control_flow();
        conversion.pattern(constant).pattern(add).pattern(mul).pattern(pow).pattern(lift).run(module, rw)
    }
}

fn constant(op: Constant, cv: &mut Converter<Types64>) -> Option<Rewritten> {
    let number = op.value(cv).number(cv);
    let value = arith::Constant::integer(cv, Type::I64, number);
    Some(cv.replace(op, value))
}

fn lift(op: Lift, cv: &mut Converter<Types64>) -> Option<Rewritten> {
    let value = cv.value(op.input(cv));
    Some(cv.replace(op, value))
}

fn reduce(rw: &mut Rewriter, value: Value, modulus: i64) -> Value {
    let modulus = arith::Constant::integer(rw, Type::I64, modulus);
    arith::RemUI::build(rw, value, modulus).result(rw)
}

fn multiply(rw: &mut Rewriter, lhs: Value, rhs: Value, modulus: i64) -> Value {
    let product = arith::MulI::build(rw, lhs, rhs).result(rw);
    reduce(rw, product, modulus)
}

fn add(op: Add, cv: &mut Converter<Types64>) -> Option<Rewritten> {
    // An accessor gives the operand as it was, with its ring type. `cv.value` gives the `i64`.
    let (lhs, rhs, modulus) = (cv.value(op.lhs(cv)), cv.value(op.rhs(cv)), modulus_of(cv, op.lhs(cv)));
    let sum = arith::AddI::build(cv, lhs, rhs).result(cv);
    let reduced = reduce(cv, sum, modulus);
    Some(cv.replace(op, reduced))
}

fn mul(op: Mul, cv: &mut Converter<Types64>) -> Option<Rewritten> {
    let (lhs, rhs, modulus) = (cv.value(op.lhs(cv)), cv.value(op.rhs(cv)), modulus_of(cv, op.lhs(cv)));
    let product = multiply(cv, lhs, rhs, modulus);
    Some(cv.replace(op, product))
}

fn pow(op: Pow, cv: &mut Converter<Types64>) -> Option<Rewritten> {
    let (base, exponent, modulus) = (cv.value(op.base(cv)), op.exponent(cv), modulus_of(cv, op.base(cv)));
    let task = async_::Execute::create(cv, &[], &[], &[Type::I64], |rw, _| {
        let [zero, one, count] =
            [0, 1, exponent.into()].map(|number| arith::Constant::integer(rw, Type::I64, number));
        let repeat = scf::For::create(rw, zero, count, one, &[one], |rw, _, so_far| {
            [multiply(rw, so_far[0], base, modulus)]
        });
        repeat.results(rw).collect()
    });
    // Waiting as late as can be lets the next task start first.
    let users = op
        .result(cv)
        .users(cv)
        .filter_map(|user| user.ancestors(cv).find(|outer| outer.block(cv) == op.block(cv)));
    let first = users.reduce(|first, other| if other.is_before(cv, first) { other } else { first });
    let (place, pending) = (first.or(op.block(cv).last_op(cv))?, task.result_at(cv, 1));
    let power = async_::Await::of(cv.before(place), pending)?;
    Some(cv.replace(op, power))
}
