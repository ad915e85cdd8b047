//! The table of ops that work on one scalar at a time.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use weft_ir::types::FloatKind;

use super::Arithmetic::{Add, Multiply, ShiftLeft, Subtract};
use super::Sign::{Signed, Unsigned};
use super::float::has_instructions;
use super::libm::MathFunction;
use super::wide::{self, routine};
use super::{Emitter, Outcomes, Scalar};

/// One lane of the operands of an op.
#[derive(Clone, Copy)]
pub(in crate::jit) struct Lane<'a> {
    /// The kind of the first operand.
    pub from: Scalar,
    /// The kind of the last operand.
    pub last: Scalar,
    /// The kind of the result.
    pub to: Scalar,
    pub operands: &'a [Value],
}

/// How to compute one lane of an op's result.
#[derive(Clone, Copy)]
pub(in crate::jit) enum Rule {
    /// Takes the width of the operands, and the first two.
    Integer(fn(&mut Emitter, u32, Value, Value) -> Value),
    /// Takes the format of the operands.
    Float(FloatKind, fn(&mut Emitter, FloatKind, &[Value]) -> Value),
    Library(FloatKind, MathFunction),
    General(fn(&mut Emitter, Lane) -> Value),
}

impl Rule {
    /// The rule for the op called `name`, without `llvm.` and `intr.`, on operands of kind `from`.
    pub fn find(name: &str, from: Scalar) -> Option<Self> {
        let Scalar::Float(format) = from else {
            return integer_rule(name).map(Self::Integer).or_else(|| general_rule(name).map(Self::General));
        };
        let library = MathFunction::find(name).filter(|_| has_instructions(format));
        let library = library.map(|function| Self::Library(format, function));
        let inline = || float_rule(name, format).map(|rule| Self::Float(format, rule));
        library.or_else(inline).or_else(|| general_rule(name).map(Self::General))
    }

    pub fn apply(self, e: &mut Emitter, lane: Lane) -> Value {
        let operands = lane.operands;
        match self {
            Self::Integer(rule) => rule(e, lane.from.width(), operands[0], operands[operands.len() - 1]),
            Self::Float(format, rule) => rule(e, format, operands),
            Self::General(rule) => rule(e, lane),
            Self::Library(format, function) => {
                let second = match lane.last {
                    Scalar::Float(_) => {
                        return e.promoted(format, operands, |e, all| e.call_math(function, all));
                    }
                    Scalar::Integer(width) => e.resize(Signed, width, 32, operands[1]),
                    Scalar::Pointer => operands[1],
                };
                e.promoted(format, &operands[..1], |e, first| e.call_math(function, &[first[0], second]))
            }
        }
    }

    /// Applies the rule to operands that are all of the result's kind.
    pub fn combine(self, e: &mut Emitter, scalar: Scalar, operands: &[Value]) -> Value {
        self.apply(e, Lane { from: scalar, last: scalar, to: scalar, operands })
    }
}

type IntegerRule = fn(&mut Emitter, u32, Value, Value) -> Value;

fn integer_rule(name: &str) -> Option<IntegerRule> {
    Some(match name {
        "add" => |e, w, a, b| e.wrapping(Add, w, a, b),
        "sub" => |e, w, a, b| e.wrapping(Subtract, w, a, b),
        "mul" => |e, w, a, b| e.wrapping(Multiply, w, a, b),
        "shl" => |e, w, a, b| e.wrapping(ShiftLeft, w, a, b),
        "lshr" => |e, w, a, b| e.shift_right(Unsigned, w, a, b),
        "ashr" => |e, w, a, b| e.shift_right(Signed, w, a, b),
        "udiv" => |e, w, a, b| e.quotient(Unsigned, w, a, b),
        "sdiv" => |e, w, a, b| e.quotient(Signed, w, a, b),
        "urem" => |e, w, a, b| e.remainder(Unsigned, w, a, b),
        "srem" => |e, w, a, b| e.remainder(Signed, w, a, b),
        "and" => |e, _, a, b| e.ins().band(a, b),
        "or" => |e, _, a, b| e.ins().bor(a, b),
        "xor" => |e, _, a, b| e.ins().bxor(a, b),
        "smin" => |e, w, a, b| e.pick(IntCC::SignedLessThan, w, a, b),
        "smax" => |e, w, a, b| e.pick(IntCC::SignedGreaterThan, w, a, b),
        "umin" => |e, w, a, b| e.pick(IntCC::UnsignedLessThan, w, a, b),
        "umax" => |e, w, a, b| e.pick(IntCC::UnsignedGreaterThan, w, a, b),
        "sadd.sat" => |e, w, a, b| e.saturating(Add, Signed, w, a, b),
        "uadd.sat" => |e, w, a, b| e.saturating(Add, Unsigned, w, a, b),
        "ssub.sat" => |e, w, a, b| e.saturating(Subtract, Signed, w, a, b),
        "usub.sat" => |e, w, a, b| e.saturating(Subtract, Unsigned, w, a, b),
        "sshl.sat" => |e, w, a, b| e.saturating(ShiftLeft, Signed, w, a, b),
        "ushl.sat" => |e, w, a, b| e.saturating(ShiftLeft, Unsigned, w, a, b),
        "abs" => |e, w, a, _| e.absolute(w, a),
        "ctlz" => |e, w, a, _| e.leading_zeros(w, a),
        "cttz" => |e, w, a, _| e.trailing_zeros(w, a),
        "ctpop" => |e, _, a, _| e.ins().popcnt(a),
        "bitreverse" => |e, w, a, _| e.reverse_bits(w, a),
        "bswap" => |e, w, a, _| e.reverse_bytes(w, a),
        "ptrmask" => |e, _, pointer, mask| {
            let mask = e.resize(Signed, e.type_of(mask).bits(), 64, mask);
            e.ins().band(pointer, mask)
        },
        _ => return None,
    })
}

