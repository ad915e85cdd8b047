// RUN: weft-opt %s --keep-names --convert-scf-to-cf | weft-opt --keep-names

// Lowering puts both `%0` and both `%x` in one region, and adds values and blocks that have no names.
func.func @clash(%n: index, %c: i1) -> index {
  %1 = scf.if %c -> index {
    %0 = arith.addi %n, %n : index
    %x = arith.muli %0, %0 : index
    scf.yield %x : index
  } else {
    %0 = arith.subi %n, %n : index
    %x = arith.muli %0, %n : index
    scf.yield %x : index
  }
  cf.br ^bb1
^bb1:
  return %1 : index
}
