//! Lists in which each entry is a number or a value, such as `[0, %i, 4]`.
//!
//! An op stores one as an array of numbers, with [`DYNAMIC`] in the place of each value, and an
//! operand field that holds the values.

use weft::prelude::*;
use weft::smallvec::SmallVec;

use crate::arith;

/// An offset, size, stride or bound: known now, or at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mixed {
    /// A number.
    Static(i64),
    /// A value of type `index`.
    Dynamic(Value),
}

/// A short list of [`Mixed`].
pub type MixedList = SmallVec<[Mixed; 4]>;

impl From<i64> for Mixed {
    fn from(number: i64) -> Self {
        Self::Static(number)
    }
}

impl From<Value> for Mixed {
    fn from(value: Value) -> Self {
        Self::Dynamic(value)
    }
}

impl Mixed {
    /// The list that an op stores as `numbers` and `values`.
    pub fn join(numbers: &[i64], values: &[Value]) -> MixedList {
        let mut values = values.iter();
        let entry = |&number: &i64| match number {
            DYNAMIC => values.next().map(|&value| Self::Dynamic(value)),
            _ => Some(Self::Static(number)),
        };
        numbers.iter().filter_map(entry).collect()
    }

    /// The numbers and values that an op stores for `list`.
    pub fn split(cx: &Context, list: &[Self]) -> (DenseI64ArrayAttr, Values) {
        (
            DenseI64ArrayAttr::get(cx, &Self::numbers(list)),
            list.iter().filter_map(|entry| entry.value()).collect(),
        )
    }

    /// The numbers of `list`, with [`DYNAMIC`] for each value.
    pub fn numbers(list: &[Self]) -> Shape {
        list.iter().map(|entry| if let Self::Static(number) = *entry { number } else { DYNAMIC }).collect()
    }

    /// The value, unless this is a number.
    pub fn value(self) -> Option<Value> {
        if let Self::Dynamic(value) = self { Some(value) } else { None }
    }

    /// The number, or that of a constant value.
    pub fn constant(self, ir: &Ir) -> Option<i64> {
        match self {
            Self::Static(number) => Some(number),
            Self::Dynamic(value) => value.constant_integer(ir),
        }
    }

    /// This entry as a number, if it is a constant value that `is_allowed` accepts.
    #[must_use]
    pub fn folded(self, ir: &Ir, is_allowed: impl Fn(i64) -> bool) -> Self {
        self.constant(ir).filter(|&number| number != DYNAMIC && is_allowed(number)).map_or(self, Self::Static)
    }

    /// The value, or a new constant.
    pub fn materialize(self, rw: &mut Rewriter) -> Value {
        match self {
            Self::Static(number) => arith::Constant::index(rw, number),
            Self::Dynamic(value) => value,
        }
    }

    /// The sum, which is built unless it is known.
    #[must_use]
    pub fn plus(self, rw: &mut Rewriter, other: Self) -> Self {
        match (self, other) {
            (Self::Static(a), Self::Static(b)) if dynamic_add(a, b) != DYNAMIC => Self::Static(a + b),
            (Self::Static(0), sum) | (sum, Self::Static(0)) => sum,
            _ => {
                let (a, b) = (self.materialize(rw), other.materialize(rw));
                arith::AddI::build(rw, a, b).result(rw).into()
            }
        }
    }

    /// The product, which is built unless it is known.
    #[must_use]
    pub fn times(self, rw: &mut Rewriter, other: Self) -> Self {
        match (self, other) {
            (Self::Static(a), Self::Static(b)) if dynamic_mul(a, b) != DYNAMIC => Self::Static(a * b),
            (Self::Static(0), _) | (_, Self::Static(0)) => Self::Static(0),
            (Self::Static(1), product) | (product, Self::Static(1)) => product,
            _ => {
                let (a, b) = (self.materialize(rw), other.materialize(rw));
                arith::MulI::build(rw, a, b).result(rw).into()
            }
        }
    }
}

/// Checks that the list called `name` has a value for each of its dynamic entries.
pub(crate) fn verify_list(name: &str, numbers: &[i64], values: &[Value]) -> Result {
    let needed = numbers.iter().filter(|&&number| number == DYNAMIC).count();
    ensure!(needed == values.len(), "needs {needed} dynamic values in its {name}, but has {}", values.len());
    Ok(())
}

type Parsed = (SmallVec<[Unresolved; 4]>, DenseI64ArrayAttr);

/// Reads a list between `open` and `close`.
pub(crate) fn parse_list(p: &mut dyn Parser, open: &str, close: &str) -> Result<Parsed> {
    let mut values = SmallVec::new();
    let numbers = p.delimited(open, close, |p| match p.peek() {
        TokenKind::Value => p.operand().map(|value| values.push(value)).map(|()| DYNAMIC),
        _ => p.integer::<i64>(),
    })?;
    Ok((values, DenseI64ArrayAttr::get(p.context(), &numbers)))
}

/// Writes the entries of `list`, with commas between.
pub(crate) fn print_entries(p: &mut Printer, list: &[Mixed]) {
    p.separated(list, |p, entry| match *entry {
        Mixed::Static(number) => _ = p.put(number),
        Mixed::Dynamic(value) => _ = p.put(value),
    });
}

/// Reads `custom<MixedList>($values, $numbers)`.
pub(crate) fn parse_mixed_list(p: &mut dyn Parser) -> Result<Parsed> {
    parse_list(p, "[", "]")
}

/// Writes `custom<MixedList>($values, $numbers)`.
pub(crate) fn print_mixed_list(p: &mut Printer, ir: &Ir, values: Values, numbers: DenseI64ArrayAttr) {
    print_entries(p.put("["), &Mixed::join(numbers.elements(ir), &values));
    p.put("]");
}
