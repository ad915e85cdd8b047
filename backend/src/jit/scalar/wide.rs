//! What generated code calls where the processor has no instruction: 128-bit division, and floats
//! in software.

use std::cmp::Ordering;

use cranelift_codegen::ir::{Value, types};
use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float, FloatConvert, Round};

use super::float::Outcomes;
use super::{Emitter, Sign};

/// Every routine takes and returns plain bits, so that one way of calling serves all.
pub(super) type Routine = extern "C" fn(u128, u128, u128) -> u128;

impl Emitter<'_> {
    /// Calls `routine` on up to three integers, and keeps `width` bits of its result.
    pub(super) fn call_wide(&mut self, routine: Routine, arguments: &[Value], width: u32) -> Value {
        let arguments: [Value; 3] = std::array::from_fn(|index| match arguments.get(index) {
            Some(&value) => self.resize(Sign::Unsigned, self.type_of(value).bits(), 128, value),
            None => self.integer(128, 0),
        });
        let result = self.call_native(routine as *const (), &arguments, &[types::I128])[0];
        self.resize(Sign::Unsigned, 128, width, result)
    }
}

macro_rules! routines {
    ($($name:ident $(<$float:ident $(: $bound:path)?>)? ($a:pat, $b:pat, $c:pat) = $result:expr;)*) => {$(
        pub(super) extern "C" fn $name $(<$float: Float $(+ $bound)?>)? ($a: u128, $b: u128, $c: u128) -> u128 {
            $result
        }
    )*};
}

routines! {
    signed_quotient(a, b, _) = (a as i128).wrapping_div(b as i128) as u128;
    signed_remainder(a, b, _) = (a as i128).wrapping_rem(b as i128) as u128;
    unsigned_quotient(a, b, _) = a / b;
    unsigned_remainder(a, b, _) = a % b;
    signed_product_differs(a, b, c) = ((a as i128).checked_mul(b as i128) != Some(c as i128)).into();
    unsigned_product_differs(a, b, c) = (a.checked_mul(b) != Some(c)).into();

    add<F>(a, b, _) = (F::from_bits(a) + F::from_bits(b)).value.to_bits();
    subtract<F>(a, b, _) = (F::from_bits(a) - F::from_bits(b)).value.to_bits();
    multiply<F>(a, b, _) = (F::from_bits(a) * F::from_bits(b)).value.to_bits();
    divide<F>(a, b, _) = (F::from_bits(a) / F::from_bits(b)).value.to_bits();
    remainder<F>(a, b, _) = F::from_bits(a).c_fmod(F::from_bits(b)).value.to_bits();
    multiply_add<F>(a, b, c) = F::from_bits(a).mul_add(F::from_bits(b), F::from_bits(c)).value.to_bits();
    floor<F>(a, _, _) = rounded::<F>(a, Round::TowardNegative);
    ceil<F>(a, _, _) = rounded::<F>(a, Round::TowardPositive);
    truncate<F>(a, _, _) = rounded::<F>(a, Round::TowardZero);
    round_to_even<F>(a, _, _) = rounded::<F>(a, Round::NearestTiesToEven);
    round_away<F>(a, _, _) = rounded::<F>(a, Round::NearestTiesToAway);
    compare<F>(a, b, _) = outcome(F::from_bits(a).partial_cmp(&F::from_bits(b))).0.into();

    from_signed<F>(a, _, _) = F::from_i128(a as i128).value.to_bits();
    from_unsigned<F>(a, _, _) = F::from_u128(a).value.to_bits();
    to_signed<F>(a, _, _) = F::from_bits(a).to_i128(128).value as u128;
    to_unsigned<F>(a, _, _) = F::from_bits(a).to_u128(128).value;
    to_quad<F: FloatConvert<Quad>>(a, _, _) = F::from_bits(a).convert(&mut false).value.to_bits();
}

pub(super) extern "C" fn from_quad<F: Float>(quad: u128, _: u128, _: u128) -> u128
where
    Quad: FloatConvert<F>,
{
    Quad::from_bits(quad).convert(&mut false).value.to_bits()
}

fn rounded<F: Float>(bits: u128, direction: Round) -> u128 {
    F::from_bits(bits).round_to_integral(direction).value.to_bits()
}

fn outcome(order: Option<Ordering>) -> Outcomes {
    match order {
        Some(Ordering::Less) => Outcomes::LESS,
        Some(Ordering::Equal) => Outcomes::EQUAL,
        Some(Ordering::Greater) => Outcomes::GREATER,
        None => Outcomes::UNORDERED,
    }
}

/// The instance of a generic routine for a float format.
macro_rules! routine {
    ($name:ident, $format:expr) => {{
        use rustc_apfloat::ieee;
        use weft_ir::types::FloatKind;
        let routine: wide::Routine = match $format {
            FloatKind::BF16 => wide::$name::<ieee::BFloat>,
            FloatKind::F16 => wide::$name::<ieee::Half>,
            FloatKind::F32 => wide::$name::<ieee::Single>,
            FloatKind::F64 => wide::$name::<ieee::Double>,
            FloatKind::F80 => wide::$name::<ieee::X87DoubleExtended>,
            _ => wide::$name::<ieee::Quad>,
        };
        routine
    }};
}
pub(super) use routine;
