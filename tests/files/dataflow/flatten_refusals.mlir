// RUN: weft-opt %s --dataflow-flatten-graphs --split-input-file --verify-diagnostics -o /dev/null

dataflow.graph private @copies(%start: none, %x: i32, %a: memref<i32>, %b: memref<i32>)
    attributes {input_segments = array<i32: 1, 0, 2>, result_segments = array<i32: 0, 0, 0>} {
  memref.store %x, %a[] : memref<i32>
  // expected-error @below {{cannot be put in order with structured code}}
  memref.copy %a, %b : memref<i32> to memref<i32>
  dataflow.graph.return %start : none
}

// -----

dataflow.graph private @repeats(%start: none, %n: i32, %a: memref<i32>)
    attributes {input_segments = array<i32: 1, 0, 1>, result_segments = array<i32: 0, 0, 0>} {
  %i, %phase = dataflow.stream %n, %n, %n step add while slt : i32
  %twice = arith.addi %i, %i : i32
  // expected-error @below {{uses a stream of tokens in structured code}}
  memref.store %twice, %a[] : memref<i32>
  dataflow.graph.return %start : none
}

// -----

// A loop that runs for each token of a stream also ends for each.
dataflow.graph private @ends_often(%start: none, %n: i32, %limits: i32, %a: memref<i32>)
    attributes {input_segments = array<i32: 1, 1, 1>, result_segments = array<i32: 0, 0, 0>} {
  %i, %phase = dataflow.stream %n, %limits, %n step add while slt : i32
  %last, %again = dataflow.demux %phase, %n : (i1, i32) -> (i32, i32)
  // expected-error @below {{uses a stream of tokens in structured code}}
  memref.store %last, %a[] : memref<i32>
  dataflow.graph.return %start : none
}

// -----

dataflow.graph private @circular(%start: none, %i: index) -> index {
  // expected-error @below {{yields its own result}}
  %r = scf.index_switch %i -> index default { scf.yield %r : index }
  dataflow.graph.return %start, %r : none, index
}

// -----

// This has no points, however large its other ranges are.
dataflow.graph private @empty(%start: none) {
  scf.forall (%i, %j, %k, %l, %m) in (256, 256, 256, 256, 0) {}
  dataflow.graph.return %start : none
}
