// RUN: weft-opt %s --dataflow-check --split-input-file --verify-diagnostics -o /dev/null

dataflow.graph private @take(%start: none, %x: i32) -> i32 attributes {input_segments = array<i32: 0, 1, 0>, result_segments = array<i32: 1, 0, 0>} {
  dataflow.graph.return %start, %x : none, i32
}
dataflow.thread private @source domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<i32>, %x: i32) ctrl (%c: none) iv (%i: index) {
  dataflow.channel.send %ch, %x : !dataflow.channel<i32>
}
dataflow.thread private @sink domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<i32>) ctrl (%c: none) iv (%i: index) {
  %v, %done = dataflow.graph.launch @take deps() values() stream_inputs(%ch source_map affine_map<(d0) -> ((d0 + 1) mod 4)>) memories() stream_outputs() : (!dataflow.channel<i32>) -> (i32, none)
}
func.func @host(%x: i32) {
  %n = arith.constant 4 : index
  %ch = dataflow.channel.create : !dataflow.channel<i32>
  %a = dataflow.thread.launch @source(%ch, %x) grid(%n) : (!dataflow.channel<i32>, i32) -> !dataflow.thread_token
  %b = dataflow.thread.launch @sink(%ch) grid(%n) : (!dataflow.channel<i32>) -> !dataflow.thread_token
  return
}

// -----

dataflow.graph private @take(%start: none, %x: i32) -> i32 attributes {input_segments = array<i32: 0, 1, 0>, result_segments = array<i32: 1, 0, 0>} {
  dataflow.graph.return %start, %x : none, i32
}
dataflow.thread private @source domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<i32>, %x: i32) ctrl (%c: none) iv (%i: index) {
  dataflow.channel.send %ch, %x : !dataflow.channel<i32>
}
dataflow.thread private @sink domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<i32>) ctrl (%c: none) iv (%i: index) {
  // expected-error @below {{not known to stay within dimension #0}}
  %v, %done = dataflow.graph.launch @take deps() values() stream_inputs(%ch source_map affine_map<(d0) -> (d0 + 1)>) memories() stream_outputs() : (!dataflow.channel<i32>) -> (i32, none)
}
func.func @host(%x: i32) {
  %n = arith.constant 4 : index
  %ch = dataflow.channel.create : !dataflow.channel<i32>
  %a = dataflow.thread.launch @source(%ch, %x) grid(%n) : (!dataflow.channel<i32>, i32) -> !dataflow.thread_token
  %b = dataflow.thread.launch @sink(%ch) grid(%n) : (!dataflow.channel<i32>) -> !dataflow.thread_token
  return
}

// -----

dataflow.graph private @take(%start: none, %x: i32) -> i32 attributes {input_segments = array<i32: 0, 1, 0>, result_segments = array<i32: 1, 0, 0>} {
  dataflow.graph.return %start, %x : none, i32
}
dataflow.thread private @source domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<i32>, %x: i32) ctrl (%c: none) iv (%i: index) {
  dataflow.channel.send %ch, %x : !dataflow.channel<i32>
}
dataflow.thread private @sink domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<i32>) ctrl (%c: none) iv (%i: index) {
  // expected-error @below {{with 2 results, but its producer has rank 1}}
  %v, %done = dataflow.graph.launch @take deps() values() stream_inputs(%ch source_map affine_map<(d0) -> (d0, d0)>) memories() stream_outputs() : (!dataflow.channel<i32>) -> (i32, none)
}
func.func @host(%x: i32) {
  %n = arith.constant 4 : index
  %ch = dataflow.channel.create : !dataflow.channel<i32>
  %a = dataflow.thread.launch @source(%ch, %x) grid(%n) : (!dataflow.channel<i32>, i32) -> !dataflow.thread_token
  %b = dataflow.thread.launch @sink(%ch) grid(%n) : (!dataflow.channel<i32>) -> !dataflow.thread_token
  return
}

// -----

dataflow.graph private @take(%start: none, %x: i32) -> i32 attributes {input_segments = array<i32: 0, 1, 0>, result_segments = array<i32: 1, 0, 0>} {
  dataflow.graph.return %start, %x : none, i32
}
dataflow.thread private @source domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<i32>, %x: i32) ctrl (%c: none) iv (%i: index) {
  dataflow.channel.send %ch, %x : !dataflow.channel<i32>
}
dataflow.thread private @sink domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<i32>) ctrl (%c: none) iv (%i: index) {
  // expected-error @below {{both ends of its channel need rank 0}}
  %v = dataflow.channel.receive %ch : !dataflow.channel<i32>
}
func.func @host(%x: i32) {
  %n = arith.constant 4 : index
  %ch = dataflow.channel.create : !dataflow.channel<i32>
  %a = dataflow.thread.launch @source(%ch, %x) grid(%n) : (!dataflow.channel<i32>, i32) -> !dataflow.thread_token
  %b = dataflow.thread.launch @sink(%ch) grid(%n) : (!dataflow.channel<i32>) -> !dataflow.thread_token
  return
}

// -----

func.func @host() {
  // expected-error @below {{has a channel with 0 producers}}
  %ch = dataflow.channel.create : !dataflow.channel<i32>
  return
}

// -----

dataflow.graph private @g(%start: none, %i: index, %m: memref<4xi32>) -> i32 attributes {input_segments = array<i32: 1, 0, 1>, result_segments = array<i32: 1, 0, 0>} {
  // expected-error @below {{is not an actor, a pure computation}}
  %v = memref.load %m[%i] : memref<4xi32>
  dataflow.graph.return %start, %v : none, i32
}

// -----

dataflow.graph private @g(%start: none, %p: i1, %m: memref<4xi32>) -> () attributes {input_segments = array<i32: 1, 0, 1>, result_segments = array<i32: 0, 0, 0>} {
  // expected-error @below {{passes a memref on}}
  %again = dataflow.invariant %p, %m : memref<4xi32>
  dataflow.graph.return %start : none
}
