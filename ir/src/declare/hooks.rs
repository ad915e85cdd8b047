//! The traits through which a declaration gets code of its own.

use std::fmt::Display;
use std::io::Write;
use std::ops::Range;

use super::OpState;
use crate::attributes::AttributeView;
use crate::{Attribute, Context, Ir, Parser, Printer, Result, Value};

/// Simplifies an op without building anything. Turn it on with `#[op(fold)]`.
pub trait Fold {
    /// What the results are equal to, if that is known. [`Value::constant`] gives constant operands.
    fn fold(self, ir: &Ir) -> Option<Folded>;
}

/// What an op's results are equal to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Folded {
    /// A value that exists already.
    Value(Value),
    /// A constant.
    Constant(Attribute),
    /// A value or constant for each of several results.
    Each(Vec<Folded>),
}

impl Folded {
    /// One entry for each result.
    pub fn as_slice(&self) -> &[Folded] {
        if let Self::Each(each) = self { each } else { std::slice::from_ref(self) }
    }
}

impl From<Value> for Folded {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl<T: AttributeView> From<T> for Folded {
    fn from(constant: T) -> Self {
        Self::Constant(constant.into())
    }
}

/// Checks what a declaration cannot say. Turn it on with `#[op(verify)]`.
pub trait Verify {
    /// Runs once the fields and traits are known to be right, and before the ops inside are checked.
    /// An error with no place, as from [`ensure!`](crate::ensure), is put at the op.
    fn verify(self, ir: &Ir) -> Result;
}

/// Checks an op against the ops inside it. Turn it on with `#[op(verify_regions)]`.
pub trait VerifyRegions {
    /// Runs once the ops inside are known to be right.
    fn verify_regions(self, ir: &Ir) -> Result;
}

/// A custom form that no format can describe. Turn it on with `#[op(syntax)]`.
pub trait Syntax {
    /// Reads what follows the op's name into `state`.
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result;

    /// Prints what follows the op's name, starting with a space if one is due.
    fn print(self, ir: &Ir, p: &mut Printer);
}

/// Picks the printed names of an op's values. Turn it on with `#[op(names)]`.
pub trait NameResults {
    /// Names any of the results, and of the arguments of the op's own blocks.
    fn name_results(self, ir: &Ir, names: &mut Names);
}

/// The names that an op suggests.
#[derive(Default)]
pub struct Names {
    pub(crate) text: Vec<u8>,
    pub(crate) entries: Vec<(Value, Range<usize>)>,
}

impl Names {
    /// Suggests `name` for `value`. Unnamed results after a named one print as a group with it.
    /// An empty name asks for a number.
    pub fn set(&mut self, value: Value, name: impl Display) {
        let start = self.text.len();
        write!(self.text, "{name}").expect("a name can be formatted");
        self.entries.push((value, start..self.text.len()));
    }
}

/// The text of a type or attribute that no format can describe. Turn it on with `syntax`.
pub trait ItemSyntax: Sized {
    /// Reads what follows the name.
    fn parse(p: &mut dyn Parser) -> Result<Self>;

    /// Prints what follows the name.
    fn print(self, cx: &Context, p: &mut Printer);
}

/// Checks the parameters of a type or attribute that was read. Turn it on with `verify`.
pub trait VerifyItem {
    /// An error with no place is put where the type or attribute starts.
    fn verify(self, cx: &Context) -> Result;
}
