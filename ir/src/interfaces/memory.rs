//! Effects and faults that depend on an op's attributes or operands.

use crate::{Effect, Ir, interface};

/// An op whose memory effects depend on more than its kind.
#[interface(EffectsOp)]
pub trait Effects {
    /// The effects; `None` if they are unknown.
    fn effects(self, ir: &Ir) -> Option<Vec<Effect>>;
}

/// An op that is safe to run early only for some operands, as a division is.
#[interface(SpeculationOp)]
pub trait Speculation {
    /// Whether it ends without a fault whatever its unknown operands turn out to be.
    fn is_safe_to_speculate(self, ir: &Ir) -> bool;
}
