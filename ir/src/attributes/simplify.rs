//! Building affine expressions, in the simplified form that MLIR gives them.

use std::sync::Arc;

use super::AffineExpr::{self, Binary, Constant, Dimension, Symbol};
use super::AffineOperator::{self, Add, CeilDiv, FloorDiv, Mod, Mul};

impl AffineExpr {
    /// `left operator right`, simplified. `+`, `-` and `*` build the same.
    pub fn binary(operator: AffineOperator, left: Self, right: Self) -> Self {
        let simpler = crate::with_stack(|| match (operator, right.constant()) {
            (Add, _) => sum(&left, &right),
            (Mul, _) => product(&left, &right),
            (Mod, divisor) => remainder(&left, divisor.filter(|&divisor| divisor > 0)?),
            (_, divisor) => quotient(operator, &left, divisor.filter(|&divisor| divisor != 0)?),
        });
        simpler.unwrap_or_else(|| {
            let is_reversed = match (&left, &right) {
                (Dimension(a), Dimension(b)) | (Symbol(a), Symbol(b)) => a > b,
                _ => false,
            };
            let (left, right) =
                if is_reversed && matches!(operator, Add | Mul) { (right, left) } else { (left, right) };
            Binary(operator, Arc::new(left), Arc::new(right))
        })
    }

    /// The number, if this is one.
    pub fn constant(&self) -> Option<i64> {
        if let Constant(value) = *self { Some(value) } else { None }
    }

    /// Whether no dimension appears in this.
    pub fn is_symbolic(&self) -> bool {
        let (mut next, mut pending) = (Some(self), Vec::new());
        while let Some(part) = next.take().or_else(|| pending.pop()) {
            match part {
                Dimension(_) => return false,
                Binary(_, left, right) => {
                    next = Some(right);
                    pending.push(&**left);
                }
                _ => {}
            }
        }
        true
    }

    /// The operands, if `wanted` is the outermost operator.
    pub fn operands_of(&self, wanted: AffineOperator) -> Option<(&Self, &Self)> {
        match self {
            Binary(operator, left, right) if *operator == wanted => Some((left, right)),
            _ => None,
        }
    }

    /// The operands, if this is `expression wanted number`.
    pub fn with_constant(&self, wanted: AffineOperator) -> Option<(&Self, i64)> {
        self.operands_of(wanted).and_then(|(left, right)| Some((left, right.constant()?)))
    }

    /// The largest number that is known to divide this.
    fn known_divisor(&self) -> i64 {
        crate::with_stack(|| match self {
            Dimension(_) | Symbol(_) => 1,
            Constant(value) => value.wrapping_abs(),
            Binary(Mul, left, right) => left.known_divisor().checked_mul(right.known_divisor()).unwrap_or(1),
            Binary(Add | Mod, left, right) => gcd(left.known_divisor(), right.known_divisor()),
            Binary(FloorDiv | CeilDiv, left, right) => {
                let exact =
                    right.constant().and_then(|divisor| exact_quotient(left.known_divisor(), divisor));
                exact.map_or(1, i64::wrapping_abs)
            }
        })
    }

    fn is_multiple_of(&self, divisor: i64) -> bool {
        exact_quotient(self.known_divisor(), divisor).is_some()
    }

    fn apply(&self, operator: AffineOperator, right: &Self) -> Self {
        Self::binary(operator, self.clone(), right.clone())
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a.wrapping_rem(b)) }
}

fn exact_quotient(dividend: i64, divisor: i64) -> Option<i64> {
    (dividend.checked_rem(divisor)? == 0).then(|| dividend / divisor)
}

fn sum(left: &AffineExpr, right: &AffineExpr) -> Option<AffineExpr> {
    match (left.constant(), right.constant()) {
        (Some(a), Some(b)) => return a.checked_add(b).map(Constant),
        (Some(_), None) => return Some(right.apply(Add, left)),
        (None, Some(0)) => return Some(left.clone()),
        _ if !right.is_symbolic() && left.is_symbolic() => return Some(right.apply(Add, left)),
        _ => {}
    }
    let offset = left.with_constant(Add);
    if let (Some((base, a)), Some(b)) = (offset, right.constant()) {
        return Some(base.apply(Add, &Constant(a.checked_add(b)?)));
    }
    let [(first, a), (second, b)] = [left, right].map(|term| term.with_constant(Mul).unwrap_or((term, 1)));
    if first == second {
        return Some(first.apply(Mul, &Constant(a.checked_add(b)?)));
    } else if let Some((base, offset)) = offset {
        return Some(base.apply(Add, right) + Constant(offset));
    }
    sum_as_remainder(left, right)
}

