//! `math` to `llvm`: intrinsics where LLVM has them, and otherwise calls.

use weft::declare::OpDef;
use weft_dialects::llvm::{self, ICmpPredicate};
use weft_dialects::math::*;

use super::arith::counterparts;
use super::elementwise::{Lowering, Row, lower, one, with_counterparts, with_lowerings};
use crate::prelude::*;

const COUNTERPARTS: &[(&OpDef, &OpDef)] = counterparts! {
    AbsF => FAbs, Ceil => FCeil, Floor => FFloor, Trunc => FTrunc, Round => Round, RoundEven => RoundEven,
    Exp => Exp, Exp2 => Exp2, Log => Log, Log2 => Log2, Log10 => Log10, Sqrt => Sqrt, PowF => Pow,
    Sin => Sin, Cos => Cos, Tan => Tan, Asin => ASin, Acos => ACos, Atan => ATan, Atan2 => ATan2,
    Sinh => Sinh, Cosh => Cosh, Tanh => Tanh, CopySign => CopySign, Fma => FMA, CtPop => CtPop,
};

// The bits with which `llvm.is.fpclass` picks classes, for both signs.
const NAN: i64 = 0x003;
const INFINITE: i64 = 0x204;
const NORMAL: i64 = 0x108;
const FINITE: i64 = 0x1F8;

const LOWERINGS: &[(&OpDef, Lowering)] = &[
    (AbsI::DEF, |row| without_poison(row, llvm::Abs::DEF, "is_int_min_poison")),
    (CountLeadingZeros::DEF, |row| without_poison(row, llvm::CountLeadingZeros::DEF, "is_zero_poison")),
    (CountTrailingZeros::DEF, |row| without_poison(row, llvm::CountTrailingZeros::DEF, "is_zero_poison")),
    (IsNaN::DEF, |row| classify(row, NAN)),
    (IsInf::DEF, |row| classify(row, INFINITE)),
    (IsNormal::DEF, |row| classify(row, NORMAL)),
    (IsFinite::DEF, |row| classify(row, FINITE)),
    (Sincos::DEF, |row| row.pair(llvm::Sincos::DEF, row.ty)),
    (Rsqrt::DEF, reciprocal_root),
    (ClampF::DEF, clamp),
    (FPowI::DEF, float_power),
];

/// The ops that only the C library has, by their names there.
const LIBRARY: &[(&OpDef, &str)] = &[
    (Acosh::DEF, "acosh"),
    (Asinh::DEF, "asinh"),
    (Atanh::DEF, "atanh"),
    (Cbrt::DEF, "cbrt"),
    (Erf::DEF, "erf"),
    (Erfc::DEF, "erfc"),
    (ExpM1::DEF, "expm1"),
    (Log1p::DEF, "log1p"),
];

/// Adds the patterns that lower `math` with no calls. `expm1`, and `log1p` if `approximate_log1p`, are
/// computed as they are defined, which loses precision near zero.
pub fn math_patterns<C: TypeConverter>(conversion: Conversion<C>, approximate_log1p: bool) -> Conversion<C> {
    let approximations: [(_, Lowering); 2] = [(ExpM1::DEF, exp_minus_one), (Log1p::DEF, log_of_one_plus)];
    with_lowerings(exact_patterns(conversion), &approximations[..1 + usize::from(approximate_log1p)])
}

/// Adds patterns that lower all of `math` at full precision, with calls where there is no intrinsic.
pub fn math_patterns_with_calls<C: TypeConverter>(conversion: Conversion<C>) -> Conversion<C> {
    let conversion = exact_patterns(conversion).pattern(|op: IPowI, cv| each_lane(*op, cv, &integer_power));
    LIBRARY.iter().fold(conversion, |conversion, &(kind, name)| {
        conversion
            .pattern_for(kind, move |op, cv| each_lane(op, cv, &|rw, lane| call_library(rw, name, lane[0])))
    })
}

fn exact_patterns<C: TypeConverter>(conversion: Conversion<C>) -> Conversion<C> {
    with_lowerings(with_counterparts(conversion, COUNTERPARTS), LOWERINGS)
}

fn without_poison(row: &mut Row, kind: &'static OpDef, flag: &str) -> Values {
    one(row.build_with(kind, row.operands, row.ty, |cx, state| state.set(cx, flag, BoolAttr::get(cx, false))))
}

fn classify(row: &mut Row, classes: i64) -> Values {
    let pick =
        |cx: &Context, state: &mut OpState| state.set(cx, "bit", IntegerAttr::get(cx, Type::I32, classes));
    one(row.build_with(llvm::IsFPClass::DEF, row.operands, row.ty, pick))
}

fn reciprocal_root(row: &mut Row) -> Values {
    let quotient = [row.float(1.0), row.apply(llvm::Sqrt::DEF, row.operands)];
    one(row.apply(llvm::FDiv::DEF, &quotient))
}

fn exp_minus_one(row: &mut Row) -> Values {
    let (unit, power) = (row.float(1.0), row.apply(llvm::Exp::DEF, row.operands));
    one(row.apply(llvm::FSub::DEF, &[power, unit]))
}

fn log_of_one_plus(row: &mut Row) -> Values {
    let unit = row.float(1.0);
    let sum = row.apply(llvm::FAdd::DEF, &[unit, row.operands[0]]);
    one(row.apply(llvm::Log::DEF, &[sum]))
}

fn clamp(row: &mut Row) -> Values {
    let capped = row.apply(llvm::Minimum::DEF, &[row.operands[0], row.operands[2]]);
    one(row.apply(llvm::Maximum::DEF, &[capped, row.operands[1]]))
}

