//! Traits: facts about an op that its declaration lists, and the checks that they bring.

use std::any::TypeId;
use std::marker::PhantomData;

use crate::attributes::StringAttr;
use crate::declare::{OpDef, OpView, VerifyFn};
use crate::types::DYNAMIC;
use crate::{Context, Ir, Map, Op, Result, Type, ensure};

/// A fact about an op, listed in `#[op(traits(...))]`. Any empty type can be one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an op trait",
    note = "an interface goes in `implements(...)`; for a trait of your own, implement `OpTrait`"
)]
pub trait OpTrait: 'static {
    /// The bits that make the built-in traits quick to test. Leave it 0.
    const FLAG: u32 = 0;
    /// A check to run before the op's own.
    const VERIFY: Option<VerifyFn> = None;
    /// A check to run after the ops inside were checked.
    const VERIFY_REGIONS: Option<VerifyFn> = None;
    /// The terminator that the custom form may leave out.
    const TERMINATOR: Option<fn() -> Option<&'static OpDef>> = None;
}

/// A trait, as an entry of an op's table.
pub struct TraitDef {
    pub(crate) id: TypeId,
    pub(crate) verify: Option<VerifyFn>,
    pub(crate) verify_regions: Option<VerifyFn>,
    pub(crate) terminator: Option<fn() -> Option<&'static OpDef>>,
    /// The trait's name, as the declaration wrote it.
    pub name: &'static str,
}

impl TraitDef {
    /// The entry for `T`.
    pub const fn of<T: OpTrait>(name: &'static str) -> Self {
        Self {
            id: TypeId::of::<T>(),
            verify: T::VERIFY,
            verify_regions: T::VERIFY_REGIONS,
            terminator: T::TERMINATOR,
            name,
        }
    }
}

