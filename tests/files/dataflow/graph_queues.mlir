// RUN: weft-run %s --check-leaks --threads=1
// RUN: weft-run %s --check-leaks --threads=4

// Adds each i to the sum of all of them, so every i must wait in a queue until the loop has ended.
dataflow.graph private @twice_over(%start: none, %n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %i, %phase = dataflow.stream %zero, %n, %one step add while slt : i32
  %sum = dataflow.carry %phase, %zero, %next : i32
  %total, %so_far = dataflow.demux %phase, %sum : (i1, i32) -> (i32, i32)
  %next = arith.addi %so_far, %i : i32
  %hash = dataflow.carry %phase, %total, %mixed : i32
  %result, %old = dataflow.demux %phase, %hash : (i1, i32) -> (i32, i32)
  %doubled = arith.addi %old, %old : i32
  %mixed = arith.addi %doubled, %i : i32
  dataflow.graph.return %start, %result : none, i32
}

// Squares and adds two messages. The multiplication would take every message that it is offered.
dataflow.graph private @two_squares(%start: none, %x: i32) -> i32 attributes {input_segments = array<i32: 0, 1, 0>, result_segments = array<i32: 1, 0, 0>} {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %square = arith.muli %x, %x : i32
  %i, %phase = dataflow.stream %zero, %two, %one step add while slt : i32
  %sum = dataflow.carry %phase, %zero, %next : i32
  %total, %so_far = dataflow.demux %phase, %sum : (i1, i32) -> (i32, i32)
  %next = arith.addi %so_far, %square : i32
  dataflow.graph.return %start, %total : none, i32
}

// Sends 0 to n-1 and adds up the replies, of which none comes before the last number is sent.
dataflow.graph private @ask(%start: none, %n: i32, %reply: i32) -> (i32, i32) attributes {input_segments = array<i32: 1, 1, 0>, result_segments = array<i32: 1, 1, 0>} {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %i, %phase = dataflow.stream %zero, %n, %one step add while slt : i32
  %sum = dataflow.carry %phase, %zero, %next : i32
  %total, %so_far = dataflow.demux %phase, %sum : (i1, i32) -> (i32, i32)
  %next = arith.addi %so_far, %reply : i32
  dataflow.graph.return values(%total : i32) streams(%i : i32) memories() complete(%start : none)
}

dataflow.thread private @answer domain(#dataflow.thread_domain<dense>)(%in: !dataflow.channel<i32>, %out: !dataflow.channel<i32>, %n: i32) ctrl (%c: none) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %last = scf.for %i = %zero to %n step %one iter_args(%x = %zero) -> i32 : i32 {
    %y = dataflow.channel.receive %in : !dataflow.channel<i32>
    scf.yield %y : i32
  }
  scf.for %i = %zero to %n step %one : i32 {
    dataflow.channel.send %out, %last : !dataflow.channel<i32>
  }
}

dataflow.thread private @run domain(#dataflow.thread_domain<dense>)(%out: !dataflow.channel<i32>, %in: !dataflow.channel<i32>, %n: i32) ctrl (%c: none) {
  %one = arith.constant 1 : i32
  %six = arith.constant 6 : i32
  %hash, %hashed = dataflow.graph.launch @twice_over deps(%c) values(%six) stream_inputs() memories() stream_outputs() : (none, i32) -> (i32, none)
  // 15 * 64 + (1 * 16 + 2 * 8 + 3 * 4 + 4 * 2 + 5)
  vector.print %hash : i32

  // Two graphs and a receive share the messages 1 to 5 in program order: 5, 25, 5.
  %own = dataflow.channel.create : !dataflow.channel<i32>
  %a, %first = dataflow.graph.launch @two_squares deps(%hashed) values() stream_inputs(%own source_map affine_map<() -> ()>) memories() stream_outputs() : (none, !dataflow.channel<i32>) -> (i32, none)
  %b, %second = dataflow.graph.launch @two_squares deps() values() stream_inputs(%own source_map affine_map<() -> ()>) memories() stream_outputs() : (!dataflow.channel<i32>) -> (i32, none)
  scf.for %i = %one to %six step %one : i32 {
    dataflow.channel.send %own, %i : !dataflow.channel<i32>
  }
  %rest = dataflow.channel.receive %own : !dataflow.channel<i32>
  vector.print %a : i32
  vector.print %b : i32
  vector.print %rest : i32

  // 100 replies of 99.
  %sum, %asked = dataflow.graph.launch @ask deps() values(%n) stream_inputs(%in source_map affine_map<() -> ()>) memories() stream_outputs(%out) : (i32, !dataflow.channel<i32>, !dataflow.channel<i32>) -> (i32, none)
  %all:3 = dataflow.sync %first, %second, %sum : (none, none, i32) -> (none, none, i32)
  vector.print %all#2 : i32
  dataflow.thread.yield %all#0, %asked : none, none
}

func.func @main() {
  %n = arith.constant 100 : i32
  %there = dataflow.channel.create : !dataflow.channel<i32>
  %back = dataflow.channel.create : !dataflow.channel<i32>
  %a = dataflow.thread.launch @run(%there, %back, %n) : (!dataflow.channel<i32>, !dataflow.channel<i32>, i32) -> !dataflow.thread_token
  %b = dataflow.thread.launch @answer(%there, %back, %n) : (!dataflow.channel<i32>, !dataflow.channel<i32>, i32) -> !dataflow.thread_token
  dataflow.thread.wait %a, %b : !dataflow.thread_token, !dataflow.thread_token
  return
}
