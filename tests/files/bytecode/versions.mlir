// `mlir-opt --emit-bytecode-version=N` made the files in `versions/` from this one.
// RUN: weft-opt %s --emit-bytecode | weft-opt --mlir-print-debuginfo

module {
  func.func @choose(%flag: i1 loc(unknown), %n: index loc("a.py":1:2)) -> index {
    cf.cond_br %flag, ^late, ^early(%n : index) loc(unknown)
  ^early(%size: index loc(unknown)):
    %buffer = memref.alloc(%size) : memref<?xf32> loc("a.py":3:4)
    return %size : index loc(unknown)
  ^late:
    %sum = scf.execute_region -> index {
      %inner = arith.addi %n, %n overflow<nsw> : index loc(unknown)
      scf.yield %inner : index loc(unknown)
    } loc(unknown)
    cf.br ^early(%sum : index) loc(unknown)
  } loc(unknown)
} loc(unknown)
