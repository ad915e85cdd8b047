//! The actors that touch memory.

use weft::prelude::*;

use super::memory_rules::{is_address, verify_access, verify_contract_is_alone};
use super::{CmpXchgContractAttr, Contract, FenceContractAttr, RmwContractAttr};

/// Reads memory: `%v, %done = dataflow.load %m[%i] %ctrl : memref<?xf32>`.
#[op(name = "dataflow.load", implements(Effects), build(mem, addr, ctrl, data), syntax, verify)]
pub struct Load {
    mem: Operand<MemRefType>,
    addr: Operand,
    ctrl: Operand<NoneType>,
    mask: Option<Operand>,
    contract: Option<Attribute>,
    #[named("data")]
    data: OpResult,
    #[fixed]
    #[named("done")]
    done: OpResult<NoneType>,
}

/// Writes memory: `%done = dataflow.store %m[%i] %v %ctrl : memref<?xf32>`.
#[op(name = "dataflow.store", implements(Effects), build(mem, addr, data, ctrl), syntax, verify)]
pub struct Store {
    mem: Operand<MemRefType>,
    addr: Operand,
    data: Operand,
    ctrl: Operand<NoneType>,
    mask: Option<Operand>,
    contract: Option<Attribute>,
    #[fixed]
    done: OpResult<NoneType>,
}

/// Updates memory indivisibly, and gives what it held:
/// `%old, %done = dataflow.atomic_rmw %m[%i] %v %ctrl {contract = ...} : memref<?xi32>`.
#[op(name = "dataflow.atomic_rmw", implements(Effects), syntax, verify)]
pub struct AtomicRmw {
    mem: Operand<MemRefType>,
    addr: Operand,
    value: Operand,
    ctrl: Operand<NoneType>,
    mask: Option<Operand>,
    contract: RmwContractAttr,
    #[type_of(value)]
    #[named("old")]
    old: OpResult,
    #[fixed]
    #[named("done")]
    done: OpResult<NoneType>,
}

/// Writes memory if it holds what is expected, indivisibly:
/// `%old, %ok, %done = dataflow.cmpxchg %m[%i] %expected %desired %ctrl {contract = ...} : memref<?xi32> -> i1`.
#[op(name = "dataflow.cmpxchg", implements(Effects), syntax, verify)]
pub struct CmpXchg {
    mem: Operand<MemRefType>,
    addr: Operand,
    expected: Operand,
    #[type_of(expected)]
    desired: Operand,
    ctrl: Operand<NoneType>,
    mask: Option<Operand>,
    contract: CmpXchgContractAttr,
    #[type_of(expected)]
    #[named("old")]
    old: OpResult,
    #[named("success")]
    success: OpResult,
    #[fixed]
    #[named("done")]
    done: OpResult<NoneType>,
}

/// Orders memory accesses: `%done = dataflow.fence %ctrl {contract = ...}`.
#[op(name = "dataflow.fence", effects(read, write), verify)]
#[format("$ctrl attr-dict")]
pub struct Fence {
    ctrl: Operand<NoneType>,
    contract: FenceContractAttr,
    done: OpResult<NoneType>,
}

impl Verify for Fence {
    fn verify(self, ir: &Ir) -> Result {
        verify_contract_is_alone(*self, ir, self.contract(ir).sync_scope(ir).into())
    }
}

/// Which of the four addressed actors an [`Access`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessKind {
    /// A [`Load`].
    Load,
    /// A [`Store`].
    Store,
    /// An [`AtomicRmw`].
    AtomicRmw,
    /// A [`CmpXchg`].
    CmpXchg,
}

impl AccessKind {
    /// How many operands come between the address and the control event.
    fn data_operands(self) -> usize {
        match self {
            Self::Load => 0,
            Self::Store | Self::AtomicRmw => 1,
            Self::CmpXchg => 2,
        }
    }
}

/// What the four addressed actors have in common.
#[derive(Clone)]
pub struct Access {
    /// Which of them it is.
    pub kind: AccessKind,
    /// The memref.
    pub memory: Value,
    /// An index or a pointer, or a vector of them.
    pub address: Value,
    /// What is written; for a `cmpxchg`, what is expected and then what is written.
    pub data: Values,
    /// The type of what is read or written.
    pub data_type: Type,
    /// The event that lets it happen.
    pub control: Value,
    /// The active lanes.
    pub mask: Option<Value>,
    /// How it must happen.
    pub contract: Contract,
}

