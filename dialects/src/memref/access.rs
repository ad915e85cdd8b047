//! Reading and writing elements.

use weft::prelude::*;
use weft::smallvec::SmallVec;

use super::canonical::*;
use super::{Alignment, verify_indices};
use crate::arith::AtomicRMWKind;

type Number = Either<SignlessInteger, AnyFloat>;

/// Reads an element: `memref.load %buffer[%i, %j] : memref<4x?xf32>`.
#[op(name = "memref.load", build(memref, indices), verify)]
#[canonicalize(skip_casts)]
#[format("$memref `[` $indices `]` attr-dict `:` type($memref)")]
pub struct Load {
    #[read]
    memref: Operand<MemRefType>,
    indices: Variadic<Operand<Index>>,
    /// Whether the element is unlikely to be needed again soon.
    #[fallback(BoolAttr::get(cx, false))]
    nontemporal: BoolAttr,
    alignment: Option<Alignment>,
    #[type_of(memref, element_of)]
    result: OpResult,
}

/// Writes an element: `memref.store %value, %buffer[%i, %j] : memref<4x?xf32>`.
#[op(name = "memref.store", build(value, memref, indices), verify)]
#[canonicalize(skip_casts)]
#[format("$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)")]
pub struct Store {
    #[type_of(memref, element_of)]
    value: Operand,
    #[write]
    memref: Operand<MemRefType>,
    indices: Variadic<Operand<Index>>,
    /// Whether the element is unlikely to be needed again soon.
    #[fallback(BoolAttr::get(cx, false))]
    nontemporal: BoolAttr,
    alignment: Option<Alignment>,
}

impl Verify for Load {
    fn verify(self, ir: &Ir) -> Result {
        verify_indices(ir, self.memref(ir), self.operands(ir).len() - 1)
    }
}

impl Verify for Store {
    fn verify(self, ir: &Ir) -> Result {
        verify_indices(ir, self.memref(ir), self.operands(ir).len() - 2)
    }
}

/// Copies every element into a buffer of the same shape, whatever the two layouts.
#[op(name = "memref.copy", traits(SameOperandsAndResultShape), verify)]
#[canonicalize(skip_forgetful_casts, erase_idle_copy)]
#[format("$source `,` $target attr-dict `:` type($source) `to` type($target)")]
pub struct Copy {
    #[read]
    source: Operand<AnyMemRef>,
    #[write]
    target: Operand<AnyMemRef>,
}

impl Verify for Copy {
    fn verify(self, ir: &Ir) -> Result {
        let [source, target] =
            [self.source(ir), self.target(ir)].map(|memref| memref.ty(ir).element_type(ir));
        ensure!(source == target, "needs the same element type in its source and target");
        Ok(())
    }
}

/// Asks for an element to be brought into a cache: `memref.prefetch %m[%i], read, locality<3>, data`.
#[op(name = "memref.prefetch", syntax, verify)]
#[canonicalize(skip_casts)]
pub struct Prefetch {
    #[write]
    memref: Operand<MemRefType>,
    indices: Variadic<Operand<Index>>,
    #[name = "isWrite"]
    is_write: BoolAttr,
    /// From 0, for no reuse, to 3, for much.
    #[name = "localityHint"]
    locality_hint: i32,
    #[name = "isDataCache"]
    is_data_cache: BoolAttr,
}

impl Verify for Prefetch {
    fn verify(self, ir: &Ir) -> Result {
        ensure!((0..=3).contains(&self.locality_hint(ir)), "needs a locality from 0 to 3");
        verify_indices(ir, self.memref(ir), self.indices_range(ir).len())
    }
}

/// `%buffer[%i, %j]`, before the buffer's type is known.
pub(super) struct Element(Unresolved, SmallVec<[Unresolved; 4]>);

impl Element {
    pub(super) fn parse(p: &mut dyn Parser) -> Result<Self> {
        Ok(Self(p.operand()?, p.delimited("[", "]", |p| p.operand())?))
    }

    /// Adds the buffer, which is of type `ty`, and the indices to the op's operands.
    pub(super) fn resolve(&self, p: &mut dyn Parser, state: &mut OpState, ty: Type) -> Result {
        state.operands.push(p.resolve(self.0, ty)?);
        self.1
            .iter()
            .try_for_each(|&index| p.resolve(index, Type::INDEX).map(|index| state.operands.push(index)))
    }
}

