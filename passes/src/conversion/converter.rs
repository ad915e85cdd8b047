//! The rewriter that a conversion pattern gets.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;
use weft::Replacement;
use weft::prelude::*;

use super::TypeConverter;
use super::casts::inputs_behind;

/// A [`Rewriter`] that also knows what types and values become.
///
/// An op's accessors give its operands as they were, with their old types. [`value`](Self::value) gives
/// the converted one.
pub struct Converter<'a, 'r, C> {
    rw: &'a mut Rewriter<'r>,
    types: &'a C,
    /// Some of the types that were found to become exactly one, each in the place that its index gives.
    recent: [Cell<Option<(Type, Type)>>; 32],
    /// For a value of an old type, the cast of it to its new types.
    forward: Map<Value, Op>,
    /// Every cast that this conversion made.
    casts: SmallVec<[Op; 32]>,
    error: Option<Diagnostic>,
}

impl<'r, C> Deref for Converter<'_, 'r, C> {
    type Target = Rewriter<'r>;

    #[inline]
    fn deref(&self) -> &Rewriter<'r> {
        self.rw
    }
}

impl<'r, C> DerefMut for Converter<'_, 'r, C> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Rewriter<'r> {
        self.rw
    }
}

/// Types.
impl<'a, 'r, C: TypeConverter> Converter<'a, 'r, C> {
    pub(super) fn new(rw: &'a mut Rewriter<'r>, types: &'a C) -> Self {
        Self {
            rw,
            types,
            recent: Default::default(),
            forward: Map::default(),
            casts: SmallVec::new(),
            error: None,
        }
    }

    /// Runs `pattern` by itself, outside any conversion.
    pub(crate) fn apply_once<R>(
        rw: &'a mut Rewriter<'r>,
        types: &'a C,
        pattern: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let mut cv = Self::new(rw, types);
        let outcome = pattern(&mut cv);
        cv.finish();
        outcome
    }

    /// The type converter.
    #[inline]
    pub fn types(&self) -> &'a C {
        self.types
    }

    /// The types that `ty` becomes.
    #[inline]
    pub fn types_of(&self, ty: Type) -> Option<Types> {
        let place = &self.recent[ty.index() % self.recent.len()];
        if let Some((_, only)) = place.get().filter(|&(old, _)| old == ty) {
            return Some(smallvec::smallvec![only]);
        }
        let types = self.types.convert(self.rw, ty)?;
        if let [only] = types[..] {
            place.set(Some((ty, only)));
        }
        Some(types)
    }

    /// The one type that `ty` becomes.
    #[inline]
    pub fn ty(&self, ty: impl Into<Type>) -> Option<Type> {
        if let [only] = self.types_of(ty.into())?[..] { Some(only) } else { None }
    }

    /// The one type that the type of `value` becomes.
    #[inline]
    pub fn type_of(&self, value: Value) -> Option<Type> {
        self.ty(value.ty(self))
    }

    /// The types that all of `types` become, in one list.
    pub fn all_types(&self, types: impl IntoIterator<Item = Type>) -> Option<Types> {
        let mut converted = Types::new();
        for ty in types {
            match self.ty(ty) {
                Some(only) => converted.push(only),
                None => converted.extend(self.types_of(ty)?),
            }
        }
        Some(converted)
    }

    /// Ends the conversion with `error`, even if the op might have stayed: `return cv.fail(...)`.
    pub fn fail<T>(&mut self, error: Diagnostic) -> Option<T> {
        self.error.get_or_insert(error);
        None
    }

    pub(super) fn take_error(&mut self) -> Option<Diagnostic> {
        self.error.take()
    }
}

/// Values.
impl<C: TypeConverter> Converter<'_, '_, C> {
    /// The one value that `value` becomes; `value` itself if its type does not become exactly one.
    #[inline]
    pub fn value(&mut self, value: Value) -> Value {
        self.ready(value).unwrap_or_else(|| if let [only] = self.values(value)[..] { only } else { value })
    }

    /// The values that `value` becomes; `value` itself if its type cannot be converted.
    pub fn values(&mut self, value: Value) -> Values {
        self.try_values(value).unwrap_or_else(|| smallvec::smallvec![value])
    }

