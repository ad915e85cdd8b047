//! The way from a TensorFlow graph to parallel streams, and on to `async`.

use crate::prelude::*;

/// The passes of this module.
pub const PASSES: &[PassInfo] = &[];