/// Finds `e mod q` in `e - (e floordiv q) * q`.
fn sum_as_remainder(left: &AffineExpr, right: &AffineExpr) -> Option<AffineExpr> {
    let (scaled, factor) = right.operands_of(Mul).map(|(scaled, factor)| (scaled, factor.constant()))?;
    if let Some((quotient, multiplier)) = scaled.operands_of(Mul).filter(|_| factor == Some(-1)) {
        let (dividend, divisor) = quotient.operands_of(FloorDiv)?;
        return (divisor == multiplier && dividend == left).then(|| left.apply(Mod, divisor));
    }
    let (dividend, divisor) = scaled.operands_of(FloorDiv)?;
    if dividend == left && divisor.constant().is_some_and(|divisor| divisor > 0 && factor == Some(-divisor)) {
        return Some(left.apply(Mod, divisor));
    }
    let (rest, last) = left.operands_of(Add)?;
    Some(rest.apply(Add, &crate::with_stack(|| sum(last, right))?))
}

fn product(left: &AffineExpr, right: &AffineExpr) -> Option<AffineExpr> {
    match (left.constant(), right.constant()) {
        (Some(a), Some(b)) => a.checked_mul(b).map(Constant),
        (Some(_), None) => Some(right.apply(Mul, left)),
        _ if !right.is_symbolic() => left.is_symbolic().then(|| right.apply(Mul, left)),
        (None, Some(1)) => Some(left.clone()),
        (None, Some(0)) => Some(Constant(0)),
        (None, outer) => {
            let (base, inner) = left.with_constant(Mul)?;
            Some(match outer {
                Some(outer) => base.apply(Mul, &Constant(inner.checked_mul(outer)?)),
                None => base.apply(Mul, right) * Constant(inner),
            })
        }
    }
}

fn quotient(operator: AffineOperator, left: &AffineExpr, divisor: i64) -> Option<AffineExpr> {
    if let Some(dividend) = left.constant() {
        let (toward_zero, is_positive) = (dividend.checked_div(divisor)?, (dividend < 0) == (divisor < 0));
        let step = i64::from(is_positive) - i64::from(operator == FloorDiv);
        return Some(Constant(if dividend % divisor == 0 { toward_zero } else { toward_zero + step }));
    } else if divisor == 1 {
        return Some(left.clone());
    } else if let Some((base, factor)) = left.with_constant(Mul) {
        return Some(base.apply(Mul, &Constant(exact_quotient(factor, divisor)?)));
    }
    let (a, b) = left.operands_of(Add).filter(|_| operator == FloorDiv)?;
    let divide = |term: &AffineExpr| term.apply(FloorDiv, &Constant(divisor));
    (a.is_multiple_of(divisor) || b.is_multiple_of(divisor)).then(|| divide(a) + divide(b))
}

fn remainder(left: &AffineExpr, divisor: i64) -> Option<AffineExpr> {
    let rest = match left {
        Constant(dividend) => return Some(Constant(dividend.rem_euclid(divisor))),
        _ if left.is_multiple_of(divisor) => return Some(Constant(0)),
        Binary(Add, a, b) if a.is_multiple_of(divisor) => b,
        Binary(Add, a, b) if b.is_multiple_of(divisor) => a,
        Binary(Mod, a, b) if b.constant().is_some_and(|inner| inner > 0 && inner % divisor == 0) => a,
        _ => return None,
    };
    Some(rest.apply(Mod, &Constant(divisor)))
}

impl std::ops::Add for AffineExpr {
    type Output = Self;

    fn add(self, right: Self) -> Self {
        Self::binary(Add, self, right)
    }
}

impl std::ops::Mul for AffineExpr {
    type Output = Self;

    fn mul(self, right: Self) -> Self {
        Self::binary(Mul, self, right)
    }
}

impl std::ops::Sub for AffineExpr {
    type Output = Self;

    fn sub(self, right: Self) -> Self {
        Self::binary(Add, self, Self::binary(Mul, right, Constant(-1)))
    }
}
