//! The floating-point formats.

macro_rules! formats {
    ($($variant:ident $name:literal $width:literal;)*) => {
        /// A floating-point format.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum FloatKind {
            $(#[doc = concat!("`", $name, "`.")] $variant,)*
        }

        impl FloatKind {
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

            /// The width in bits.
            pub fn width(self) -> u32 {
                match self { $(Self::$variant => $width,)* }
            }
        }
    };
}

formats! {
    F4E2M1FN "f4E2M1FN" 4;
    F6E2M3FN "f6E2M3FN" 6;
    F6E3M2FN "f6E3M2FN" 6;
    F8E3M4 "f8E3M4" 8;
    F8E4M3 "f8E4M3" 8;
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 8;
    F8E4M3FN "f8E4M3FN" 8;
    F8E4M3FNUZ "f8E4M3FNUZ" 8;
    F8E5M2 "f8E5M2" 8;
    F8E5M2FNUZ "f8E5M2FNUZ" 8;
    F8E8M0FNU "f8E8M0FNU" 8;
    BF16 "bf16" 16;
    F16 "f16" 16;
    TF32 "tf32" 19;
    F32 "f32" 32;
    F64 "f64" 64;
    F80 "f80" 80;
    F128 "f128" 128;
}

impl FloatKind {
    /// The bits of the number of this format that is nearest to `value`.
    pub fn from_f64(self, value: f64) -> u128 {
        match self {
            Self::F32 => (value as f32).to_bits().into(),
            Self::F64 => value.to_bits().into(),
            _ => unimplemented!("{} conversion", self.name()),
        }
    }

    /// The `f64` that is nearest to the number with these `bits`.
    pub fn to_f64(self, bits: u128) -> f64 {
        match self {
            Self::F32 => f32::from_bits(bits as u32).into(),
            Self::F64 => f64::from_bits(bits as u64),
            _ => unimplemented!("{} conversion", self.name()),
        }
    }
}
