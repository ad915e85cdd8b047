//! The predicates and flags of arithmetic ops.

use weft::prelude::*;

/// What [`CmpI`](super::CmpI) asks. `S` reads the operands as signed, and `U` as unsigned.
#[enumeration]
pub enum CmpIPredicate {
    Eq,
    Ne,
    Slt,
    Sle,
    Sgt,
    Sge,
    Ult,
    Ule,
    Ugt,
    Uge,
}

impl CmpIPredicate {
    /// The predicate that holds exactly when this one does not.
    pub fn inverse(self) -> Self {
        use CmpIPredicate::*;
        [Ne, Eq, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult][self as usize]
    }

    /// The predicate that gives the same answer with the operands exchanged.
    pub fn swapped(self) -> Self {
        use CmpIPredicate::*;
        [Eq, Ne, Sgt, Sge, Slt, Sle, Ugt, Uge, Ult, Ule][self as usize]
    }

    /// Whether the operands are read as unsigned.
    pub fn is_unsigned(self) -> bool {
        matches!(self, Self::Ult | Self::Ule | Self::Ugt | Self::Uge)
    }

    /// The answer for operands that compare as `order`.
    pub fn holds_for(self, order: std::cmp::Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }
}

/// What [`CmpF`](super::CmpF) asks. With a NaN operand, `O` (ordered) is false and `U` (unordered) is true.
#[enumeration]
pub enum CmpFPredicate {
    #[name = "false"]
    AlwaysFalse,
    Oeq,
    Ogt,
    Oge,
    Olt,
    Ole,
    One,
    Ord,
    Ueq,
    Ugt,
    Uge,
    Ult,
    Ule,
    Une,
    Uno,
    #[name = "true"]
    AlwaysTrue,
}

impl CmpFPredicate {
    /// The comparison of integers that agrees with this one when no operand is NaN, or else the fixed answer.
    pub fn for_numbers(self, is_unsigned: bool) -> Result<CmpIPredicate, bool> {
        use CmpIPredicate as I;
        let pick = |signed, unsigned| Ok(if is_unsigned { unsigned } else { signed });
        match self {
            Self::AlwaysFalse | Self::Uno => Err(false),
            Self::AlwaysTrue | Self::Ord => Err(true),
            Self::Oeq | Self::Ueq => Ok(I::Eq),
            Self::One | Self::Une => Ok(I::Ne),
            Self::Ogt | Self::Ugt => pick(I::Sgt, I::Ugt),
            Self::Oge | Self::Uge => pick(I::Sge, I::Uge),
            Self::Olt | Self::Ult => pick(I::Slt, I::Ult),
            Self::Ole | Self::Ule => pick(I::Sle, I::Ule),
        }
    }

    /// The answer for operands that compare as `order`, which is `None` if one is NaN.
    pub fn holds_for(self, order: Option<std::cmp::Ordering>) -> bool {
        match order {
            Some(order) => self.for_numbers(false).map_or_else(|fixed| fixed, |test| test.holds_for(order)),
            None => self.bits() >= Self::Ueq.bits(),
        }
    }
}

/// How an atomic update or a reduction combines two values.
#[enumeration]
pub enum AtomicRMWKind {
    Addf,
    Addi,
    Andi,
    Assign,
    Maximumf,
    Maxnumf,
    Maxs,
    Maxu,
    Minimumf,
    Minnumf,
    Mins,
    Minu,
    Mulf,
    Muli,
    Ori,
    Xori,
}

/// What a floating-point op may assume, and how it may stray from the exact result.
#[enumeration(attribute = "arith.fastmath", flags = ",")]
pub enum FastMathFlags {
    None = 0,
    Reassoc = 1,
    Nnan = 2,
    Ninf = 4,
    Nsz = 8,
    Arcp = 16,
    Contract = 32,
    Afn = 64,
    Fast = 127,
}

/// The kinds of wrapping, signed and unsigned, that make an integer op's result poison.
#[enumeration(attribute = "arith.overflow", flags = ", ")]
pub enum IntegerOverflowFlags {
    None = 0,
    Nsw = 1,
    Nuw = 2,
}

/// Which neighbour a number goes to when a format cannot hold it.
#[enumeration(storage = I32)]
pub enum RoundingMode {
    ToNearestEven,
    Downward,
    Upward,
    TowardZero,
    ToNearestAway,
}
