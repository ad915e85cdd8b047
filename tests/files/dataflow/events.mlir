// RUN: weft-run %s --check-leaks --threads=1
// RUN: weft-opt %s --canonicalize --cse --convert-dataflow-to-async | weft-run --check-leaks --threads=4

dataflow.graph private @double(%start: none, %m: memref<i32>) -> () attributes {input_segments = array<i32: 0, 0, 1>, result_segments = array<i32: 0, 0, 0>} {
  %c0 = arith.constant 0 : index
  %x, %read = dataflow.load %m[%c0] %start : memref<i32>
  %twice = arith.addi %x, %x : i32
  %done = dataflow.store %m[%c0] %twice %read : memref<i32>
  dataflow.graph.return %done : none
}

// A pending event goes round a loop, and orders three launches.
dataflow.thread private @thrice domain(#dataflow.thread_domain<dynamic_work, work_item_arg = 0>)(%m: memref<i32>) ctrl (%c: none) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %last = scf.for %i = %c0 to %c3 step %c1 iter_args(%after = %c) -> none {
    %done = dataflow.graph.launch @double deps(%after) values() stream_inputs() memories(%m) stream_outputs() : (none, memref<i32>) -> none
    scf.yield %done : none
  }
  dataflow.thread.yield %last : none
}

// Each point of a 2x3 grid sends its number, and reads those of its neighbours in the row.
dataflow.graph private @both(%start: none, %left: index, %right: index) -> index attributes {input_segments = array<i32: 0, 2, 0>, result_segments = array<i32: 1, 0, 0>} {
  %ten = arith.constant 10 : index
  %tens = arith.muli %left, %ten : index
  %sum = arith.addi %tens, %right : index
  dataflow.graph.return %start, %sum : none, index
}

dataflow.thread private @stencil domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<index>, %finished: !dataflow.channel<none>, %out: memref<2x3xindex>) ctrl (%c: none) iv (%row: index, %column: index) {
  %c3 = arith.constant 3 : index
  %first = arith.muli %row, %c3 : index
  %number = arith.addi %first, %column : index
  %v, %done = dataflow.graph.launch @both deps() values()
    stream_inputs(%ch source_map affine_map<(r, c) -> (r, (c - 1) mod 3)>, %ch source_map affine_map<(r, c) -> (r, (c + 1) mod 3)>)
    memories() stream_outputs() : (!dataflow.channel<index>, !dataflow.channel<index>) -> (index, none)
  dataflow.channel.send %ch, %number : !dataflow.channel<index>
  memref.store %v, %out[%row, %column] : memref<2x3xindex>
  dataflow.channel.send %finished, %done : !dataflow.channel<none>
  %again = dataflow.channel.receive %finished : !dataflow.channel<none>
  dataflow.thread.yield %again : none
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %one = arith.constant 1 : i32
  %m = memref.alloca() : memref<i32>
  memref.store %one, %m[] : memref<i32>
  %first = dataflow.thread.launch @thrice(%m) : (memref<i32>) -> !dataflow.thread_token
  %last = scf.for %i = %c0 to %c2 step %c1 iter_args(%after = %first) -> !dataflow.thread_token {
    %t = dataflow.thread.launch @thrice(%m) wait(%after) : (memref<i32>) -> !dataflow.thread_token
    scf.yield %t : !dataflow.thread_token
  }
  %out = memref.alloca() : memref<2x3xindex>
  %ch = dataflow.channel.create : !dataflow.channel<index>
  %finished = dataflow.channel.create : !dataflow.channel<none>
  %t = dataflow.thread.launch @stencil(%ch, %finished, %out) grid(%c2, %c3) wait(%last) : (!dataflow.channel<index>, !dataflow.channel<none>, memref<2x3xindex>) -> !dataflow.thread_token
  dataflow.thread.wait %t : !dataflow.thread_token
  %doubled = memref.load %m[] : memref<i32>
  %neighbours = memref.load %out[%c1, %c0] : memref<2x3xindex>
  vector.print %doubled : i32
  vector.print %neighbours : index
  return
}
