//! Lowerings between the dialects above `llvm`.

use crate::prelude::*;

/// The passes of this module.
pub const PASSES: &[PassInfo] = &[];
