//! What the lowerings of elementwise ops share: unrolling n-D vectors, and carrying flags across.

use weft::declare::{OpDef, Property};
use weft_dialects::{arith, llvm};

use crate::prelude::*;

/// An elementwise op on scalars or 1-D vectors: all of the op, or one row of its n-D vectors.
pub(super) struct Row<'a, 'r> {
    pub rw: &'a mut Rewriter<'r>,
    /// The op being lowered.
    pub source: Op,
    /// The converted operands.
    pub operands: &'a [Value],
    /// The converted type of the first result.
    pub ty: Type,
}

/// Builds the results of one row.
pub(super) type Lowering = fn(&mut Row) -> Values;

impl Row<'_, '_> {
    /// Builds an op of `kind`, with those of the source's flags that it has room for.
    pub fn build(&mut self, kind: &'static OpDef, operands: &[Value], ty: Type) -> Value {
        self.build_with(kind, operands, ty, |_, _| {})
    }

    /// As [`build`](Self::build), where `adjust` sets more properties.
    pub fn build_with(
        &mut self,
        kind: &'static OpDef,
        operands: &[Value],
        ty: Type,
        adjust: impl FnOnce(&Context, &mut OpState),
    ) -> Value {
        let mut state = OpState::new(kind);
        state.operands.extend_from_slice(operands);
        state.result_types.push(ty);
        for (field, stored) in self.source.def(self.rw).properties.iter().zip(self.source.slots(self.rw)) {
            if let Some((name, value)) = stored.and_then(|value| translate(self.rw, field.name, value))
                && let Some(slot) = kind.slot(name)
            {
                state.set_slot(self.rw, slot, Some(value));
            }
        }
        state.attributes.extend_from_slice(self.source.discardable_attributes(self.rw));
        adjust(self.rw, &mut state);
        self.rw.create(&state).result_at(self.rw, 0)
    }

    /// Builds an op of `kind` whose result has the type of its first operand.
    pub fn apply(&mut self, kind: &'static OpDef, operands: &[Value]) -> Value {
        self.build(kind, operands, operands[0].ty(self.rw))
    }

    /// Builds an op of `kind` that has the row's own operands and type.
    pub fn replace_with(&mut self, kind: &'static OpDef) -> Values {
        one(self.build(kind, self.operands, self.ty))
    }

    /// The integer `number` of type `ty`, or a splat of it.
    pub fn integer(&mut self, ty: Type, number: i64) -> Value {
        let element = IntegerAttr::get(self.rw, ty.element_or_self(self.rw), number);
        llvm::Constant::build(self.rw, Attribute::splat(self.rw, ty, element), ty).res(self.rw)
    }

    /// The floating-point `number` in the row's type.
    pub fn float(&mut self, number: f64) -> Value {
        let element = FloatAttr::get(self.rw, self.ty.element_or_self(self.rw), number);
        llvm::Constant::build(self.rw, Attribute::splat(self.rw, self.ty, element), self.ty).res(self.rw)
    }

    /// Compares two integers.
    pub fn compare(&mut self, predicate: llvm::ICmpPredicate, lhs: Value, rhs: Value) -> Value {
        llvm::ICmp::build(self.rw, predicate, lhs, rhs).res(self.rw)
    }

    /// `yes` where `condition` holds, and `no` elsewhere.
    pub fn select(&mut self, condition: Value, yes: Value, no: Value) -> Value {
        self.build(llvm::Select::DEF, &[condition, yes, no], yes.ty(self.rw))
    }

    /// The operand, cut short or extended by `extension` to the row's type.
    pub fn resize(&mut self, extension: &'static OpDef) -> Values {
        let width = |ty: Type| ty.element_or_self(self.rw).bit_width(self.rw);
        match width(self.operands[0].ty(self.rw)).cmp(&width(self.ty)) {
            std::cmp::Ordering::Less => self.replace_with(extension),
            std::cmp::Ordering::Equal => one(self.operands[0]),
            std::cmp::Ordering::Greater => self.replace_with(llvm::Trunc::DEF),
        }
    }

    /// Builds an intrinsic that gives a struct of the row's type and `second`, and takes that apart.
    pub fn pair(&mut self, kind: &'static OpDef, second: Type) -> Values {
        let ty = llvm::StructType::literal(self.rw, &[self.ty, second]);
        let pair = self.build(kind, self.operands, ty.into());
        (0..2).map(|index| llvm::ExtractValue::at(self.rw, pair, &[index])).collect()
    }
}

/// A list of one value.
pub(super) fn one(value: Value) -> Values {
    smallvec::smallvec![value]
}