macro_rules! traits {
    ($($(#[$doc:meta])* $name:ident = $flag:expr $(, $hook:ident = $check:expr)*;)*) => {$(
        $(#[$doc])*
        pub enum $name {}

        impl OpTrait for $name {
            const FLAG: u32 = $flag;
            $(const $hook: Option<VerifyFn> = Some($check);)*
        }
    )*};
}

traits! {
    /// The op neither reads nor writes memory.
    NoMemoryEffect = 1 << 0;
    /// The op ends without a fault for any operands, so it may run when it otherwise would not.
    Speculatable = 1 << 1;
    /// Both [`NoMemoryEffect`] and [`Speculatable`].
    Pure = NoMemoryEffect::FLAG | Speculatable::FLAG;
    /// The op has the effects of the ops inside it, and no others but those that it declares.
    RecursiveMemoryEffects = 1 << 2;
    /// The op ends a block.
    Terminator = 1 << 3, VERIFY = |op, ir| {
        ensure!(op.next(ir).is_none(), "must be the last op of its block");
        Ok(())
    };
    /// The op is a terminator that hands its operands to the op around it.
    ReturnLike = 1 << 4;
    /// The op's regions need no terminators.
    NoTerminator = 1 << 5;
    /// Nothing inside the op uses a value from outside it.
    IsolatedFromAbove = 1 << 6;
    /// In the op's regions, a value may be used before its definition.
    GraphRegions = 1 << 7, VERIFY = at_most_one_block;
    /// The op has no operands and folds to a constant.
    ConstantLike = 1 << 8;
    /// The order of the operands does not matter.
    Commutative = 1 << 9;
    /// The op defines a symbol, named by its `sym_name`.
    Symbol = 1 << 10, VERIFY = verify_symbol;
    /// The op's one block holds symbols with distinct names.
    SymbolTable = 1 << 11, VERIFY_REGIONS = verify_symbol_table;
    /// Stack allocations inside the op end with it.
    AutomaticAllocationScope = 1 << 12;
    /// The op works on each element of vectors and tensors by itself.
    Elementwise = 1 << 13, VERIFY = verify_elementwise;
    /// Each region has at most one block.
    SingleBlock = 1 << 14, VERIFY = at_most_one_block;
    /// How often an op directly inside runs depends on all its operands, as in a dataflow graph, so
    /// folds and canonical patterns leave those ops alone.
    PinsOps = 1 << 15;
    /// A copy of the op does not do what the op does, so a function that holds it is never inlined.
    HasIdentity = 0;
    /// Constants inside the op are not hoisted out of it.
    OwnsConstants = 0;
    /// Something refers to the op's block through it, so the block is never merged with another.
    PinsBlock = 0;
    /// No region has arguments.
    NoRegionArguments = 0, VERIFY = |op, ir| {
        let mut entries = op.regions(ir).filter_map(|region| region.entry(ir));
        ensure!(entries.all(|entry| entry.arguments(ir).len() == 0), "takes no arguments in its regions");
        Ok(())
    };
    /// All operands and results have one type, so a format need give only one.
    SameOperandsAndResultType = 0, VERIFY = |op, ir| {
        let mut types = op.result_types(ir).chain(op.operand_types(ir));
        let first = types.next();
        ensure!(types.all(|ty| Some(ty) == first), "needs the same type for all operands and results");
        Ok(())
    };
    /// All operands have one type, so a format need give only one.
    SameTypeOperands = 0, VERIFY = |op, ir| {
        let mut types = op.operand_types(ir);
        let first = types.next();
        ensure!(types.all(|ty| Some(ty) == first), "needs the same type for all operands");
        Ok(())
    };
    /// All operands and results are scalars, or all have compatible shapes.
    SameOperandsAndResultShape = 0, VERIFY = |op, ir| {
        let types = op.operand_types(ir).chain(op.result_types(ir));
        ensure!(shapes_agree(ir, types), "needs the same shape for all operands and results");
        Ok(())
    };
    /// The operand fields of varying size are all equally long, so no segment sizes are kept.
    SameVariadicOperandSize = 0;
    /// The result fields of varying size are all equally long, so no segment sizes are kept.
    SameVariadicResultSize = 0;
}

/// Whether `types` are all scalars, or all have shapes that could be equal at run time.
pub fn shapes_agree(cx: &Context, types: impl Iterator<Item = Type> + Clone) -> bool {
    let scalable = |ty: Type| {
        let vector = ty.cast::<crate::types::VectorType>(cx).filter(|vector| vector.is_scalable(cx));
        vector.map(|vector| vector.scalable(cx))
    };
    let agree = |a: Type, b: Type| {
        let sizes_agree = |(a, b): (&i64, &i64)| a == b || *a == DYNAMIC || *b == DYNAMIC;
        let ranked = a.ranked_shape(cx).zip(b.ranked_shape(cx));
        a.element_type(cx).is_some() == b.element_type(cx).is_some()
            && scalable(a) == scalable(b)
            && ranked.is_none_or(|(a, b)| a.len() == b.len() && a.iter().zip(b).all(sizes_agree))
    };
    types.clone().enumerate().all(|(index, a)| types.clone().take(index).all(|b| a == b || agree(a, b)))
}

fn verify_elementwise(op: Op, ir: &Ir) -> Result {
    use crate::TypeKind::{Tensor, Vector};
    let is_mapped = |ty: &Type| matches!(ty.kind(ir), Vector { .. } | Tensor { .. });
    let mapped = op.operand_types(ir).chain(op.result_types(ir)).filter(is_mapped);
    let Some(first) = mapped.clone().next() else { return Ok(()) };
    ensure!(
        op.operand_types(ir).any(|ty| is_mapped(&ty)),
        "has a non-scalar result, so an operand must be non-scalar"
    );
    ensure!(
        op.result_types(ir).all(|ty| is_mapped(&ty)),
        "has a non-scalar operand, so every result must be non-scalar"
    );
    let is_same_container =
        |ty: Type| std::mem::discriminant(ty.kind(ir)) == std::mem::discriminant(first.kind(ir));
    ensure!(
        mapped.clone().all(is_same_container) && shapes_agree(ir, mapped),
        "needs the same shape and container for all non-scalar operands and results"
    );
    Ok(())
}

fn at_most_one_block(op: Op, ir: &Ir) -> Result {
    for (index, region) in op.regions(ir).enumerate() {
        ensure!(region.entry(ir) == region.last_block(ir), "may have at most one block in region #{index}");
    }
    Ok(())
}

fn verify_symbol(op: Op, ir: &Ir) -> Result {
    if op.attribute(ir, "sym_name").is_none() {
        return Ok(());
    }
    let written = op.attribute(ir, "sym_visibility");
    ensure!(
        written.is_none_or(|value| value.is::<StringAttr>(ir))
            && matches!(op.visibility(ir), "public" | "private" | "nested"),
        "needs a visibility of \"public\", \"private\" or \"nested\""
    );
    ensure!(
        op.parent_op(ir).is_none_or(|parent| parent.might_have::<SymbolTable>(ir)),
        "is a symbol, so its parent must be a symbol table"
    );
    Ok(())
}

fn verify_symbol_table(op: Op, ir: &Ir) -> Result {
    let block = op.regions(ir).next().and_then(|region| region.single_block(ir));
    ensure!(
        op.regions(ir).len() == 1 && block.is_some(),
        "is a symbol table, so it needs one region of one block"
    );
    let mut seen = Map::default();
    for symbol in block.into_iter().flat_map(|block| block.ops(ir)) {
        if let Some(name) = symbol.symbol_name(ir)
            && let Some(first) = seen.insert(name, symbol)
        {
            let message = format_args!("redefinition of symbol named '{}'", name.value(ir));
            let error = crate::Diagnostic::error(ir, symbol.location(ir), message);
            return Err(error.note_at(ir, first.location(ir), "see existing symbol definition here"));
        }
    }
    Ok(())
}

/// One kind of op, or a tuple of several.
pub trait OpClass: 'static {
    /// Whether `op` is of one of the kinds.
    fn includes(ir: &Ir, op: Op) -> bool;

    /// The kinds, for messages.
    fn names() -> Vec<&'static str>;
}

impl<T: OpView + 'static> OpClass for T {
    fn includes(ir: &Ir, op: Op) -> bool {
        op.is::<T>(ir)
    }

    fn names() -> Vec<&'static str> {
        vec![T::NAME]
    }
}

