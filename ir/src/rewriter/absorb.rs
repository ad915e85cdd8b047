//! Taking over all that another [`Ir`] holds.

use super::{Rewriter, key_in};
use crate::storage::{BodyId, KeyMap, Renumbering, ValueKey};
use crate::{Ir, Op, Value};

/// Where the values of an [absorbed](Rewriter::absorb) `Ir` are now.
pub struct Absorbed {
    from: BodyId,
    to: BodyId,
    values: KeyMap<ValueKey>,
}

impl Absorbed {
    /// The new handle of `old`, which must not have been inside an op that is isolated from above.
    #[inline]
    pub fn value(&self, old: Value) -> Value {
        Value::new(self.to, self.values.get(key_in!(self.from, old, "value")))
    }
}

impl Rewriter<'_> {
    /// Moves the top-level ops of `other`, which has the same context, to the present point. This is how
    /// threads that each build a part put their work together; it costs much less than building the ops.
    ///
    /// `imports` pairs each [`placeholder`](Self::placeholder) of `other` with the value here that it stands for.
    pub fn absorb(&mut self, mut other: Ir, imports: &[(Value, Value)]) -> Absorbed {
        assert!(self.context().is(other.context()), "this `Ir` belongs to another context");
        let ((block, before), root) = (self.point.resolve(self), other.root());
        let keys = |&(placeholder, value): &(Value, Value)| {
            (key_in!(root.body, placeholder, "placeholder"), key_in!(block.body, value, "import"))
        };
        let imports: Vec<_> = imports.iter().map(keys).collect();
        let (_, source) = other.take_body(root.body);
        let (body, place) = (self.ir.body_mut(block.body), (block.key(), before.map(Op::key)));
        let Renumbering { ops, values, .. } = body.append(&source, root.key(), place, &imports);
        for key in source.ops.keys() {
            let op = Op::new(block.body, ops.get(key));
            if source.has_nested {
                self.absorb_inside(op, &mut other);
            }
            self.finish_creation(op);
        }
        self.ir.diagnostics.append(&mut other.diagnostics);
        self.ir.file_resources.append(&mut other.file_resources);
        Absorbed { from: root.body, to: block.body, values }
    }

    /// Takes the body that `owner` has in `other`, if any, and those nested in it. No key in them changes.
    fn absorb_inside(&mut self, owner: Op, other: &mut Ir) {
        let Some(old) = owner.owned_body(self) else { return };
        let (_, mut body) = other.take_body(old);
        let inner: Vec<Op> = body.nested_bodies().filter_map(|nested| other.body(nested).owner).collect();
        body.owner = Some(owner);
        body.note_edit();
        let new = self.ir.add_body(body);
        self.ir.body_mut(owner.body).extra_mut(owner.key()).owned = Some(new);
        for op in inner {
            crate::with_stack(|| self.absorb_inside(Op::new(new, op.key()), other));
        }
    }
}
