//! Stack slots, addresses, loads and stores.

use smallvec::SmallVec;
use weft::prelude::*;

use super::atomics::verify_access;
use super::casts::verify_dereferenceable;
use crate::llvm::*;

pub(in crate::llvm) const OPS: OpList = ops![Alloca, GEP, Load, Store, VaArg];

/// Room on the stack until the function returns: `llvm.alloca %n x i32 : (i64) -> !llvm.ptr`.
#[op(name = "llvm.alloca", build(array_size, elem_type, res), syntax, verify)]
pub struct Alloca {
    array_size: Operand<SignlessInteger>,
    elem_type: TypeOf<Type>,
    alignment: Option<u64>,
    inalloca: bool,
    #[allocate]
    res: OpResult<Pointer>,
}

impl Syntax for Alloca {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        if p.eat("inalloca") {
            state.set(p.context(), "inalloca", Attribute::unit(p.context()));
        }
        let size = p.operand()?;
        p.expect("x")?;
        let element = p.ty()?;
        state.set(p.context(), "elem_type", TypeAttr::get(p.context(), element));
        p.attr_dict(state)?;
        let cx = p.context();
        if let Some(alignment) = state.get(cx, "alignment").and_then(|value| value.cast::<IntegerAttr>(cx))
            && let Some(slot) = state.def.slot("alignment").filter(|_| alignment.value(cx) == 0)
        {
            state.set_slot(cx, slot, None);
        }
        p.expect(":")?;
        let ty: FunctionType = p.type_of_kind()?;
        let (&[size_type], &[result]) = (ty.inputs(p.context()), ty.results(p.context())) else {
            return Err(Diagnostic::new("needs a type with one operand and one result"));
        };
        state.operands.push(p.resolve(size, size_type)?);
        state.result_types.push(result);
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        p.put(if self.inalloca(ir) { " inalloca " } else { " " });
        p.put(self.array_size(ir)).put(" x ").put(self.elem_type(ir));
        let elided = ["alignment", "elem_type", "inalloca"];
        p.attr_dict(self, ir, &elided[usize::from(self.alignment(ir) != Some(0))..]);
        p.put(" : ").functional_type(self.operand_types(ir), self.result_types(ir));
    }
}

impl Verify for Alloca {
    fn verify(self, ir: &Ir) -> Result {
        let target_type = self.elem_type(ir).cast::<TargetExtType>(ir);
        ensure!(target_type.is_none_or(|ty| ty.is_in_memory(ir)), "cannot hold this target type");
        Ok(())
    }
}

/// The address of an element or field: `llvm.getelementptr %p[%i, 1] : (!llvm.ptr, i64) -> !llvm.ptr, T`.
///
/// The first index steps over whole `T`s, and each later one into the type reached.
#[op(name = "llvm.getelementptr", traits(Pure), verify, fold, canonicalize(fold::absorb_indices))]
#[format(
    "($no_wrap_flags^)? $base `[` custom<Indices>($dynamic_indices, $raw_constant_indices) `]` attr-dict
          `:` functional-type(operands, results) `,` $elem_type"
)]
pub struct GEP {
    base: Operand<Pointers>,
    dynamic_indices: Variadic<Operand<Integers>>,
    /// Every index, with [`GEP::DYNAMIC`] for those that are operands.
    #[name = "rawConstantIndices"]
    raw_constant_indices: DenseI32ArrayAttr,
    elem_type: TypeOf<Type>,
    #[name = "noWrapFlags"]
    #[default(NoWrap::NONE)]
    no_wrap_flags: NoWrap,
    res: OpResult<Pointers>,
}

/// An index of a [`GEP`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GepIndex {
    /// A number, as the index of a struct's field must be.
    Constant(i32),
    /// An operand.
    Dynamic(Value),
}

impl From<i32> for GepIndex {
    fn from(index: i32) -> Self {
        Self::Constant(index)
    }
}

impl From<Value> for GepIndex {
    fn from(index: Value) -> Self {
        Self::Dynamic(index)
    }
}

impl GEP {
    /// The raw index that stands for the next operand.
    pub const DYNAMIC: i32 = i32::MIN;

