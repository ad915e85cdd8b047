//! Lowering of the `async` dialect, and reference counting.

use crate::prelude::*;

/// The passes of this module.
pub const PASSES: &[PassInfo] = &[];