    /// The values that all of `values` become, in one list.
    pub fn all_values(&mut self, values: impl IntoIterator<Item = Value>) -> Values {
        let mut converted = Values::new();
        for value in values {
            match self.ready(value) {
                Some(only) => converted.push(only),
                None => converted.extend(self.values(value)),
            }
        }
        converted
    }

    /// The values that the operands of `op` become, in one list.
    pub fn operands(&mut self, op: impl Into<Op>) -> Values {
        let op = op.into();
        let mut operands = Values::new();
        op.operands(self).for_each(|value| operands.push(value));
        self.all_values(operands)
    }

    /// Makes the casts that `op`'s operands need, or gives a type that has no conversion.
    pub(super) fn convert_operands(&mut self, op: Op) -> Result<(), Type> {
        (0..op.operand_count(self)).try_for_each(|index| {
            let operand = op.operand(self, index);
            let is_done = self.ready(operand).is_some() || self.try_values(operand).is_some();
            if is_done { Ok(()) } else { Err(operand.ty(self)) }
        })
    }

    /// The usual case: `value` is of its new type already, or is a cast of one value that is.
    #[inline]
    fn ready(&self, value: Value) -> Option<Value> {
        let ty = self.type_of(value)?;
        if value.ty(self) == ty {
            return Some(value);
        }
        let cast = value.defined_by::<UnrealizedConversionCast>(self)?;
        let is_simple = cast.operand_count(self) == 1 && cast.result_count(self) == 1;
        is_simple.then(|| cast.operand(self, 0)).filter(|input| input.ty(self) == ty)
    }

    fn try_values(&mut self, value: Value) -> Option<Values> {
        let ty = value.ty(self);
        let types = self.types_of(ty)?;
        if types[..] == [ty] {
            return Some(smallvec::smallvec![value]);
        } else if types.is_empty() {
            return Some(Values::new());
        } else if let Some(inputs) = inputs_behind(&[value], &types, self) {
            return Some(inputs);
        }
        let known = self.forward.get(&value).copied().filter(|cast| cast.is_live(self));
        let cast = known.unwrap_or_else(|| {
            let point = point_after(value, self);
            let cast = self.cast_at(point.unwrap_or(self.point()), &[value], &types);
            // Only a cast just after the definition is sure to dominate the next use.
            self.forward.extend(point.map(|_| (value, cast)));
            cast
        });
        Some(cast.results(self).collect())
    }

    fn cast_at(&mut self, point: Point, inputs: &[Value], types: &[Type]) -> Op {
        let cast = *self.rw.within(point, |rw| UnrealizedConversionCast::build(rw, inputs, types));
        self.casts.push(cast);
        cast
    }

    /// `value` as a value of type `ty`, through a cast if it is of another.
    pub fn cast(&mut self, value: Value, ty: Type) -> Value {
        if value.ty(self) == ty {
            return value;
        }
        let behind = inputs_behind(&[value], &[ty], self).map(|inputs| inputs[0]);
        behind.unwrap_or_else(|| self.cast_at(self.point(), &[value], &[ty]).result_at(self, 0))
    }

    /// Makes the users of `old` use `new`, which may be of other types, or several values.
    pub fn replace_value(&mut self, old: Value, new: &[Value]) {
        let ty = old.ty(self);
        if let [only] = *new
            && only.ty(self) == ty
        {
            return self.rw.replace_all_uses(old, only);
        }
        let wants_new = |user: &Op| {
            user.is::<UnrealizedConversionCast>(self)
                && user.operand_count(self) == 1
                && user.result_types(self).eq(new.iter().map(|value| value.ty(self)))
                && !user.results(self).any(|result| new.contains(&result))
        };
        for cast in old.users(self).filter(wants_new).collect::<SmallVec<[Op; 2]>>() {
            self.rw.replace_op(cast, new);
        }
        if !old.is_unused(self) {
            let own_point = if let [only] = *new { point_after(only, self) } else { None };
            let cast = self.cast_at(own_point.unwrap_or(self.point()), new, &[ty]).result_at(self, 0);
            self.rw.replace_all_uses(old, cast);
        }
    }