type FloatRule = fn(&mut Emitter, FloatKind, &[Value]) -> Value;

fn float_rule(name: &str, format: FloatKind) -> Option<FloatRule> {
    macro_rules! either {
        ($instruction:ident($($operand:literal),*), $routine:ident) => {
            |e, f, x| e.float_operation(f, x, |e, x| e.ins().$instruction($(x[$operand]),*), routine!($routine, f))
        };
    }
    Some(match name {
        "fadd" => either!(fadd(0, 1), add),
        "fsub" => either!(fsub(0, 1), subtract),
        "fmul" => either!(fmul(0, 1), multiply),
        "fdiv" => either!(fdiv(0, 1), divide),
        "floor" => either!(floor(0), floor),
        "ceil" => either!(ceil(0), ceil),
        "trunc" => either!(trunc(0), truncate),
        "roundeven" | "rint" | "nearbyint" => either!(nearest(0), round_to_even),
        "sqrt" if has_instructions(format) => |e, f, x| e.promoted(f, x, |e, x| e.ins().sqrt(x[0])),
        // The narrower formats have these two from the C library.
        "frem" => |e, f, x| e.call_wide(routine!(remainder, f), x, f.width()),
        "round" => |e, f, x| e.call_wide(routine!(round_away, f), x, f.width()),
        "fma" | "fmuladd" => |e, f, x| e.fused_multiply_add(f, [x[0], x[1], x[2]]),
        "fneg" => |e, f, x| e.negate(f, x[0]),
        "fabs" => |e, f, x| e.magnitude(f, x[0]),
        "copysign" => |e, f, x| e.copy_sign(f, x[0], x[1]),
        "minnum" => |e, f, x| e.extreme_number(Outcomes::LESS, f, x[0], x[1]),
        "maxnum" => |e, f, x| e.extreme_number(Outcomes::GREATER, f, x[0], x[1]),
        "minimum" => |e, f, x| e.extreme(Outcomes::LESS, f, x[0], x[1]),
        "maximum" => |e, f, x| e.extreme(Outcomes::GREATER, f, x[0], x[1]),
        _ => return None,
    })
}

fn general_rule(name: &str) -> Option<fn(&mut Emitter, Lane) -> Value> {
    Some(match name {
        "trunc" | "zext" | "uitofp" | "fptoui" | "fpext" | "fptrunc" => |e, lane| convert(e, lane, Unsigned),
        "ptrtoint" | "ptrtoaddr" | "inttoptr" | "addrspacecast" => |e, lane| convert(e, lane, Unsigned),
        "sext" | "sitofp" | "fptosi" => |e, lane| convert(e, lane, Signed),
        "lrint" | "llrint" => |e, lane| round_to_integer(e, lane, "rint"),
        "lround" | "llround" => |e, lane| round_to_integer(e, lane, "round"),
        "scmp" => |e, lane| three_way(e, lane, IntCC::SignedLessThan),
        "ucmp" => |e, lane| three_way(e, lane, IntCC::UnsignedLessThan),
        "fshl" => |e, lane| e.funnel_shift(true, lane.from.width(), [0, 1, 2].map(|k| lane.operands[k])),
        "fshr" => |e, lane| e.funnel_shift(false, lane.from.width(), [0, 1, 2].map(|k| lane.operands[k])),
        _ => return None,
    })
}

fn convert(e: &mut Emitter, lane: Lane, sign: super::Sign) -> Value {
    let value = lane.operands[0];
    match (lane.from, lane.to) {
        (Scalar::Float(from), Scalar::Float(to)) => e.convert_float(from, to, value),
        (Scalar::Float(from), to) => e.float_to_integer(sign, from, to.width(), value),
        (from, Scalar::Float(to)) => e.integer_to_float(sign, from.width(), to, value),
        (from, to) => e.resize(sign, from.width(), to.width(), value),
    }
}

fn round_to_integer(e: &mut Emitter, lane: Lane, rounding: &str) -> Value {
    let round = Rule::find(rounding, lane.from).expect("every format can be rounded");
    let rounded = round.combine(e, lane.from, lane.operands);
    convert(e, Lane { operands: &[rounded], ..lane }, Signed)
}

fn three_way(e: &mut Emitter, lane: Lane, below: IntCC) -> Value {
    e.three_way(below, lane.from.width(), lane.to.width(), lane.operands[0], lane.operands[1])
}