/// The property of an `llvm` op that means what `name = value` does on an `arith` or `math` op.
fn translate(cx: &Context, name: &'static str, value: Attribute) -> Option<(&'static str, Attribute)> {
    Some(match name {
        "fastmath" => (
            "fastmathFlags",
            llvm::Fastmath::encode(cx, same_flags(arith::FastMathFlags::decode(cx, value)?)?),
        ),
        "overflowFlags" => (
            name,
            llvm::OverflowClause::encode(cx, same_flags(arith::IntegerOverflowFlags::decode(cx, value)?)?),
        ),
        "roundingmode" => {
            use llvm::RoundingMode::*;
            let modes = [Tonearest, Downward, Upward, Towardzero, Tonearestaway];
            (name, llvm::RoundingMode::encode(cx, modes[arith::RoundingMode::decode(cx, value)? as usize]))
        }
        // Predicates are numbered alike.
        _ => (name, value),
    })
}

/// The flags of `To` that are spelled as those set in `flags` are.
fn same_flags<From: Enumeration, To: Enumeration>(flags: From) -> Option<To> {
    let set = From::TABLE.cases.iter().filter(|case| case.1 & flags.bits() == case.1);
    To::from_bits(set.filter_map(|case| To::from_name(case.0)).fold(0, |bits, flag| bits | flag.bits()))
}

/// Adds a pattern for each pair of an op and the `llvm` op that does the same.
pub(super) fn with_counterparts<C: TypeConverter>(
    conversion: Conversion<C>,
    table: &[(&'static OpDef, &'static OpDef)],
) -> Conversion<C> {
    table.iter().fold(conversion, |conversion, &(source, target)| {
        conversion.pattern_for(source, move |op, cv| lower(op, cv, &|row| row.replace_with(target)))
    })
}

/// Adds a pattern for each pair of an op and its lowering.
pub(super) fn with_lowerings<C: TypeConverter>(
    conversion: Conversion<C>,
    table: &[(&'static OpDef, Lowering)],
) -> Conversion<C> {
    table.iter().fold(conversion, |conversion, &(source, build)| {
        conversion.pattern_for(source, move |op, cv| lower(op, cv, &build))
    })
}

/// Replaces an op that computes on numbers with what `build` makes of each row.
pub(super) fn lower<C: TypeConverter>(
    op: Op,
    cv: &mut Converter<C>,
    build: &dyn Fn(&mut Row) -> Values,
) -> Option<Rewritten> {
    let is_foreign = |ty: Type| {
        let element = ty.element_or_self(cv);
        element.float_kind(cv).is_some() && cv.ty(element) != Some(element)
    };
    if op.operand_types(cv).chain(op.result_types(cv)).any(is_foreign) {
        return cv.decline("LLVM has no arithmetic in this floating-point format");
    }
    lower_bits(op, cv, build)
}

/// As [`lower`], for an op that only moves bits, and so serves any floating-point format.
pub(super) fn lower_bits<C: TypeConverter>(
    source: Op,
    cv: &mut Converter<C>,
    build: &dyn Fn(&mut Row) -> Values,
) -> Option<Rewritten> {
    let types: Option<Types> = source.result_types(cv).map(|ty| cv.ty(ty)).collect();
    let Some(types) = types.filter(|types| !types[0].is::<TensorType>(cv)) else {
        return cv.decline("its result's type has no counterpart in LLVM");
    };
    let operands = cv.operands(source);
    let vector = source.operand_types(cv).next().and_then(|ty| ty.cast::<VectorType>(cv));
    let results = match vector.map(|vector| vector.shape(cv)) {
        Some([rows @ .., _]) if !rows.is_empty() => {
            let rows = Shape::from_slice(rows);
            unroll(cv, source, &operands, &types, &rows, build)?
        }
        _ => build(&mut Row { rw: cv, source, operands: &operands, ty: types[0] }),
    };
    Some(cv.replace(source, results))
}

/// Builds each row of n-D vectors, which are nested arrays of `rows` rows.
fn unroll(
    rw: &mut Rewriter,
    source: Op,
    operands: &[Value],
    types: &[Type],
    rows: &[i64],
    build: &dyn Fn(&mut Row) -> Values,
) -> Option<Values> {
    let mut position: Shape = rows.iter().map(|_| 0).collect();
    let ty = llvm::type_at(rw, types[0], &position).ok()?;
    let mut results: Values = types.iter().map(|&ty| llvm::Poison::build(rw, ty).res(rw)).collect();
    loop {
        let operands: Values =
            operands.iter().map(|&whole| llvm::ExtractValue::at(rw, whole, &position)).collect();
        for (whole, part) in results.iter_mut().zip(build(&mut Row { rw, source, operands: &operands, ty })) {
            *whole = llvm::InsertValue::at(rw, *whole, part, &position);
        }
        let Some(dimension) = (0..rows.len()).rfind(|&dimension| position[dimension] + 1 < rows[dimension])
        else {
            return Some(results);
        };
        position[dimension] += 1;
        position[dimension + 1..].fill(0);
    }
}