    /// Creates the op, whose result is of the type of `base`: `GEP::create(rw, base, ty, [offset])`.
    pub fn create(
        rw: &mut Rewriter,
        base: Value,
        elem_type: Type,
        indices: impl IntoIterator<Item = impl Into<GepIndex>>,
    ) -> Self {
        let (dynamic, raw) = Self::split(rw, indices.into_iter().map(Into::into));
        Self::build(rw, base, &dynamic, raw, elem_type, base.ty(rw))
    }

    /// Replaces the indices.
    pub fn set_indices(self, rw: &mut Rewriter, indices: &[GepIndex]) {
        let (dynamic, raw) = Self::split(rw, indices.iter().copied());
        self.set_dynamic_indices(rw, &dynamic);
        self.set_raw_constant_indices(rw, raw);
    }

    fn split(cx: &Context, indices: impl Iterator<Item = GepIndex>) -> (Values, DenseI32ArrayAttr) {
        let mut dynamic = Values::new();
        let raw = indices.map(|index| match index {
            GepIndex::Constant(index) => index,
            GepIndex::Dynamic(value) => {
                dynamic.push(value);
                Self::DYNAMIC
            }
        });
        let raw = DenseI32ArrayAttr::get(cx, &raw.collect::<SmallVec<[i32; 4]>>());
        (dynamic, raw)
    }

    /// The indices, in order.
    pub fn indices(self, ir: &Ir) -> impl Iterator<Item = GepIndex> {
        merge_indices(self.raw_constant_indices(ir).elements(ir), self.operands(ir).skip(1))
    }
}

fn merge_indices(raw: &[i32], mut dynamic: impl Iterator<Item = Value>) -> impl Iterator<Item = GepIndex> {
    raw.iter().filter_map(move |&index| match index {
        GEP::DYNAMIC => dynamic.next().map(GepIndex::Dynamic),
        _ => Some(GepIndex::Constant(index)),
    })
}

fn parse_indices(p: &mut dyn Parser) -> Result<(SmallVec<[Unresolved; 4]>, DenseI32ArrayAttr)> {
    let mut dynamic = SmallVec::new();
    let mut index = |p: &mut (dyn Parser + '_)| match p.peek() {
        TokenKind::Value => p.operand().map(|operand| dynamic.push(operand)).map(|()| GEP::DYNAMIC),
        _ => p.integer(),
    };
    let raw = if p.at("]") { SmallVec::new() } else { p.comma_separated(|p| index(p))? };
    Ok((dynamic, DenseI32ArrayAttr::get(p.context(), &raw)))
}

fn print_indices(p: &mut Printer, ir: &Ir, dynamic: Values, raw: DenseI32ArrayAttr) {
    p.separated(merge_indices(raw.elements(ir), dynamic.into_iter()), |p, index| match index {
        GepIndex::Constant(index) => _ = p.put(index),
        GepIndex::Dynamic(value) => _ = p.put(value),
    });
}

impl Verify for GEP {
    fn verify(self, ir: &Ir) -> Result {
        let marks = self.raw_constant_indices(ir).elements(ir).iter().filter(|&&raw| raw == Self::DYNAMIC);
        ensure!(marks.count() == self.operands(ir).len() - 1, "needs an operand for each dynamic index");
        ensure!(self.no_wrap_flags(ir) != NoWrap::INBOUNDS_FLAG, "cannot have 'inbounds_flag' by itself");
        let mut ty = self.elem_type(ir);
        for (position, index) in self.indices(ir).enumerate().skip(1) {
            ty = match index {
                _ if let Some(array) = ty.cast::<ArrayType>(ir) => array.element(ir),
                _ if let Some(vector) = ty.cast::<VectorType>(ir) => vector.element(ir),
                GepIndex::Constant(field) if let Some(field) = member_type(ir, ty, field as u64) => field,
                _ => {
                    ensure!(
                        ty.is::<StructType>(ir),
                        "cannot go into {} with index #{position}",
                        ty.display(ir)
                    );
                    return Err(Diagnostic::new(format_args!(
                        "needs a field's number for index #{position}"
                    )));
                }
            };
        }
        Ok(())
    }
}

