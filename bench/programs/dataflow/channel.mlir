// One thread sends a million messages, and another counts the odd ones.
// EXPECT: 500000
dataflow.thread private @produce domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<i64>, %n: i64) ctrl (%ctrl: none) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  scf.for %i = %zero to %n step %one : i64 {
    dataflow.channel.send %ch, %i : !dataflow.channel<i64>
  }
}

dataflow.thread private @consume domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<i64>, %n: i64) ctrl (%ctrl: none) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %total = scf.for %i = %zero to %n step %one iter_args(%count = %zero) -> i64 : i64 {
    %message = dataflow.channel.receive %ch : !dataflow.channel<i64>
    %is_odd = arith.andi %message, %one : i64
    %next = arith.addi %count, %is_odd : i64
    scf.yield %next : i64
  }
  vector.print %total : i64
}

func.func @main() {
  %n = arith.constant 1000000 : i64
  %ch = dataflow.channel.create : !dataflow.channel<i64>
  %consumer = dataflow.thread.launch @consume(%ch, %n) : (!dataflow.channel<i64>, i64) -> !dataflow.thread_token
  %producer = dataflow.thread.launch @produce(%ch, %n) : (!dataflow.channel<i64>, i64) -> !dataflow.thread_token
  dataflow.thread.wait %consumer, %producer : !dataflow.thread_token, !dataflow.thread_token
  return
}
