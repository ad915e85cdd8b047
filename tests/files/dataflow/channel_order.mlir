// RUN: weft-run %s --check-leaks --threads=1
// RUN: weft-opt %s --canonicalize --cse | weft-run --check-leaks --threads=4
//
// The producer sends the squares of 1..4 and the consumer records them in arrival
// order. The consumer is launched first, so it has to block and let the producer
// run. Nobody waits for the producer's token; it runs all the same.

dataflow.thread private @squares domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<i32>, %n: index) ctrl (%ctrl: none) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %j = arith.addi %i, %c1 : index
    %x = arith.index_cast %j : index to i32
    %sq = arith.muli %x, %x : i32
    dataflow.channel.send %ch, %sq : !dataflow.channel<i32>
  }
  dataflow.thread.yield
}

dataflow.thread private @record domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<i32>, %n: index, %log: memref<4xi32>) ctrl (%ctrl: none) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %v = dataflow.channel.receive %ch : !dataflow.channel<i32>
    memref.store %v, %log[%i] : memref<4xi32>
  }
  dataflow.thread.yield
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %log = memref.alloc() : memref<4xi32>
  %ch = dataflow.channel.create : !dataflow.channel<i32>
  %reader = dataflow.thread.launch @record(%ch, %c4, %log) : (!dataflow.channel<i32>, index, memref<4xi32>) -> !dataflow.thread_token
  %writer = dataflow.thread.launch @squares(%ch, %c4) : (!dataflow.channel<i32>, index) -> !dataflow.thread_token
  dataflow.thread.wait %reader : !dataflow.thread_token
  scf.for %i = %c0 to %c4 step %c1 {
    %v = memref.load %log[%i] : memref<4xi32>
    vector.print %v : i32
  }
  memref.dealloc %log : memref<4xi32>
  return
}