/// The intrinsic takes only one `i32`. Any other exponent is converted, which may round away its
/// last bit, so the sign is found apart.
fn float_power(row: &mut Row) -> Values {
    let (base, exponent) = (row.operands[0], row.operands[1]);
    if exponent.ty(row.rw) == Type::I32 {
        return row.replace_with(llvm::PowI::DEF);
    }
    let unsigned = [row.apply(llvm::FAbs::DEF, &[base]), row.build(llvm::SIToFP::DEF, &[exponent], row.ty)];
    let magnitude = row.apply(llvm::Pow::DEF, &unsigned);
    let signed = row.apply(llvm::CopySign::DEF, &[magnitude, base]);
    let unit = row.integer(exponent.ty(row.rw), 1);
    let last_bit = row.apply(llvm::And::DEF, &[exponent, unit]);
    let is_odd = row.compare(ICmpPredicate::Eq, last_bit, unit);
    one(row.select(is_odd, signed, magnitude))
}

/// Replaces `op` with what `build` makes of each scalar in it.
fn each_lane<C: TypeConverter>(
    op: Op,
    cv: &mut Converter<C>,
    build: &dyn Fn(&mut Rewriter, &[Value]) -> Value,
) -> Option<Rewritten> {
    if op.operand(cv, 0).ty(cv).cast::<VectorType>(cv).is_some_and(|vector| vector.is_scalable(cv)) {
        return cv.decline("it needs a call for each element, and a scalable vector has no fixed number");
    }
    lower(op, cv, &|Row { rw, operands, ty, .. }| {
        let Some(count) = ty.element_count(rw) else { return one(build(rw, operands)) };
        let mut result = llvm::Poison::build(rw, *ty).res(rw);
        for lane in 0..count as i64 {
            let lane = llvm::Constant::integer(rw, Type::I64, lane);
            let scalars: Values = operands
                .iter()
                .map(|&vector| llvm::ExtractElement::build(rw, vector, lane).res(rw))
                .collect();
            let scalar = build(rw, &scalars);
            result = llvm::InsertElement::build(rw, result, scalar, lane).res(rw);
        }
        one(result)
    })
}

fn call_library(rw: &mut Rewriter, name: &str, argument: Value) -> Value {
    let ty = argument.ty(rw);
    let suffix = match ty.float_kind(rw) {
        Some(FloatKind::F32) => "f",
        Some(FloatKind::F64) => "",
        Some(FloatKind::F80) => "l",
        Some(FloatKind::F128) => "f128",
        _ => {
            let single = llvm::FPExt::build(rw, argument, Type::F32).res(rw);
            let result = call_library(rw, name, single);
            return llvm::FPTrunc::build(rw, result, ty).res(rw);
        }
    };
    llvm::Call::external(rw, &format!("{name}{suffix}"), &[argument], Some(ty)).result_at(rw, 0)
}

/// Calls a function that raises to a power by repeated squaring, and defines it if the module lacks it.
fn integer_power(rw: &mut Rewriter, operands: &[Value]) -> Value {
    let ty = operands[0].ty(rw);
    let name = StringAttr::get(rw, &format!("__weft_ipowi_{}", ty.display(rw)));
    let near = operands[0].block(rw).parent_op(rw).expect("a value is inside an op");
    rw.declare_symbol(near, name, Placement::Start, |rw| define_integer_power(rw, name, ty));
    llvm::Call::named(rw, name, operands, Some(ty)).result_at(rw, 0)
}

fn define_integer_power(rw: &mut Rewriter, name: StringAttr, ty: Type) -> llvm::Func {
    rw.with_location(Location::UNKNOWN);
    let function = llvm::Func::build(rw, name, llvm::FuncType::fixed(rw, &[ty, ty], Some(ty)));
    function.set_linkage(rw, llvm::Linkage::Internal);
    let entry = function.add_entry(rw);
    let [step, exit] = [&[ty; 3][..], &[ty]].map(|types| rw.append_block(function.body(rw), types));

    // To a negative power, all but 1 and -1 give a fraction. For those two only the last bit counts.
    rw.at(Point::End(entry));
    let [base, exponent] = [0, 1].map(|index| entry.argument(rw, index));
    let [zero, unit, two] = [0, 1, 2].map(|number| llvm::Constant::integer(rw, ty, number));
    let successor = llvm::Add::build(rw, base, unit).res(rw);
    let is_large = llvm::ICmp::build(rw, ICmpPredicate::Ugt, successor, two).res(rw);
    let is_negative = llvm::ICmp::build(rw, ICmpPredicate::Slt, exponent, zero).res(rw);
    let is_fraction = llvm::And::build(rw, is_large, is_negative).res(rw);
    llvm::CondBr::build(rw, is_fraction, exit, &[zero], step, &[unit, base, exponent]);

    rw.at(Point::End(step));
    let [product, base, exponent] = [0, 1, 2].map(|index| step.argument(rw, index));
    let last_bit = llvm::And::build(rw, exponent, unit).res(rw);
    let is_odd = llvm::ICmp::build(rw, ICmpPredicate::Ne, last_bit, zero).res(rw);
    let factor = llvm::Select::build(rw, is_odd, base, unit).res(rw);
    let product = llvm::Mul::build(rw, product, factor).res(rw);
    let square = llvm::Mul::build(rw, base, base).res(rw);
    let rest = llvm::LShr::build(rw, exponent, unit).res(rw);
    let is_done = llvm::ICmp::build(rw, ICmpPredicate::Ule, exponent, unit).res(rw);
    llvm::CondBr::build(rw, is_done, exit, &[product], step, &[product, square, rest]);

    let result = exit.argument(rw, 0);
    llvm::Return::build(rw.at(Point::End(exit)), Some(result));
    function
}
