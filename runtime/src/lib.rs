//! The runtime of programs that Weft or MLIR compiled: tasks, tokens, values and printing.
