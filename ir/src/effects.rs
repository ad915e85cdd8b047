//! What an op does to memory, and so whether it may be erased or moved.

use smallvec::SmallVec;

use crate::interfaces::{EffectsOp, SpeculationOp};
use crate::traits::{NoMemoryEffect, RecursiveMemoryEffects, Speculatable, Symbol, Terminator};
use crate::{Ir, Op, Value};

/// A way to touch memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EffectKind {
    /// Obtains memory.
    Allocate,
    /// Gives memory back.
    Free,
    /// Reads memory.
    Read,
    /// Writes memory, or does anything else that can be observed.
    Write,
}

/// One thing that an op does to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    /// What it does.
    pub kind: EffectKind,
    /// The buffer, if it is a known one.
    pub value: Option<Value>,
}

impl Op {
    /// The effects of this op itself, without those of the ops inside it; `None` if they are unknown.
    pub fn own_effects(self, ir: &Ir) -> Option<SmallVec<[Effect; 2]>> {
        let def = self.def(ir);
        if def.has::<NoMemoryEffect>() {
            return Some(SmallVec::new());
        } else if let Some(op) = self.cast::<EffectsOp>(ir) {
            return op.effects(ir).map(SmallVec::from_vec);
        } else if def.effects.is_empty() && !def.has::<RecursiveMemoryEffects>() {
            return None;
        }
        let mut effects = SmallVec::new();
        for &(kind, field) in def.effects {
            match field {
                Some(field) => self
                    .for_each_in_field(ir, field, |value| effects.push(Effect { kind, value: Some(value) })),
                None => effects.push(Effect { kind, value: None }),
            }
        }
        Some(effects)
    }

    /// Whether all the effects of this op, and of the ops inside it that count, are known and pass `test`.
    pub fn all_effects(self, ir: &Ir, mut test: impl FnMut(Op, Effect) -> bool) -> bool {
        // The ops of one level come before any inside them, so that a deep nest is seldom searched.
        let mut pending = SmallVec::<[Op; 4]>::new();
        let mut passes = |op: Op, pending: &mut SmallVec<[Op; 4]>| {
            if op.has::<RecursiveMemoryEffects>(ir) {
                pending.push(op);
            }
            op.has::<NoMemoryEffect>(ir)
                || op.own_effects(ir).is_some_and(|effects| effects.iter().all(|&effect| test(op, effect)))
        };
        let mut holds = passes(self, &mut pending);
        while holds && let Some(op) = pending.pop() {
            holds = op.regions(ir).flat_map(|region| region.ops(ir)).all(|inner| passes(inner, &mut pending));
        }
        holds
    }

    /// Whether running this op is known to leave memory alone.
    #[inline]
    pub fn is_effect_free(self, ir: &Ir) -> bool {
        self.has::<NoMemoryEffect>(ir) || self.all_effects(ir, |_, _| false)
    }

    /// Whether this op could be erased if its results had no uses.
    #[inline]
    pub fn is_removable(self, ir: &Ir) -> bool {
        let def = self.def(ir);
        if def.has::<Terminator>() || def.has::<Symbol>() {
            return false;
        }
        def.has::<NoMemoryEffect>()
            || self.all_effects(ir, |op, Effect { kind, value }| match kind {
                EffectKind::Read => true,
                EffectKind::Allocate => value.is_some_and(|value| value.defining_op(ir) == Some(op)),
                EffectKind::Free | EffectKind::Write => false,
            })
    }

    /// Whether this op is unused and [removable](Self::is_removable).
    #[inline]
    pub fn is_dead(self, ir: &Ir) -> bool {
        self.is_unused(ir) && self.is_removable(ir)
    }

    /// Whether this op and those inside it end without a fault for any operands, and so may run early.
    pub fn is_speculatable(self, ir: &Ir) -> bool {
        let by_itself = |op: Op| match op.cast::<SpeculationOp>(ir) {
            Some(op) => op.is_safe_to_speculate(ir),
            None => op.has::<Speculatable>(ir),
        };
        by_itself(self) && self.walk(ir).all(by_itself)
    }
}
