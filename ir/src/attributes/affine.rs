//! Affine maps and sets, and strided layouts.

use std::sync::Arc;

use super::{Attribute, AttributeKind, attribute_view};
use crate::Context;

/// An operator of an affine expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOperator {
    /// `+`.
    Add,
    /// `*`.
    Mul,
    /// `mod`.
    Mod,
    /// `floordiv`.
    FloorDiv,
    /// `ceildiv`.
    CeilDiv,
}

impl AffineOperator {
    /// The operator's spelling.
    pub fn name(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Mul => "*",
            Self::Mod => "mod",
            Self::FloorDiv => "floordiv",
            Self::CeilDiv => "ceildiv",
        }
    }

    /// The operator that is spelled `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        [Self::Add, Self::Mul, Self::Mod, Self::FloorDiv, Self::CeilDiv]
            .into_iter()
            .find(|it| it.name() == name)
    }
}

/// An expression over the dimensions and symbols of a map or set.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AffineExpr {
    /// `d0`.
    Dimension(u32),
    /// `s0`.
    Symbol(u32),
    /// A number.
    Constant(i64),
    /// An operator and its two operands.
    Binary(AffineOperator, Arc<AffineExpr>, Arc<AffineExpr>),
}

impl AffineExpr {
    /// How deep operators may nest in an expression that is read. Comparing, hashing and dropping recurse.
    pub const DEPTH_LIMIT: u32 = 500;
}

/// `(d0, d1)[s0] -> (d0 + s0, d1)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineMap {
    /// The number of dimensions.
    pub dimensions: u32,
    /// The number of symbols.
    pub symbols: u32,
    /// One expression for each result.
    pub results: Vec<AffineExpr>,
}

impl AffineMap {
    /// The map that returns its `rank` dimensions unchanged.
    pub fn identity(rank: u32) -> Self {
        Self { dimensions: rank, symbols: 0, results: (0..rank).map(AffineExpr::Dimension).collect() }
    }

    /// Whether this map returns its dimensions unchanged.
    pub fn is_identity(&self) -> bool {
        self.results.iter().cloned().eq((0..self.dimensions).map(AffineExpr::Dimension))
    }
}

/// `(d0)[s0] : (d0 - s0 >= 0, d0 == 0)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerSet {
    /// The number of dimensions.
    pub dimensions: u32,
    /// The number of symbols.
    pub symbols: u32,
    /// Each expression, and whether it is `== 0` rather than `>= 0`.
    pub constraints: Vec<(AffineExpr, bool)>,
}

attribute_view! {
    /// `affine_map<(d0) -> (d0 + 1)>`.
    AffineMapAttr, "an affine map", AttributeKind::AffineMap(_)
}

impl AffineMapAttr {
    /// The attribute that holds `map`.
    pub fn get(cx: &Context, map: AffineMap) -> Self {
        Self(Attribute::get(cx, AttributeKind::AffineMap(map)))
    }

    /// The map held.
    pub fn value(self, cx: &Context) -> &AffineMap {
        let AttributeKind::AffineMap(map) = self.kind(cx) else { unreachable!() };
        map
    }
}

attribute_view! {
    /// `strided<[4, 1], offset: ?>`.
    StridedLayoutAttr, "a strided layout", AttributeKind::Strided(..)
}

impl StridedLayoutAttr {
    /// The layout with these `strides` and `offset`, in elements.
    pub fn get(cx: &Context, strides: &[i64], offset: i64) -> Self {
        Self(Attribute::get(cx, AttributeKind::Strided(strides.into(), offset)))
    }

    /// The strides and the offset.
    pub fn value(self, cx: &Context) -> (&[i64], i64) {
        let AttributeKind::Strided(strides, offset) = self.kind(cx) else { unreachable!() };
        (strides, *offset)
    }
}
