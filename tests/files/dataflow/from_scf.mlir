// RUN: weft-opt %s --dataflow-forall-to-thread
// RUN: weft-opt %s --convert-scf-to-dataflow --dataflow-check
// RUN: weft-opt %s --dataflow-forall-to-thread --dataflow-outline-graphs | weft-run --check-leaks

func.func private @t_rows_0()

// Replaces every second row, from the second on, with its running sums.
func.func @rows(%m: memref<?x?xi32>, %height: index, %width: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.forall (%row) = (1) to (%height) step (2) {
    %zero = arith.constant 0 : i32
    %total = scf.for %column = %c0 to %width step %c1 iter_args(%sum = %zero) -> i32 {
      %x = memref.load %m[%row, %column] : memref<?x?xi32>
      %next = arith.addi %sum, %x : i32
      memref.store %next, %m[%row, %column] : memref<?x?xi32>
      scf.yield %next : i32
    }
  }
  return
}

func.func @main() {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %negative = arith.constant -5 : index
  %seven = arith.constant 7 : i32
  %m = memref.alloca(%c4, %c3) : memref<?x?xi32>
  linalg.fill ins(%seven : i32) outs(%m : memref<?x?xi32>)
  call @rows(%m, %negative, %c3) : (memref<?x?xi32>, index, index) -> ()
  call @rows(%m, %c4, %c3) : (memref<?x?xi32>, index, index) -> ()
  %summed = memref.load %m[%c3, %c2] : memref<?x?xi32>
  %skipped = memref.load %m[%c2, %c2] : memref<?x?xi32>
  vector.print %summed : i32
  vector.print %skipped : i32
  return
}
