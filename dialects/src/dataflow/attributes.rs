//! Thread domains, labels, and the contracts of memory accesses.

use weft::prelude::*;

/// How a thread's instances come about.
#[enumeration]
pub enum DomainKind {
    /// One for each point of a rectangular grid.
    Dense,
    /// One for each item of a work list.
    DynamicWork,
}

/// A thread's domain: `#dataflow.thread_domain<dense>` or `<dynamic_work, work_item_arg = 0>`.
#[attribute_def(name = "dataflow.thread_domain", verify)]
#[format("`<` $domain_kind (`,` `work_item_arg` `=` $work_item_arg^)? `>`")]
pub struct ThreadDomainAttr {
    domain_kind: DomainKind,
    work_item_arg: Option<u64>,
}

impl VerifyItem for ThreadDomainAttr {
    fn verify(self, cx: &Context) -> Result {
        ensure!(
            self.work_item_arg(cx).is_some() == (self.domain_kind(cx) == DomainKind::DynamicWork),
            "a 'dynamic_work' domain needs 'work_item_arg', and a 'dense' one has none"
        );
        Ok(())
    }
}

/// A label with no effect at run time: `#dataflow.entity_id<7>`.
#[attribute_def(name = "dataflow.entity_id", syntax)]
pub struct EntityIdAttr {
    id: u64,
}

impl ItemSyntax for EntityIdAttr {
    fn parse(p: &mut dyn Parser) -> Result<Self> {
        p.expect("<")?;
        let id = p.integer()?;
        p.expect(">")?;
        Ok(Self::get(p.context(), id))
    }

    fn print(self, cx: &Context, p: &mut Printer) {
        p.put("<").put(self.id(cx)).put(">");
    }
}

/// Who an atomic access synchronises with.
#[enumeration]
pub enum ScopeKind {
    System,
    SingleThread,
    Target,
}

/// The scope of an atomic: `#dataflow.sync_scope<system>`, or `<target, "namespace", "key">`.
#[attribute_def(name = "dataflow.sync_scope", verify)]
#[format("`<` $scope_kind (`,` $namespace^)? (`,` $key^)? `>`")]
pub struct SyncScopeAttr {
    scope_kind: ScopeKind,
    namespace: Option<String>,
    key: Option<String>,
}

impl VerifyItem for SyncScopeAttr {
    fn verify(self, cx: &Context) -> Result {
        let names = [self.namespace(cx), self.key(cx)];
        if self.scope_kind(cx) == ScopeKind::Target {
            let are_given = names.iter().all(|name| name.is_some_and(|name| !name.is_empty()));
            ensure!(are_given, "a 'target' scope needs a namespace and a key that are not empty");
        } else {
            ensure!(names == [None; 2], "only a 'target' scope has a namespace and a key");
        }
        Ok(())
    }
}

/// The memory order of an atomic, as in LLVM.
#[enumeration]
pub enum AtomicOrdering {
    Unordered,
    Monotonic,
    Acquire,
    Release,
    AcqRel,
    SeqCst,
}

/// What is indivisible in an atomic access to a vector.
#[enumeration]
pub enum Granularity {
    /// One element of vector type.
    WholePayload,
    /// Each lane of a vector access.
    PerLane,
}

/// The update of an `atomic_rmw`, as in LLVM's `atomicrmw`.
#[enumeration]
pub enum RmwKind {
    Xchg,
    Add,
    Sub,
    And,
    Nand,
    Or,
    Xor,
    Max,
    Min,
    Umax,
    Umin,
    Fadd,
    Fsub,
    Fmax,
    Fmin,
    UincWrap,
    UdecWrap,
    UsubCond,
    UsubSat,
    Fmaximum,
    Fminimum,
    Fmaximumnum,
    Fminimumnum,
}

impl RmwKind {
    /// Whether it works on floats only.
    pub fn is_float(self) -> bool {
        self.name().starts_with('f')
    }
}

/// An access that is not atomic: `#dataflow.plain_access<is_volatile = true>`.
#[attribute_def(name = "dataflow.plain_access")]
#[format("`<` struct(params) `>`")]
pub struct PlainAccessAttr {
    is_volatile: bool,
}

/// An atomic access:
/// `#dataflow.atomic_access<ordering = acquire, sync_scope = <system>, source_alignment_bytes = 4>`.
#[attribute_def(name = "dataflow.atomic_access", verify)]
#[format("`<` struct(params) `>`")]
pub struct AtomicAccessAttr {
    ordering: AtomicOrdering,
    sync_scope: SyncScopeAttr,
    source_alignment_bytes: u64,
    vector_granularity: Option<Granularity>,
    #[default(false)]
    is_volatile: bool,
}