    /// Replaces `op` with values that may be of other types: one for each result.
    #[inline]
    pub fn replace(&mut self, op: impl Into<Op>, new: impl Replacement) -> Rewritten {
        let values = new.values(self);
        self.replace_groups(op, values.chunks(1))
    }

    /// Replaces `op` with a list of values for each of its results.
    pub fn replace_groups(
        &mut self,
        op: impl Into<Op>,
        groups: impl IntoIterator<Item = impl AsRef<[Value]>>,
    ) -> Rewritten {
        let op = op.into();
        self.rw.before(op);
        let mut count = 0;
        for group in groups {
            self.replace_value(op.result_at(self, count), group.as_ref());
            count += 1;
        }
        assert!(count == op.result_count(self), "'{}' needs a replacement for each result", op.name(self));
        self.rw.erase_op(op)
    }

    /// Gives `block` arguments of the converted types. It declines, with no edit, if one has none.
    /// Branches to the block are left to their own patterns.
    pub fn convert_block(&mut self, block: Block) -> Option<()> {
        if block.argument_types(self).all(|ty| self.ty(ty) == Some(ty)) {
            return Some(());
        }
        let types: SmallVec<[Types; 8]> =
            block.argument_types(self).map(|ty| self.types_of(ty)).collect::<Option<_>>()?;
        self.convert_block_to(block, &types, |_, _, arguments| arguments.into());
        Some(())
    }

    /// Replaces each argument of `block` with arguments of the `types` listed for it. `join` gets the old
    /// argument and the new ones, and builds the values that stand for the old, at the block's start.
    pub fn convert_block_to(
        &mut self,
        block: Block,
        types: &[Types],
        mut join: impl FnMut(&mut Self, Value, &[Value]) -> Values,
    ) {
        if block.argument_types(self).zip(types).all(|(old, new)| new[..] == [old]) {
            return;
        }
        let (point, location) = (self.point(), self.current_location());
        let old: Values = block.arguments(self).collect();
        for (&argument, types) in old.iter().zip(types) {
            let origin = argument.location(self);
            self.rw.at(Point::Start(block)).with_location(origin);
            let arguments: Values = types.iter().map(|&ty| self.rw.add_argument(block, ty)).collect();
            let joined = join(self, argument, &arguments);
            self.replace_value(argument, &joined);
        }
        self.rw.erase_arguments(block, |position| position < old.len());
        if !matches!(point, Point::Before(op) if !op.is_live(self)) {
            self.rw.at(point).with_location(location);
        }
    }

    /// Converts the arguments of every block of `region`. It declines, with no edit, if one has no conversion.
    pub fn convert_region(&mut self, region: Region) -> Option<()> {
        let is_due = |block: &Block| block.argument_types(self).any(|ty| self.ty(ty) != Some(ty));
        let blocks: SmallVec<[Block; 4]> = region.blocks(self).filter(is_due).collect();
        self.all_types(blocks.iter().flat_map(|block| block.argument_types(self)))?;
        blocks.into_iter().try_for_each(|block| self.convert_block(block))
    }

    /// Erases the casts that nothing needs, and lets the type converter replace the rest.
    pub(super) fn finish(self) {
        let Self { rw, types, casts, .. } = self;
        for &cast in casts.iter().rev() {
            if cast.is_live(rw) && cast.is_unused(rw) {
                rw.erase_op(cast);
            }
        }
        for cast in casts {
            if cast.is_live(rw) {
                let (inputs, wanted): (Values, Types) =
                    (cast.operands(rw).collect(), cast.result_types(rw).collect());
                let values = inputs_behind(&inputs, &wanted, rw);
                if let Some(values) = values.or_else(|| types.materialize(rw.before(cast), &inputs, &wanted))
                {
                    rw.replace_op(cast, values);
                }
            }
        }
    }
}

/// The first place where `value` can be used, unless it is a terminator's result.
fn point_after(value: Value, ir: &Ir) -> Option<Point> {
    match value.definition(ir) {
        Definition::Result(op, _) => op.next(ir).map(Point::Before),
        Definition::Argument(block, _) => Some(Point::Start(block)),
    }
}
