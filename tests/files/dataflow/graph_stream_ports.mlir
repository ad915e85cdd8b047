// RUN: weft-run %s --check-leaks --threads=1
// RUN: weft-opt %s --canonicalize --cse | weft-run --check-leaks --threads=4
//
// Two graphs joined by a channel. Producer point 0 emits 1 2 3 and point 1 emits
// 4 5 6. Consumer point i reads producer point 1 - i, and treats its three
// messages as decimal digits, which makes their order visible.

dataflow.graph private @count_up(%start: none, %from: i32, %to: i32) -> i32 attributes {input_segments = array<i32: 2, 0, 0>, result_segments = array<i32: 0, 1, 0>} {
  %one = dataflow.constant %start {const_value = 1 : i32} : i32
  %i, %phase = dataflow.stream %from, %to, %one step add while sle : i32
  %ticks = dataflow.invariant %phase, %start : none
  %exit, %go = dataflow.demux %phase, %ticks : (i1, none) -> (none, none)
  dataflow.graph.return values() streams(%i : i32) memories() complete(%exit : none)
}

dataflow.graph private @read_digits(%start: none, %n: i32, %digit: i32) -> i32 attributes {input_segments = array<i32: 1, 1, 0>, result_segments = array<i32: 1, 0, 0>} {
  %zero = dataflow.constant %start {const_value = 0 : i32} : i32
  %one = dataflow.constant %start {const_value = 1 : i32} : i32
  %i, %phase = dataflow.stream %zero, %n, %one step add while slt : i32
  %ticks = dataflow.invariant %phase, %start : none
  %exit, %go = dataflow.demux %phase, %ticks : (i1, none) -> (none, none)
  %ten = dataflow.constant %go {const_value = 10 : i32} : i32
  %acc = dataflow.carry %phase, %zero, %next : i32
  %acc_out, %acc_in = dataflow.demux %phase, %acc : (i1, i32) -> (i32, i32)
  %shifted = arith.muli %acc_in, %ten : i32
  %next = arith.addi %shifted, %digit : i32
  %done, %number = dataflow.sync %exit, %acc_out : (none, i32) -> (none, i32)
  dataflow.graph.return %done, %number : none, i32
}

dataflow.thread private @source domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<i32>) ctrl (%ctrl: none) iv (%p: index) {
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %pi = arith.index_cast %p : index to i32
  %base = arith.muli %pi, %three : i32
  %from = arith.addi %base, %one : i32
  %to = arith.addi %base, %three : i32
  %done = dataflow.graph.launch @count_up deps(%ctrl) values(%from, %to) stream_inputs() memories() stream_outputs(%ch) : (none, i32, i32, !dataflow.channel<i32>) -> none
  dataflow.thread.yield %done : none
}

dataflow.thread private @sink domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<i32>, %out: memref<2xi32>) ctrl (%ctrl: none) iv (%i: index) {
  %three = arith.constant 3 : i32
  %number, %done = dataflow.graph.launch @read_digits deps(%ctrl) values(%three) stream_inputs(%ch source_map affine_map<(d0) -> (1 - d0)>) memories() stream_outputs() : (none, i32, !dataflow.channel<i32>) -> (i32, none)
  dataflow.graph.wait %done : none
  memref.store %number, %out[%i] : memref<2xi32>
  dataflow.thread.yield %done : none
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %out = memref.alloc() : memref<2xi32>
  %ch = dataflow.channel.create : !dataflow.channel<i32>
  %p = dataflow.thread.launch @source(%ch) grid(%c2) : (!dataflow.channel<i32>) -> !dataflow.thread_token
  %c = dataflow.thread.launch @sink(%ch, %out) grid(%c2) : (!dataflow.channel<i32>, memref<2xi32>) -> !dataflow.thread_token
  dataflow.thread.wait %p, %c : !dataflow.thread_token, !dataflow.thread_token
  scf.for %i = %c0 to %c2 step %c1 {
    %v = memref.load %out[%i] : memref<2xi32>
    vector.print %v : i32
  }
  memref.dealloc %out : memref<2xi32>
  return
}
