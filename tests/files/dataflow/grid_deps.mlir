// RUN: weft-run %s --check-leaks --threads=1
// RUN: weft-opt %s --canonicalize --cse | weft-run --check-leaks --threads=4
//
// A 2x3 grid writes table[r][c] = 10*r + c, giving rows (0 1 2) and (10 11 12).
// One instance per row then adds its row up, and a rank-0 thread adds the rows.
// The launch with an empty grid writes nothing, but still passes the ordering on.

dataflow.thread private @fill domain(#dataflow.thread_domain<dense>)(%table: memref<2x3xi32>, %scale: i32) ctrl (%ctrl: none) iv (%r: index, %c: index) {
  %ri = arith.index_cast %r : index to i32
  %ci = arith.index_cast %c : index to i32
  %base = arith.muli %ri, %scale : i32
  %v = arith.addi %base, %ci : i32
  memref.store %v, %table[%r, %c] : memref<2x3xi32>
  dataflow.thread.yield
}

dataflow.thread private @add_row domain(#dataflow.thread_domain<dense>)(%table: memref<2x3xi32>, %out: memref<3xi32>) ctrl (%ctrl: none) iv (%r: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i32
  %sum = scf.for %c = %c0 to %c3 step %c1 iter_args(%acc = %zero) -> (i32) {
    %v = memref.load %table[%r, %c] : memref<2x3xi32>
    %next = arith.addi %acc, %v : i32
    scf.yield %next : i32
  }
  memref.store %sum, %out[%r] : memref<3xi32>
  dataflow.thread.yield
}

dataflow.thread private @add_rows domain(#dataflow.thread_domain<dense>)(%out: memref<3xi32>) ctrl (%ctrl: none) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = memref.load %out[%c0] : memref<3xi32>
  %b = memref.load %out[%c1] : memref<3xi32>
  %sum = arith.addi %a, %b : i32
  memref.store %sum, %out[%c2] : memref<3xi32>
  dataflow.thread.yield
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %ten = arith.constant 10 : i32
  %wrong = arith.constant 999 : i32
  %table = memref.alloc() : memref<2x3xi32>
  %out = memref.alloc() : memref<3xi32>
  %filled = dataflow.thread.launch @fill(%table, %ten) grid(%c2, %c3) : (memref<2x3xi32>, i32) -> !dataflow.thread_token
  %empty = dataflow.thread.launch @fill(%table, %wrong) grid(%c2, %c0) wait(%filled) : (memref<2x3xi32>, i32) -> !dataflow.thread_token
  %rows = dataflow.thread.launch @add_row(%table, %out) grid(%c2) wait(%empty) : (memref<2x3xi32>, memref<3xi32>) -> !dataflow.thread_token
  %total = dataflow.thread.launch @add_rows(%out) wait(%rows) : (memref<3xi32>) -> !dataflow.thread_token
  dataflow.thread.wait %total : !dataflow.thread_token
  scf.for %i = %c0 to %c3 step %c1 {
    %v = memref.load %out[%i] : memref<3xi32>
    vector.print %v : i32
  }
  memref.dealloc %table : memref<2x3xi32>
  memref.dealloc %out : memref<3xi32>
  return
}
