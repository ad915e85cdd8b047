//! Weft's reader of MLIR text and bytecode.
