//! Splitting of coroutines into state machines.

use crate::prelude::*;

/// The passes of this module.
pub const PASSES: &[PassInfo] = &[];
