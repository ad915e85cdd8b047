// A grid is constant wherever `scf` knows the trip count, even if the bounds are not constants.
// RUN: weft-opt %s --dataflow-forall-to-thread

func.func @window(%start: index) {
  %length = arith.constant 7 : index
  %end = arith.addi %start, %length overflow<nsw> : index
  scf.forall (%i) = (%start) to (%end) step (2) {
    vector.print %i : index
  }
  return
}
