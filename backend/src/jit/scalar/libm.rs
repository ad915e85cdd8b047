//! The functions of the C math library that stand in for intrinsics.

use cranelift_codegen::ir::{Value, types};

use super::Emitter;

/// The `f32` and the `f64` version of a function.
#[derive(Clone, Copy)]
pub(in crate::jit) struct MathFunction(*const (), *const ());

impl MathFunction {
    /// The function that computes the op or intrinsic called `name`.
    pub(super) fn find(name: &str) -> Option<Self> {
        macro_rules! table {
            ($($name:literal => $single:ident $double:ident,)*) => {{
                // SAFETY: only their addresses are taken, so their true signatures do not matter.
                unsafe extern "C" { $(fn $single(); fn $double();)* }
                match name {
                    $($name => Some(Self($single as *const (), $double as *const ())),)*
                    "exp10" => Some(Self(exp10_single as *const (), exp10_double as *const ())),
                    "powi" => Some(Self(powi_single as *const (), powi_double as *const ())),
                    _ => None,
                }
            }};
        }
        table! {
            "acos" => acosf acos,
            "asin" => asinf asin,
            "atan" => atanf atan,
            "atan2" => atan2f atan2,
            "cos" => cosf cos,
            "cosh" => coshf cosh,
            "exp" => expf exp,
            "exp2" => exp2f exp2,
            "frem" => fmodf fmod,
            "frexp" => frexpf frexp,
            "ldexp" => ldexpf ldexp,
            "log" => logf log,
            "log10" => log10f log10,
            "log2" => log2f log2,
            "pow" => powf pow,
            "round" => roundf round,
            "sin" => sinf sin,
            "sinh" => sinhf sinh,
            "tan" => tanf tan,
            "tanh" => tanhf tanh,
        }
    }
}

// C has no portable name for these.
extern "C" fn exp10_single(exponent: f32) -> f32 {
    10f64.powf(exponent.into()) as f32
}

extern "C" fn exp10_double(exponent: f64) -> f64 {
    10f64.powf(exponent)
}

extern "C" fn powi_single(base: f32, exponent: i32) -> f32 {
    base.powi(exponent)
}

extern "C" fn powi_double(base: f64, exponent: i32) -> f64 {
    base.powi(exponent)
}

impl Emitter<'_> {
    /// Calls the version of `function` that suits the first of `arguments`.
    pub(super) fn call_math(&mut self, function: MathFunction, arguments: &[Value]) -> Value {
        let register = self.type_of(arguments[0]);
        let address = if register == types::F32 { function.0 } else { function.1 };
        self.call_native(address, arguments, &[register])[0]
    }
}
