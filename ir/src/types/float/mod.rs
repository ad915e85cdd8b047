//! The floating-point formats.

mod decimal;
mod exact;

/// How a format lays out its bits.
#[derive(Clone, Copy)]
struct Layout {
    width: u32,
    exponent_bits: u32,
    /// The bits of the significand, with the leading one.
    precision: u32,
    bias: i64,
    specials: Specials,
}

/// Which patterns of a format are not finite numbers.
#[derive(Clone, Copy, PartialEq)]
enum Specials {
    /// The highest exponent holds the infinities and NaNs.
    Ieee,
    /// All ones is NaN.
    AllOnesNan,
    /// What would be `-0.0` is NaN.
    NegativeZeroNan,
    /// Every pattern is finite.
    Finite,
}

macro_rules! formats {
    ($($variant:ident $name:literal $width:literal $exponent:literal $precision:literal $bias:literal $specials:ident;)*) => {
        /// A floating-point format.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum FloatKind {
            $(#[doc = concat!("`", $name, "`.")] $variant,)*
        }

        impl FloatKind {
            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The format whose type is spelled `name`.
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// The type's spelling.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            #[inline]
            fn layout(self) -> Layout {
                match self {
                    $(Self::$variant => Layout {
                        width: $width,
                        exponent_bits: $exponent,
                        precision: $precision,
                        bias: $bias,
                        specials: Specials::$specials,
                    },)*
                }
            }
        }
    };
}

// The width, the exponent's bits, the precision and the bias.
formats! {
    F4E2M1FN "f4E2M1FN" 4 2 2 1 Finite;
    F6E2M3FN "f6E2M3FN" 6 2 4 1 Finite;
    F6E3M2FN "f6E3M2FN" 6 3 3 3 Finite;
    F8E3M4 "f8E3M4" 8 3 5 3 Ieee;
    F8E4M3 "f8E4M3" 8 4 4 7 Ieee;
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 8 4 4 11 NegativeZeroNan;
    F8E4M3FN "f8E4M3FN" 8 4 4 7 AllOnesNan;
    F8E4M3FNUZ "f8E4M3FNUZ" 8 4 4 8 NegativeZeroNan;
    F8E5M2 "f8E5M2" 8 5 3 15 Ieee;
    F8E5M2FNUZ "f8E5M2FNUZ" 8 5 3 16 NegativeZeroNan;
    F8E8M0FNU "f8E8M0FNU" 8 8 1 127 AllOnesNan;
    BF16 "bf16" 16 8 8 127 Ieee;
    F16 "f16" 16 5 11 15 Ieee;
    TF32 "tf32" 19 8 11 127 Ieee;
    F32 "f32" 32 8 24 127 Ieee;
    F64 "f64" 64 11 53 1023 Ieee;
    F80 "f80" 80 15 64 16383 Ieee;
    F128 "f128" 128 15 113 16383 Ieee;
}

impl FloatKind {
    /// The width in bits.
    #[inline]
    pub fn width(self) -> u32 {
        self.layout().width
    }

    /// The number of bits in the significand, with the leading one.
    pub fn precision(self) -> u32 {
        self.layout().precision
    }

    /// The bits of the number of format `target` that is nearest to the number with these `bits`.
    ///
    /// What is too large becomes infinity; or NaN, or else the largest number, if `target` has none.
    pub fn convert(self, bits: u128, target: Self) -> u128 {
        if self == target {
            return bits;
        }
        let (is_negative, magnitude) = self.layout().decode(bits);
        target.layout().encode(is_negative, magnitude)
    }

    /// The bits of the number of this format that is nearest to `value`.
    pub fn from_f64(self, value: f64) -> u128 {
        match self {
            Self::F32 => (value as f32).to_bits().into(),
            _ => Self::F64.convert(value.to_bits().into(), self),
        }
    }

    /// The `f64` that is nearest to the number with these `bits`.
    pub fn to_f64(self, bits: u128) -> f64 {
        match self {
            Self::F32 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(self.convert(bits, Self::F64) as u64),
        }
    }
}