impl Access {
    /// The parts of `op`, if it is an addressed actor.
    pub fn of(ir: &Ir, op: Op) -> Option<Self> {
        let kinds = [
            (Load::DEF, AccessKind::Load),
            (Store::DEF, AccessKind::Store),
            (AtomicRmw::DEF, AccessKind::AtomicRmw),
            (CmpXchg::DEF, AccessKind::CmpXchg),
        ];
        let (_, kind) = kinds.into_iter().find(|&(def, _)| def == op.def(ir))?;
        let mut operands = op.operands(ir);
        let (memory, address) = (operands.next()?, operands.next()?);
        let data: Values = operands.by_ref().take(kind.data_operands()).collect();
        let data_type = data.first().copied().or_else(|| op.results(ir).next())?.ty(ir);
        let contract = op.attribute(ir, "contract").and_then(|contract| Contract::of(ir, contract));
        let (control, mask) = (operands.next()?, operands.next());
        Some(Self {
            kind,
            memory,
            address,
            data,
            data_type,
            control,
            mask,
            contract: contract.unwrap_or_default(),
        })
    }

    /// The type of the memref's elements.
    pub fn element_type(&self, ir: &Ir) -> Type {
        self.memory.ty(ir).element_or_self(ir)
    }

    /// Whether it touches one element for each lane of its data.
    pub fn is_vector_access(&self, ir: &Ir) -> bool {
        self.data_type.is::<VectorType>(ir) && self.data_type != self.element_type(ir)
    }

    fn effects(self) -> Vec<Effect> {
        let on = |value, kinds: &[EffectKind]| {
            kinds.iter().map(|&kind| Effect { kind, value }).collect::<Vec<_>>()
        };
        let both = [EffectKind::Read, EffectKind::Write];
        let own = match self.kind {
            AccessKind::Load => &both[..1],
            AccessKind::Store => &both[1..],
            AccessKind::AtomicRmw | AccessKind::CmpXchg => &both,
        };
        let is_observable = self.contract.is_volatile || self.contract.ordering.is_some();
        [on(Some(self.memory), own), on(None, if is_observable { &both } else { &[] })].concat()
    }

    fn print(self, op: Op, ir: &Ir, p: &mut Printer) {
        p.put(" ").put(self.memory).put("[").put(self.address).put("]");
        for &operand in self.data.iter().chain([&self.control]) {
            p.put(" ").put(operand);
        }
        if let Some(mask) = self.mask {
            p.put(" mask ").put(mask);
        }
        p.attr_dict(op, ir, &[]).put(" : ").put(self.memory.ty(ir));
        let has_own_data = self.data_type != self.element_type(ir);
        if self.address.ty(ir) != Type::INDEX || (has_own_data && is_address(ir, self.data_type)) {
            p.put(", ").put(self.address.ty(ir));
        }
        if has_own_data {
            p.put(", ").put(self.data_type);
        }
        if self.kind == AccessKind::CmpXchg {
            p.put(" -> ").put(op.result_at(ir, 1).ty(ir));
        }
    }
}

fn parse_access(kind: AccessKind, p: &mut dyn Parser, state: &mut OpState) -> Result {
    let mut operands = vec![p.operand()?];
    p.expect("[")?;
    operands.push(p.operand()?);
    p.expect("]")?;
    for _ in 0..=kind.data_operands() {
        operands.push(p.operand()?);
    }
    if p.eat("mask") {
        operands.push(p.operand()?);
    }
    p.attr_dict(state)?;
    p.expect(":")?;
    let memory: MemRefType = p.type_of_kind()?;
    let mut extra = || p.eat(",").then(|| p.ty()).transpose();
    let (address, data) = match (extra()?, extra()?) {
        (Some(lone), None) if !is_address(p.context(), lone) => (None, Some(lone)),
        both => both,
    };
    let data = data.unwrap_or(memory.element(p.context()));
    let mut types = vec![*memory, address.unwrap_or(Type::INDEX)];
    types.resize(2 + kind.data_operands(), data);
    types.extend([Type::NONE, data.with_element(p.context(), Type::I1)]);
    state.operands.extend(p.resolve_all(&operands, &types[..operands.len()])?);
    state.result_types.extend((kind != AccessKind::Store).then_some(data));
    if kind == AccessKind::CmpXchg {
        p.expect("->")?;
        state.result_types.push(p.ty()?);
    }
    state.result_types.push(Type::NONE);
    Ok(())
}

macro_rules! addressed {
    ($($op:ident),*) => {$(
        impl $op {
            /// Its parts, in the form that all addressed actors share.
            pub fn access(self, ir: &Ir) -> Access {
                Access::of(ir, *self).expect("the op has its fields")
            }
        }

        impl Syntax for $op {
            fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
                parse_access(AccessKind::$op, p, state)
            }

            fn print(self, ir: &Ir, p: &mut Printer) {
                self.access(ir).print(*self, ir, p);
            }
        }

        impl Effects for $op {
            fn effects(self, ir: &Ir) -> Option<Vec<Effect>> {
                Some(self.access(ir).effects())
            }
        }

        impl Verify for $op {
            fn verify(self, ir: &Ir) -> Result {
                verify_access(*self, ir, &self.access(ir))
            }
        }
    )*};
}
addressed!(Load, Store, AtomicRmw, CmpXchg);
