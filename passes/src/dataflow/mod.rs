//! Passes into, within and out of the `dataflow` dialect.

use crate::prelude::*;

/// The passes of this module.
pub const PASSES: &[PassInfo] = &[];
