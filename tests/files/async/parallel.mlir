// Each point is visited once, however the loop is cut. The sums are 24375, 0 and 1775.
// RUN: weft-run %s --check-leaks --threads=3
// RUN: weft-opt %s --async-parallel-for=min-task-size=1 | weft-run --check-leaks
// RUN: weft-opt %s "--async-parallel-for=min-task-size=7 num-workers=-1 async-dispatch=false" | weft-run --check-leaks
// RUN: weft-opt %s "--async-parallel-for=min-task-size=1 num-workers=1" --async-to-async-runtime --async-runtime-policy-based-ref-counting | weft-run --check-leaks

func.func @visit(%i: index, %j: index, %k: index) {
  %c10 = arith.constant 10 : index
  %ij = arith.muli %i, %j : index
  %scaled = arith.muli %k, %c10 : index
  %weight = arith.addi %ij, %scaled : index
  %wide = arith.index_cast %weight : index to i64
  %cell = memref.get_global @total : memref<i64>
  %old = memref.atomic_rmw addi %wide, %cell[] : (i64, memref<i64>) -> i64
  return
}

memref.global "private" @total : memref<i64> = dense<0>

func.func @sum(%from: index, %to: index, %columns: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %zero = arith.constant 0 : i64
  %cell = memref.get_global @total : memref<i64>
  memref.store %zero, %cell[] : memref<i64>
  scf.parallel (%i, %j, %k) = (%from, %c1, %c0) to (%to, %columns, %c5) step (%c3, %c2, %c1) {
    func.call @visit(%i, %j, %k) : (index, index, index) -> ()
  }
  %total = memref.load %cell[] : memref<i64>
  vector.print %total : i64
  return
}

func.func @main() {
  %back = arith.constant -7 : index
  %c2 = arith.constant 2 : index
  %c10 = arith.constant 10 : index
  %c30 = arith.constant 30 : index
  call @sum(%back, %c30, %c10) : (index, index, index) -> ()
  // Two ranges that run backward multiply to a positive count, but are empty.
  call @sum(%c30, %c2, %back) : (index, index, index) -> ()
  call @sum(%c2, %c30, %c2) : (index, index, index) -> ()
  return
}
