// RUN: weft-run %s --check-leaks
//
// A memref that may be either of two is ordered with both. The store waits for 0 + 1 + ... + 6, and the load for it.

dataflow.graph private @either(%start: none, %is_first: i1) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %seven = arith.constant 7 : i32
  %i, %phase = dataflow.stream %zero, %seven, %one step add while slt : i32
  %carried = dataflow.carry %phase, %zero, %next : i32
  %sum, %partial = dataflow.demux %phase, %carried : (i1, i32) -> (i32, i32)
  %next = arith.addi %partial, %i : i32

  %first = memref.alloc() : memref<i32>
  %second = memref.alloc() : memref<i32>
  %chosen = arith.select %is_first, %first, %second : memref<i32>
  memref.store %zero, %second[] : memref<i32>
  memref.store %sum, %chosen[] : memref<i32>
  %seen = memref.load %second[] : memref<i32>
  dataflow.graph.return %start, %seen : none, i32
}

dataflow.thread private @show domain(#dataflow.thread_domain<dense>)(%is_first: i1) ctrl (%ctrl: none) {
  %seen, %done = dataflow.graph.launch @either deps(%ctrl) values(%is_first) stream_inputs() memories() stream_outputs() : (none, i1) -> (i32, none)
  vector.print %seen : i32
  dataflow.thread.yield %done : none
}

func.func @main() {
  %false = arith.constant false
  %shown = dataflow.thread.launch @show(%false) : (i1) -> !dataflow.thread_token
  dataflow.thread.wait %shown : !dataflow.thread_token
  return
}
