//! Lowerings to the `llvm` dialect.

use crate::prelude::*;

/// The passes of this module.
pub const PASSES: &[PassInfo] = &[];