impl VerifyItem for AtomicAccessAttr {
    fn verify(self, cx: &Context) -> Result {
        verify_alignment(self.source_alignment_bytes(cx))
    }
}

fn verify_alignment(bytes: u64) -> Result {
    ensure!(bytes.is_power_of_two(), "'source_alignment_bytes' must be a power of two, not {bytes}");
    Ok(())
}

/// The contract of an `atomic_rmw`: `#dataflow.rmw_contract<kind = add, access = <...>>`.
#[attribute_def(name = "dataflow.rmw_contract")]
#[format("`<` struct(params) `>`")]
pub struct RmwContractAttr {
    #[name = "kind"]
    update: RmwKind,
    access: AtomicAccessAttr,
}

/// The contract of a `cmpxchg`.
#[attribute_def(name = "dataflow.cmpxchg_contract", verify)]
#[format("`<` struct(params) `>`")]
pub struct CmpXchgContractAttr {
    success_ordering: AtomicOrdering,
    failure_ordering: AtomicOrdering,
    sync_scope: SyncScopeAttr,
    source_alignment_bytes: u64,
    vector_granularity: Option<Granularity>,
    #[default(false)]
    weak: bool,
    #[default(false)]
    is_volatile: bool,
}

impl VerifyItem for CmpXchgContractAttr {
    fn verify(self, cx: &Context) -> Result {
        use AtomicOrdering::*;
        ensure!(self.success_ordering(cx) != Unordered, "the success ordering cannot be 'unordered'");
        let failure = self.failure_ordering(cx);
        ensure!(
            !matches!(failure, Unordered | Release | AcqRel),
            "the failure ordering cannot be '{}'",
            failure.name()
        );
        verify_alignment(self.source_alignment_bytes(cx))
    }
}

/// The contract of a `fence`: `#dataflow.fence_contract<ordering = seq_cst, sync_scope = <system>>`.
#[attribute_def(name = "dataflow.fence_contract", verify)]
#[format("`<` struct(params) `>`")]
pub struct FenceContractAttr {
    ordering: AtomicOrdering,
    sync_scope: SyncScopeAttr,
}

impl VerifyItem for FenceContractAttr {
    fn verify(self, cx: &Context) -> Result {
        let ordering = self.ordering(cx);
        let is_weak = matches!(ordering, AtomicOrdering::Unordered | AtomicOrdering::Monotonic);
        ensure!(!is_weak, "a fence's ordering cannot be '{}'", ordering.name());
        Ok(())
    }
}

/// What any kind of contract says.
#[derive(Clone, Copy, Default)]
pub struct Contract {
    /// The scope, if the access is atomic.
    pub scope: Option<SyncScopeAttr>,
    /// The ordering of an atomic access; for a `cmpxchg`, that of success.
    pub ordering: Option<AtomicOrdering>,
    /// What is indivisible in a vector.
    pub granularity: Option<Granularity>,
    /// The update of an `atomic_rmw`.
    pub update: Option<RmwKind>,
    /// Whether the access must happen as written.
    pub is_volatile: bool,
}

impl Contract {
    /// Reads `attribute`, if it is a contract.
    pub fn of(cx: &Context, attribute: Attribute) -> Option<Self> {
        let atomic =
            |scope, ordering| Self { scope: Some(scope), ordering: Some(ordering), ..Self::default() };
        if let Some(plain) = attribute.cast::<PlainAccessAttr>(cx) {
            Some(Self { is_volatile: plain.is_volatile(cx), ..Self::default() })
        } else if let Some(access) = attribute.cast::<AtomicAccessAttr>(cx) {
            let (granularity, is_volatile) = (access.vector_granularity(cx), access.is_volatile(cx));
            Some(Self { granularity, is_volatile, ..atomic(access.sync_scope(cx), access.ordering(cx)) })
        } else if let Some(rmw) = attribute.cast::<RmwContractAttr>(cx) {
            Some(Self { update: Some(rmw.update(cx)), ..Self::of(cx, *rmw.access(cx))? })
        } else if let Some(swap) = attribute.cast::<CmpXchgContractAttr>(cx) {
            let (granularity, is_volatile) = (swap.vector_granularity(cx), swap.is_volatile(cx));
            Some(Self { granularity, is_volatile, ..atomic(swap.sync_scope(cx), swap.success_ordering(cx)) })
        } else {
            let fence = attribute.cast::<FenceContractAttr>(cx)?;
            Some(atomic(fence.sync_scope(cx), fence.ordering(cx)))
        }
    }
}
