//! The stock passes, which work on any dialect through traits and interfaces.

use crate::prelude::*;

/// The passes of this module.
pub const PASSES: &[PassInfo] = &[];
