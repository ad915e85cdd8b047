// RUN: weft-run %s --check-leaks --threads=1
// RUN: weft-opt %s --canonicalize --cse | weft-run --check-leaks --threads=4
//
// The graph does a[i] += a[i-1] for i = 1..n-1. Each iteration reads what the one
// before wrote, so the store's done token drives the next loads. It is launched
// twice, the second time after the first: (1 2 3 4) -> (1 3 6 10) -> (1 4 10 20).

dataflow.graph private @prefix(%start: none, %n: i32, %a: memref<4xi32>) -> () attributes {input_segments = array<i32: 1, 0, 1>, result_segments = array<i32: 0, 0, 0>} {
  %one = dataflow.constant %start {const_value = 1 : i32} : i32
  %i, %phase = dataflow.stream %one, %n, %one step add while slt : i32
  %turn = dataflow.carry %phase, %start, %stored : none
  %exit, %go = dataflow.demux %phase, %turn : (i1, none) -> (none, none)
  %back = dataflow.constant %go {const_value = 1 : index} : index
  %here = arith.index_cast %i : i32 to index
  %before = arith.subi %here, %back : index
  %x, %x_done = dataflow.load %a[%before] %go : memref<4xi32>
  %y, %y_done = dataflow.load %a[%here] %go : memref<4xi32>
  %sum = arith.addi %x, %y : i32
  %read:2 = dataflow.sync %x_done, %y_done : (none, none) -> (none, none)
  %stored = dataflow.store %a[%here] %sum %read#0 : memref<4xi32>
  dataflow.graph.return %exit : none
}

dataflow.thread private @twice domain(#dataflow.thread_domain<dense>)(%a: memref<4xi32>) ctrl (%ctrl: none) {
  %n = arith.constant 4 : i32
  %first = dataflow.graph.launch @prefix deps(%ctrl) values(%n) stream_inputs() memories(%a) stream_outputs() : (none, i32, memref<4xi32>) -> none
  %second = dataflow.graph.launch @prefix deps(%first) values(%n) stream_inputs() memories(%a) stream_outputs() : (none, i32, memref<4xi32>) -> none
  dataflow.thread.yield %second : none
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %a = memref.alloc() : memref<4xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    %j = arith.addi %i, %c1 : index
    %v = arith.index_cast %j : index to i32
    memref.store %v, %a[%i] : memref<4xi32>
  }
  %t = dataflow.thread.launch @twice(%a) : (memref<4xi32>) -> !dataflow.thread_token
  dataflow.thread.wait %t : !dataflow.thread_token
  scf.for %i = %c0 to %c4 step %c1 {
    %v = memref.load %a[%i] : memref<4xi32>
    vector.print %v : i32
  }
  memref.dealloc %a : memref<4xi32>
  return
}
