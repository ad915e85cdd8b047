// RUN: weft-run %s --check-leaks --threads=1
// RUN: weft-opt %s --canonicalize --cse | weft-run --check-leaks --threads=4
//
// A three-way branch with an index selector. Instance i picks lane i for the
// operands 12 and 5: add, subtract, multiply. The other lanes get no token.

dataflow.graph private @pick(%start: none, %lane: index, %a: i32, %b: i32) -> i32 {
  %as:3 = dataflow.demux %lane, %a : (index, i32) -> (i32, i32, i32)
  %bs:3 = dataflow.demux %lane, %b : (index, i32) -> (i32, i32, i32)
  %sum = arith.addi %as#0, %bs#0 : i32
  %difference = arith.subi %as#1, %bs#1 : i32
  %product = arith.muli %as#2, %bs#2 : i32
  %chosen = dataflow.mux %lane, %sum, %difference, %product : (index, i32, i32, i32) -> i32
  %done, %result = dataflow.sync %start, %chosen : (none, i32) -> (none, i32)
  dataflow.graph.return values(%result : i32) streams() memories() complete(%done : none)
}

dataflow.thread private @each_lane domain(#dataflow.thread_domain<dense>)(%a: i32, %b: i32, %out: memref<3xi32>) ctrl (%ctrl: none) iv (%i: index) {
  %v, %done = dataflow.graph.launch @pick deps(%ctrl) values(%i, %a, %b) stream_inputs() memories() stream_outputs() : (none, index, i32, i32) -> (i32, none)
  // No graph.wait: using the value is enough to wait for it.
  memref.store %v, %out[%i] : memref<3xi32>
  dataflow.thread.yield %done : none
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %a = arith.constant 12 : i32
  %b = arith.constant 5 : i32
  %out = memref.alloc() : memref<3xi32>
  %t = dataflow.thread.launch @each_lane(%a, %b, %out) grid(%c3) : (i32, i32, memref<3xi32>) -> !dataflow.thread_token
  dataflow.thread.wait %t : !dataflow.thread_token
  scf.for %i = %c0 to %c3 step %c1 {
    %v = memref.load %out[%i] : memref<3xi32>
    vector.print %v : i32
  }
  memref.dealloc %out : memref<3xi32>
  return
}
