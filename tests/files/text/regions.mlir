// RUN: weft-opt %s --allow-unregistered-dialect --verify-roundtrip
// RUN: weft-opt %s --allow-unregistered-dialect --mlir-print-op-generic
// RUN: weft-opt %s --allow-unregistered-dialect --keep-names --verify-roundtrip

"x.graph"() ({
  %loop = "x.use"(%pair#1, %loop) : (i8, i1) -> i1
  %pair:2, %single = "x.three"() : () -> (i1, i8, f32)
}, {
}, {
^empty:
}) : () -> ()

func.func @blocks(%flag: i1, %n: index) -> index {
  cf.cond_br %flag, ^define, ^define
^use(%7: index):
  %sum = scf.for %i = %n to %7 step %late iter_args(%partial = %n) -> index {
    %sum = arith.addi %partial, %i : index
    scf.yield %sum : index
  }
  return %sum : index
^define:
  %late = arith.constant 1 : index
  cf.br ^use(%late : index)
^orphan:
  "x.jump"()[^orphan, ^define] : () -> ()
}

// Names that the regions around an isolated op took stay taken inside it.
func.func @suggested() {
  %one = arith.constant 1 : index
  "x.scope"() ({
    %two = arith.constant 2 : index
    builtin.module {
      %again:2 = "x.pair"() : () -> (i1, i1)
      %first = arith.constant 1 : index
      %second = arith.constant 2 : index
    }
  }) : () -> ()
  return
}