impl Syntax for Prefetch {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        fn choice(p: &mut dyn Parser, yes: &str, no: &str) -> Result<BoolAttr> {
            p.expect(",")?;
            let holds = p.eat(yes);
            if !holds && !p.eat(no) {
                return Err(p.unexpected(format_args!("'{yes}' or '{no}'")));
            }
            Ok(BoolAttr::get(p.context(), holds))
        }
        let element = Element::parse(p)?;
        let is_write = choice(p, "write", "read")?;
        [",", "locality", "<"].into_iter().try_for_each(|text| p.expect(text))?;
        let locality = p.attribute_of_type(Type::I32)?;
        p.expect(">")?;
        let is_data_cache = choice(p, "data", "instr")?;
        for (name, value) in
            [("isWrite", *is_write), ("localityHint", locality), ("isDataCache", *is_data_cache)]
        {
            state.set(p.context(), name, value);
        }
        p.attr_dict(state)?;
        let ty = p.colon_type()?;
        element.resolve(p, state, ty)
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        p.put(" ").put(self.memref(ir)).put("[").list(self.indices(ir));
        p.put(if self.is_write(ir).value(ir) { "], write" } else { "], read" });
        p.put(", locality<").put(self.locality_hint(ir));
        p.put(if self.is_data_cache(ir).value(ir) { ">, data" } else { ">, instr" });
        p.attr_dict(self, ir, &["isWrite", "localityHint", "isDataCache"])
            .put(" : ")
            .put(self.memref(ir).ty(ir));
    }
}

/// Combines an element with a value in one indivisible step, and gives what the element was.
#[op(name = "memref.atomic_rmw", verify)]
#[canonicalize(skip_casts)]
#[format(
    "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` `->` type($result)"
)]
pub struct AtomicRMW {
    kind: AtomicRMWKind,
    #[type_of(memref, element_of)]
    value: Operand<Number>,
    #[read]
    #[write]
    memref: Operand<MemRefType>,
    indices: Variadic<Operand<Index>>,
    #[type_of(value)]
    result: OpResult,
}

impl Verify for AtomicRMW {
    fn verify(self, ir: &Ir) -> Result {
        use AtomicRMWKind::*;
        let (kind, is_float) = (self.kind(ir), self.value(ir).ty(ir).is::<AnyFloat>(ir));
        let takes_float = matches!(kind, Addf | Mulf | Maximumf | Maxnumf | Minimumf | Minnumf);
        ensure!(
            kind == Assign || takes_float == is_float,
            "needs {} for '{}'",
            if takes_float { "a floating-point number" } else { "an integer" },
            kind.name()
        );
        verify_indices(ir, self.memref(ir), self.indices_range(ir).len())
    }
}

/// Replaces an element by what a region computes from it, in one indivisible step.
#[op(name = "memref.generic_atomic_rmw", traits(ImplicitTerminator<AtomicYield>), syntax, verify, verify_regions)]
pub struct GenericAtomicRMW {
    #[read]
    #[write]
    memref: Operand<Of<MemRefType, Number>>,
    indices: Variadic<Operand<Index>>,
    #[type_of(memref, element_of)]
    result: OpResult,
    #[blocks(1)]
    atomic_body: Region,
}

impl GenericAtomicRMW {
    /// The block that computes the new element from the present one.
    pub fn body(self, ir: &Ir) -> Block {
        self.atomic_body(ir).entry(ir).expect("the op has a block")
    }
}

impl Verify for GenericAtomicRMW {
    fn verify(self, ir: &Ir) -> Result {
        let ty = self.result(ir).ty(ir);
        ensure!(
            self.body(ir).argument_types(ir).eq([ty]),
            "needs one block argument, of type {}",
            ty.display(ir)
        );
        verify_indices(ir, self.memref(ir), self.indices_range(ir).len())
    }
}

impl VerifyRegions for GenericAtomicRMW {
    /// The body may run several times before its result is kept.
    fn verify_regions(self, ir: &Ir) -> Result {
        // What is inside an isolated op is yet to verify, so its effects cannot be asked for.
        let has_effects = |op: &Op| {
            op.is_isolated(ir)
                || op.own_effects(ir).map_or(op.is_registered(ir), |effects| !effects.is_empty())
        };
        match self.walk(ir).find(has_effects) {
            Some(op) => {
                Err(op.error(ir, "has side effects, so it cannot be inside 'memref.generic_atomic_rmw'"))
            }
            None => Ok(()),
        }
    }
}

impl Syntax for GenericAtomicRMW {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        let element = Element::parse(p)?;
        p.expect(":")?;
        let ty: MemRefType = p.type_of_kind()?;
        element.resolve(p, state, *ty)?;
        state.result_types.push(ty.element(p.context()));
        state.regions.push(p.region(&[])?);
        p.attr_dict(state)
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        p.put(" ")
            .put(self.memref(ir))
            .put("[")
            .list(self.indices(ir))
            .put("] : ")
            .put(self.memref(ir).ty(ir));
        p.put(" ").region(self.atomic_body(ir), RegionStyle::FULL).attr_dict(self, ir, &[]);
    }
}

/// Gives the new element in a [`GenericAtomicRMW`].
#[op(name = "memref.atomic_yield", traits(Pure, Terminator, ReturnLike, HasParent<GenericAtomicRMW>), verify)]
#[format("$value attr-dict `:` type($value)")]
pub struct AtomicYield {
    value: Operand,
}

impl Verify for AtomicYield {
    fn verify(self, ir: &Ir) -> Result {
        let parent = self.parent_op(ir).filter(|parent| parent.is_registered(ir));
        ensure!(
            parent.is_none_or(|parent| parent.result_types(ir).eq(self.operand_types(ir))),
            "needs an operand of the type of its parent's result"
        );
        Ok(())
    }
}
