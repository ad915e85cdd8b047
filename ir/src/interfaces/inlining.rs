//! Putting a function's body in the place of a call.

use crate::{Block, Ir, Op, Rewriter, Value, interface};

/// A function whose body is all that a call of it does, so that `inline` may copy the body to the call
/// and `sccp` may follow values through it. An empty `impl` allows that for bodies of one block.
#[interface(InlinableOp)]
pub trait Inlinable {
    /// Whether the body is certain to be the one that runs, and a linker cannot swap it.
    fn is_exact(self, _ir: &Ir) -> bool {
        true
    }

    /// Whether the body may take the place of `call`.
    fn may_inline(self, _ir: &Ir, _call: Op) -> bool {
        true
    }

    /// Whether [`build_branch`](Self::build_branch) works, so that a body may have several blocks.
    fn can_branch(self, _ir: &Ir) -> bool {
        false
    }

    /// Builds the jump to `target` that stands for a call or a return.
    fn build_branch(self, _rw: &mut Rewriter, _target: Block, _values: &[Value]) {}

    /// The value that stands for the parameter at `index`, built before `call` from its `argument`.
    fn pass_argument(self, _rw: &mut Rewriter, _call: Op, _index: usize, argument: Value) -> Value {
        argument
    }

    /// Adjusts `blocks`, the copy of the body for `call`, while the call and the returns are still there.
    fn adjust_copy(self, _rw: &mut Rewriter, _call: Op, _blocks: &[Block]) {}
}
