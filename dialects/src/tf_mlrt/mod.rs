//! The `tf_mlrt` dialect: TensorFlow kernels on MLRT.

use weft::prelude::*;

/// The dialect.
pub const DIALECT: Dialect =
    Dialect { coverage: weft::declare::Coverage::Partial, ..Dialect::new("tf_mlrt") };
