//! Dialect conversion: rewriting every op that a target forbids, while types change.
//!
//! A pattern's edits take effect at once, and are never undone. Where a converted value meets an op that
//! is not converted, an `unrealized_conversion_cast` stands between them.

mod casts;
mod converter;
mod driver;
mod retype;
mod target;

use std::sync::Arc;

pub use casts::ReconcileUnrealizedCasts;
pub use converter::Converter;
use weft::declare::OpDef;
use weft::prelude::*;

use self::target::{Rule, Target};
use crate::patterns::{Pattern, Patterns, function_name};

/// Says what each type becomes. A function from a type to an optional type is one.
pub trait TypeConverter: Sync + 'static {
    /// The types that stand for `ty`: usually one, and `ty` itself if it stays. `None` if it has no way.
    fn convert(&self, cx: &Context, ty: Type) -> Option<Types>;

    /// Builds values of `types` from `inputs`, in either direction, where a cast would otherwise remain.
    fn materialize(&self, _rw: &mut Rewriter, _inputs: &[Value], _types: &[Type]) -> Option<Values> {
        None
    }
}

impl<F: Fn(&Context, Type) -> Option<Type> + Sync + 'static> TypeConverter for F {
    fn convert(&self, cx: &Context, ty: Type) -> Option<Types> {
        Some(smallvec::smallvec![self(cx, ty)?])
    }
}

/// The [`TypeConverter`] that leaves every type as it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct SameTypes;

impl TypeConverter for SameTypes {
    fn convert(&self, _: &Context, ty: Type) -> Option<Types> {
        Some(smallvec::smallvec![ty])
    }
}

type Apply<C> = dyn Fn(Op, &mut Converter<C>) -> Option<Rewritten> + Send + Sync;

type Prepare<C> = dyn Fn(Op, &mut Converter<C>) -> Option<()> + Send + Sync;

/// Patterns, a type converter, and the target that says which ops may remain.
///
/// An op that the target does not mention is converted if a pattern applies, and otherwise stays.
pub struct Conversion<C = SameTypes> {
    types: C,
    patterns: Patterns<Apply<C>>,
    serial: Set<&'static OpDef>,
    preparations: Vec<Box<Prepare<C>>>,
    target: Target<C>,
    is_full: bool,
    folds: bool,
    is_parallel: bool,
}

impl<C: TypeConverter> Conversion<C> {
    /// A conversion with no patterns, in which `types` says what types become.
    pub fn new(types: C) -> Self {
        let (patterns, serial, preparations, target) = Default::default();
        Self {
            types,
            patterns,
            serial,
            preparations,
            target,
            is_full: false,
            folds: false,
            is_parallel: false,
        }
    }

    /// The type converter.
    pub fn types(&self) -> &C {
        &self.types
    }

    /// Adds a pattern. It declines before it edits, and otherwise ends with [`Converter::replace`] or by
    /// making its op legal. The ops that it creates are converted in turn.
    #[must_use]
    pub fn pattern<T: OpView>(
        self,
        apply: impl Fn(T, &mut Converter<C>) -> Option<Rewritten> + Send + Sync + 'static,
    ) -> Self {
        self.pattern_with_benefit(1, apply)
    }

    /// Adds a pattern. Of those for one op, the one with the highest benefit is tried first.
    #[must_use]
    pub fn pattern_with_benefit<T: OpView, F>(mut self, benefit: u32, apply: F) -> Self
    where
        F: Fn(T, &mut Converter<C>) -> Option<Rewritten> + Send + Sync + 'static,
    {
        let apply: Arc<Apply<C>> = Arc::new(move |op: Op, cv: &mut Converter<C>| apply(op.cast(cv)?, cv));
        self.patterns.add(T::KIND, Pattern { name: function_name::<F>(), benefit, apply });
        self
    }

    /// Adds a pattern for the ops of `kind`, for conversions that come from a table.
    #[must_use]
    pub fn pattern_for<F>(mut self, kind: &'static OpDef, apply: F) -> Self
    where
        F: Fn(Op, &mut Converter<C>) -> Option<Rewritten> + Send + Sync + 'static,
    {
        self.patterns
            .add(Some(kind), Pattern { name: function_name::<F>(), benefit: 1, apply: Arc::new(apply) });
        self
    }

    /// Converts functions in parallel, and then the ops around them. A pattern may edit only the function
    /// that its op is in, and [declare symbols](Rewriter::declare_symbol) whose name decides their content.
    #[must_use]
    pub fn parallel(self) -> Self {
        Self { is_parallel: true, ..self }
    }

    /// In a [parallel](Self::parallel) conversion, converts each `T` afterwards and in source order, so
    /// that its patterns may read and edit the whole module, and pick fresh symbol names.
    #[must_use]
    pub fn serial<T: OpView>(mut self) -> Self {
        self.serial.extend(T::KIND);
        self
    }

    /// In a [parallel](Self::parallel) conversion, runs `prepare` on each isolated `T` on its own thread, once
    /// the ops inside it are converted. There it can do the part of `T`'s pattern that edits only the inside,
    /// such as converting the entry block. The ops that it creates must be legal. It is left out for a `T`
    /// that is legal or has several patterns.
    #[must_use]
    pub fn prepare<T: OpView>(
        mut self,
        prepare: impl Fn(T, &mut Converter<C>) -> Option<()> + Send + Sync + 'static,
    ) -> Self {
        self.preparations.push(Box::new(move |op, cv| prepare(op.cast(cv)?, cv)));
        self
    }

    /// First tries to fold each op that has a pattern.
    #[must_use]
    pub fn fold_first(self) -> Self {
        Self { folds: true, ..self }
    }

    /// Makes it an error for any op to remain that is not declared legal.
    #[must_use]
    pub fn full(self) -> Self {
        Self { is_full: true, ..self }
    }

    /// Lets the ops of a dialect remain, but for those that have a rule of their own.
    #[must_use]
    pub fn legal_dialect(mut self, name: &'static str) -> Self {
        self.target.dialects.push((name, true));
        self
    }

    /// Makes it an error for an op of a dialect to remain, but for those that have a rule of their own.
    #[must_use]
    pub fn illegal_dialect(mut self, name: &'static str) -> Self {
        self.target.dialects.push((name, false));
        self
    }

    /// Lets each `T` remain.
    #[must_use]
    pub fn legal<T: OpView + 'static>(self) -> Self {
        self.legal_if(|_: T, _, _| true)
    }

    /// Makes it an error for a `T` to remain.
    #[must_use]
    pub fn illegal<T: OpView + 'static>(self) -> Self {
        self.legal_if(|_: T, _, _| false)
    }

    /// Lets a `T` remain exactly if `test` holds. A rule for an interface or for [`Op`] counts only where
    /// neither the op nor its dialect has one.
    #[must_use]
    pub fn legal_if<T: OpView + 'static>(
        mut self,
        test: impl Fn(T, &Ir, &C) -> bool + Send + Sync + 'static,
    ) -> Self {
        let rule: Box<Rule<C>> = Box::new(move |op, ir, types| Some(test(op.cast(ir)?, ir, types)));
        match T::KIND {
            Some(kind) => _ = self.target.kinds.insert(kind, rule),
            None => self.target.general.push(rule),
        }
        self
    }

    /// Converts the ops inside `root`. The error names an op that could not be converted, and says why.
    pub fn run(&self, root: impl Into<Op>, rw: &mut Rewriter) -> Result {
        driver::run(self, root.into(), rw)
    }
}
