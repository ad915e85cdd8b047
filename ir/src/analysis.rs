//! Facts about an op that are worked out once, and kept until the op is edited.

use std::any::{Any, TypeId};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Attribute, Ir, Map, Op, Rewriter, Value};

/// Something worked out from an op and what is inside it. Ask for it with [`Op::analysis`].
pub trait Analysis: Any + Send + Sync {
    /// Works it out.
    fn compute(ir: &Ir, op: Op) -> Self;
}

/// Each analysis, with the fingerprint of its op at the time.
type Entries = Map<(Op, TypeId), (u64, Arc<dyn Any + Send + Sync>)>;

#[derive(Default)]
pub(crate) struct Analyses {
    entries: Mutex<Entries>,
    /// The values that [`Value::constant`] takes for constants, whatever defines them.
    pub assumptions: Vec<(Value, Attribute)>,
}

impl Analyses {
    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Op {
    /// The analysis `A` of this op. It is computed again only after an edit inside the op's function, so
    /// no pass has to say what it preserves. The value returned does not follow later edits.
    pub fn analysis<A: Analysis>(self, ir: &Ir) -> Arc<A> {
        let (key, fingerprint) = ((self, TypeId::of::<A>()), self.fingerprint(ir));
        let cached = ir.analyses.entries().get(&key).filter(|entry| entry.0 == fingerprint).cloned();
        cached.and_then(|entry| entry.1.downcast().ok()).unwrap_or_else(|| {
            let fresh = Arc::new(A::compute(ir, self));
            ir.analyses.entries().insert(key, (fingerprint, fresh.clone()));
            fresh
        })
    }
}

impl Ir {
    /// Frees the analyses that edits have outdated. The pass manager calls it after each pass.
    pub fn drop_stale_analyses(&self) {
        self.analyses.entries().retain(|(op, _), entry| op.is_live(self) && op.fingerprint(self) == entry.0);
    }
}

impl Rewriter<'_> {
    /// Runs `read` while each of the `assumed` values reads as a constant. This is how an analysis asks
    /// what an op would fold to, or where it would branch, without editing anything.
    pub fn assuming<R>(&mut self, assumed: &[(Value, Attribute)], read: impl FnOnce(&Ir) -> R) -> R {
        self.ir.analyses.assumptions.extend(assumed);
        let result = read(self);
        self.ir.analyses.assumptions.clear();
        result
    }
}
