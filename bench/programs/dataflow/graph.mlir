// A graph adds up k * i for ten million values of i.
// EXPECT: 149999985000000
dataflow.graph private @sum(%start: none, %n: i64, %k: i64) -> i64 {
  %zero = dataflow.constant %start {const_value = 0 : i64} : i64
  %one = dataflow.constant %start {const_value = 1 : i64} : i64
  %i, %phase = dataflow.stream %zero, %n, %one step add while slt : i64
  %ks = dataflow.invariant %phase, %k : i64
  %more, %k_in = dataflow.gate %phase, %ks : i64
  %sum = dataflow.carry %phase, %zero, %next : i64
  %total, %so_far = dataflow.demux %phase, %sum : (i1, i64) -> (i64, i64)
  %term = arith.muli %i, %k_in : i64
  %next = arith.addi %so_far, %term : i64
  %done, %result = dataflow.sync %start, %total : (none, i64) -> (none, i64)
  dataflow.graph.return %done, %result : none, i64
}

dataflow.thread private @run domain(#dataflow.thread_domain<dense>)(%n: i64, %k: i64) ctrl (%ctrl: none) {
  %total, %done = dataflow.graph.launch @sum deps(%ctrl) values(%n, %k) stream_inputs() memories() stream_outputs() : (none, i64, i64) -> (i64, none)
  vector.print %total : i64
  dataflow.thread.yield %done : none
}

func.func @main() {
  %n = arith.constant 10000000 : i64
  %k = arith.constant 3 : i64
  %t = dataflow.thread.launch @run(%n, %k) : (i64, i64) -> !dataflow.thread_token
  dataflow.thread.wait %t : !dataflow.thread_token
  return
}