macro_rules! tuple_classes {
    ($(($($part:ident),*))*) => {$(
        impl<$($part: OpClass),*> OpClass for ($($part,)*) {
            fn includes(ir: &Ir, op: Op) -> bool {
                $($part::includes(ir, op))||*
            }

            fn names() -> Vec<&'static str> {
                [$($part::names()),*].concat()
            }
        }
    )*};
}
tuple_classes!((A, B)(A, B, C)(A, B, C, D)(A, B, C, D, E));

/// The op is directly inside a `P`, or an unregistered op. `P` may be a tuple: `HasParent<(For, If)>`.
pub struct HasParent<P>(PhantomData<P>);

impl<P: OpClass> OpTrait for HasParent<P> {
    const VERIFY: Option<VerifyFn> = Some(|op, ir| {
        let fits =
            op.parent_op(ir).is_some_and(|parent| P::includes(ir, parent) || !parent.is_registered(ir));
        ensure!(fits, "expects parent op '{}'", P::names().join("' or '"));
        Ok(())
    });
}

/// Each region has at most one block, which ends in a `T`. The custom form leaves out a `T` with no operands.
pub struct ImplicitTerminator<T>(PhantomData<T>);

impl<T: OpView + 'static> OpTrait for ImplicitTerminator<T> {
    const TERMINATOR: Option<fn() -> Option<&'static OpDef>> = Some(|| T::KIND);
    const VERIFY: Option<VerifyFn> = Some(|op, ir| {
        at_most_one_block(op, ir)?;
        let mut blocks = op.regions(ir).filter_map(|region| region.entry(ir));
        ensure!(blocks.all(|block| block.first_op(ir).is_some()), "expects a block that is not empty");
        Ok(())
    });
    const VERIFY_REGIONS: Option<VerifyFn> = Some(|op, ir| {
        for last in op.regions(ir).filter_map(|region| region.entry(ir)?.last_op(ir)) {
            ensure!(
                last.is::<T>(ir),
                "expects its regions to end with '{}', not '{}'",
                T::NAME,
                last.name(ir)
            );
        }
        Ok(())
    });
}