/// Reads memory: `llvm.load %p : !llvm.ptr -> i32`.
#[op(name = "llvm.load", implements(Effects), build(addr, res), verify)]
#[format(
    "(`volatile` $is_volatile^)? $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
          (`invariant` $invariant^)? (`invariant_group` $invariant_group^)?
          (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($addr) `->` type($res)"
)]
pub struct Load {
    addr: Operand<Pointer>,
    alignment: Option<u64>,
    #[name = "volatile_"]
    is_volatile: bool,
    nontemporal: bool,
    invariant: bool,
    #[name = "invariantGroup"]
    invariant_group: bool,
    #[default(AtomicOrdering::NotAtomic)]
    ordering: AtomicOrdering,
    syncscope: Option<StringAttr>,
    dereferenceable: Option<DereferenceableAttr>,
    access_groups: Option<ArrayOf<AccessGroupAttr>>,
    alias_scopes: Option<ArrayOf<AliasScopeAttr>>,
    noalias_scopes: Option<ArrayOf<AliasScopeAttr>>,
    tbaa: Option<ArrayOf<TbaaTagAttr>>,
    res: OpResult<Loadable>,
}

impl Verify for Load {
    fn verify(self, ir: &Ir) -> Result {
        verify_dereferenceable(ir, self.dereferenceable(ir), self.res(ir))?;
        verify_access(ir, *self, self.res(ir).ty(ir), self.ordering(ir), AtomicOrdering::Release)
    }
}

impl Effects for Load {
    fn effects(self, ir: &Ir) -> Option<Vec<Effect>> {
        Some(access_effects(EffectKind::Read, self.addr(ir), self.is_volatile(ir), self.ordering(ir)))
    }
}

/// Writes memory: `llvm.store %x, %p : i32, !llvm.ptr`.
#[op(name = "llvm.store", implements(Effects), build(value, addr), verify)]
#[format(
    "(`volatile` $is_volatile^)? $value `,` $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
          (`invariant_group` $invariant_group^)? attr-dict `:` type($value) `,` type($addr)"
)]
pub struct Store {
    value: Operand<Loadable>,
    addr: Operand<Pointer>,
    alignment: Option<u64>,
    #[name = "volatile_"]
    is_volatile: bool,
    nontemporal: bool,
    #[name = "invariantGroup"]
    invariant_group: bool,
    #[default(AtomicOrdering::NotAtomic)]
    ordering: AtomicOrdering,
    syncscope: Option<StringAttr>,
    access_groups: Option<ArrayOf<AccessGroupAttr>>,
    alias_scopes: Option<ArrayOf<AliasScopeAttr>>,
    noalias_scopes: Option<ArrayOf<AliasScopeAttr>>,
    tbaa: Option<ArrayOf<TbaaTagAttr>>,
}

impl Verify for Store {
    fn verify(self, ir: &Ir) -> Result {
        verify_access(ir, *self, self.value(ir).ty(ir), self.ordering(ir), AtomicOrdering::Acquire)
    }
}

impl Effects for Store {
    fn effects(self, ir: &Ir) -> Option<Vec<Effect>> {
        Some(access_effects(EffectKind::Write, self.addr(ir), self.is_volatile(ir), self.ordering(ir)))
    }
}

/// An access that is volatile, or that orders others, may stand for any read or write.
fn access_effects(
    kind: EffectKind,
    address: Value,
    is_volatile: bool,
    ordering: AtomicOrdering,
) -> Vec<Effect> {
    let mut effects = vec![Effect { kind, value: Some(address) }];
    if is_volatile || !matches!(ordering, AtomicOrdering::NotAtomic | AtomicOrdering::Unordered) {
        effects.extend([EffectKind::Read, EffectKind::Write].map(|kind| Effect { kind, value: None }));
    }
    effects
}

/// The next of a function's variadic arguments.
#[op(name = "llvm.va_arg")]
#[format("$arg attr-dict `:` functional-type($arg, $res)")]
pub struct VaArg {
    arg: Operand<Pointer>,
    res: OpResult<Compatible>,
}
