//! What the declaration of a pass becomes: its name and options.

/// A struct declared with [`pass`](crate::pass).
pub trait DeclaredPass: Default {
    /// The name in a pipeline, and the command-line flag.
    const NAME: &'static str;
    /// The doc comment.
    const DOC: &'static str;
    /// The options.
    const OPTIONS: &'static [OptionDef];

    /// Sets the option at `index` from its text, or says what was expected.
    fn set_option(&mut self, index: usize, text: &str) -> Result<(), String>;

    /// The text of each option's present value.
    fn option_texts(&self) -> Vec<String>;
}

/// An option of a pass.
pub struct OptionDef {
    /// The name in a pipeline.
    pub name: &'static str,
    /// The doc comment.
    pub doc: &'static str,
}

/// A Rust type that can be the option of a pass.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the option of a pass",
    note = "use a number, `bool`, `String`, an enumeration or a `Vec` of those, or remove `#[option]`"
)]
pub trait OptionValue: Sized {
    /// The value that `text` spells, or what was expected.
    fn from_text(text: &str) -> Result<Self, String>;

    /// The text of this value.
    fn to_text(&self) -> String;
}

macro_rules! parsed_option {
    ($($expected:literal: $($rust:ty)*;)*) => {$($(
        impl OptionValue for $rust {
            fn from_text(text: &str) -> Result<Self, String> {
                text.parse().map_err(|_| $expected.into())
            }

            fn to_text(&self) -> String {
                self.to_string()
            }
        }
    )*)*};
}

parsed_option! {
    "an integer": i32 i64;
    "a natural number": u32 u64 usize;
    "a number": f64;
    "text": String;
}

impl OptionValue for bool {
    fn from_text(text: &str) -> Result<Self, String> {
        match text {
            "" | "1" | "true" | "True" | "TRUE" => Ok(true),
            "0" | "false" | "False" | "FALSE" => Ok(false),
            _ => Err("true or false".into()),
        }
    }

    fn to_text(&self) -> String {
        self.to_string()
    }
}

impl<T: OptionValue> OptionValue for Vec<T> {
    fn from_text(text: &str) -> Result<Self, String> {
        text.split(',').filter(|part| !part.is_empty()).map(|part| T::from_text(part.trim())).collect()
    }

    fn to_text(&self) -> String {
        self.iter().map(T::to_text).collect::<Vec<_>>().join(",")
    }
}

impl<T: super::Enumeration> OptionValue for T {
    fn from_text(text: &str) -> Result<Self, String> {
        let names = || T::TABLE.cases.iter().map(|case| case.0).collect::<Vec<_>>().join(", ");
        T::from_name(text).ok_or_else(|| format!("one of {}", names()))
    }

    fn to_text(&self) -> String {
        self.name().into()
    }
}
