// RUN: weft-run %s --check-leaks --threads=1
// RUN: weft-run %s --check-leaks --threads=4

// Sends %first and the two numbers after it.
dataflow.thread private @three domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<i32>, %first: i32) ctrl (%c: none) {
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %end = arith.addi %first, %three : i32
  scf.for %i = %first to %end step %one : i32 {
    dataflow.channel.send %ch, %i : !dataflow.channel<i32>
  }
}

// Prints two messages as a pair of digits.
dataflow.thread private @pair domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<i32>) ctrl (%c: none) {
  %ten = arith.constant 10 : i32
  %a = dataflow.channel.receive %ch : !dataflow.channel<i32>
  %b = dataflow.channel.receive %ch : !dataflow.channel<i32>
  %tens = arith.muli %a, %ten : i32
  %both = arith.addi %tens, %b : i32
  vector.print %both : i32
}

// Each point stores the first message: a producer of rank 0 reaches them all.
dataflow.thread private @listen domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<i32>, %out: memref<40xi32>) ctrl (%c: none) iv (%i: index) {
  %v = dataflow.channel.receive %ch : !dataflow.channel<i32>
  memref.store %v, %out[%i] : memref<40xi32>
}

// Five round trips, each of which doubles the number.
dataflow.thread private @ping domain(#dataflow.thread_domain<dense>)(%out: !dataflow.channel<i32>, %in: !dataflow.channel<i32>) ctrl (%c: none) {
  %one = arith.constant 1 : i32
  %six = arith.constant 6 : i32
  %last = scf.for %i = %one to %six step %one iter_args(%x = %one) -> i32 : i32 {
    dataflow.channel.send %out, %x : !dataflow.channel<i32>
    %y = dataflow.channel.receive %in : !dataflow.channel<i32>
    scf.yield %y : i32
  }
  vector.print %last : i32
}

// Its channels reach their users through a branch.
dataflow.thread private @pong domain(#dataflow.thread_domain<dense>)(%a: !dataflow.channel<i32>, %b: !dataflow.channel<i32>, %flag: i1) ctrl (%c: none) {
  %in, %out = scf.if %flag -> (!dataflow.channel<i32>, !dataflow.channel<i32>) {
    scf.yield %a, %b : !dataflow.channel<i32>, !dataflow.channel<i32>
  } else {
    scf.yield %a, %b : !dataflow.channel<i32>, !dataflow.channel<i32>
  }
  %x = dataflow.channel.receive %in : !dataflow.channel<i32>
  %y = arith.addi %x, %x : i32
  dataflow.channel.send %out, %y : !dataflow.channel<i32>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %c39 = arith.constant 39 : index
  %c40 = arith.constant 40 : index
  %one = arith.constant 1 : i32
  %four = arith.constant 4 : i32
  %true = arith.constant true
  %ch = dataflow.channel.create : !dataflow.channel<i32>
  %early = dataflow.thread.launch @three(%ch, %one) : (!dataflow.channel<i32>, i32) -> !dataflow.thread_token
  %late = dataflow.thread.launch @three(%ch, %four) : (!dataflow.channel<i32>, i32) -> !dataflow.thread_token

  // The runs of one launch share a position: 12, 34, 56.
  scf.for %run = %c0 to %c3 step %c1 {
    %t = dataflow.thread.launch @pair(%ch) : (!dataflow.channel<i32>) -> !dataflow.thread_token
    dataflow.thread.wait %t : !dataflow.thread_token
  }

  // Another launch starts from the beginning: 12, and then 1.
  %again = dataflow.thread.launch @pair(%ch) : (!dataflow.channel<i32>) -> !dataflow.thread_token
  %heard = memref.alloca() : memref<40xi32>
  %all = dataflow.thread.launch @listen(%ch, %heard) grid(%c40) wait(%again) : (!dataflow.channel<i32>, memref<40xi32>) -> !dataflow.thread_token
  dataflow.thread.wait %all : !dataflow.thread_token
  %last = memref.load %heard[%c39] : memref<40xi32>
  vector.print %last : i32

  // Nobody waits for these, and they print 32 before the program ends.
  %there = dataflow.channel.create : !dataflow.channel<i32>
  %back = dataflow.channel.create : !dataflow.channel<i32>
  scf.for %run = %c0 to %c5 step %c1 {
    %t = dataflow.thread.launch @pong(%there, %back, %true) : (!dataflow.channel<i32>, !dataflow.channel<i32>, i1) -> !dataflow.thread_token
  }
  %p = dataflow.thread.launch @ping(%there, %back) : (!dataflow.channel<i32>, !dataflow.channel<i32>) -> !dataflow.thread_token
  return
}
