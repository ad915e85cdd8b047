// Counts the primes below 200,000 in eight tasks, and adds up the counts as they arrive. It prints 17984.
//
//   weft-run examples/async.mlir

func.func private @is_prime(%n: index) -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  // Stop at the first divisor, or past the square root.
  %stop = scf.while (%d = %c2) : (index) -> index {
    %square = arith.muli %d, %d : index
    %is_small = arith.cmpi ule, %square, %n : index
    %rest = arith.remui %n, %d : index
    %leaves_rest = arith.cmpi ne, %rest, %c0 : index
    %goes_on = arith.andi %is_small, %leaves_rest : i1
    scf.condition(%goes_on) %d : index
  } do {
  ^bb0(%d: index):
    %next = arith.addi %d, %c1 : index
    scf.yield %next : index
  }
  %square = arith.muli %stop, %stop : index
  %has_no_divisor = arith.cmpi ugt, %square, %n : index
  %is_over_one = arith.cmpi ugt, %n, %c1 : index
  %is_prime = arith.andi %has_no_divisor, %is_over_one : i1
  return %is_prime : i1
}

// Returns at once. Each await suspends it until its value is ready, and blocks no thread.
async.func private @add(%a: !async.value<i64>, %b: !async.value<i64>) -> !async.value<i64> {
  %x = async.await %a : !async.value<i64>
  %y = async.await %b : !async.value<i64>
  %sum = arith.addi %x, %y : i64
  return %sum : i64
}

async.func private @zero() -> !async.value<i64> {
  %zero = arith.constant 0 : i64
  return %zero : i64
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %share = arith.constant 25000 : index
  %limit = arith.constant 200000 : index
  %none = async.call @zero() : () -> !async.value<i64>
  // The loop carries a value that is not ready yet, so it starts every task without waiting.
  %total = scf.for %from = %c0 to %limit step %share iter_args(%so_far = %none) -> !async.value<i64> {
    %done, %count = async.execute -> !async.value<i64> {
      %zero = arith.constant 0 : i64
      %to = arith.addi %from, %share : index
      %found = scf.for %n = %from to %to step %c1 iter_args(%before = %zero) -> i64 {
        %is_prime = func.call @is_prime(%n) : (index) -> i1
        %one_or_none = arith.extui %is_prime : i1 to i64
        %after = arith.addi %before, %one_or_none : i64
        scf.yield %after : i64
      }
      async.yield %found : i64
    }
    %sum = async.call @add(%so_far, %count) : (!async.value<i64>, !async.value<i64>) -> !async.value<i64>
    scf.yield %sum : !async.value<i64>
  }
  %primes = async.await %total : !async.value<i64>
  vector.print %primes : i64
  return
}
