// A value that a loop loads keeps its slot to the loop's end, though values are stored after its last load.
// RUN: weft-run %s --threads=2 --check-leaks

async.func @later(%x: i64) -> !async.value<i64> {
  %token = async.execute { async.yield }
  async.await %token : !async.token
  return %x : i64
}

async.func @sum(%seed: i64, %count: index) -> !async.value<i64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %outermost = arith.muli %seed, %seed : i64
  %total = scf.for %i = %c0 to %count step %c1 iter_args(%sum = %zero) -> i64 {
    %outer = arith.addi %sum, %seed : i64
    %inner_total = scf.for %j = %c0 to %count step %c1 iter_args(%partial = %sum) -> i64 {
      %a = async.call @later(%partial) : (i64) -> !async.value<i64>
      %0 = async.await %a : !async.value<i64>
      %1 = arith.addi %0, %outermost : i64
      %2 = arith.addi %1, %outer : i64
      %b = async.call @later(%2) : (i64) -> !async.value<i64>
      %3 = async.await %b : !async.value<i64>
      %4 = arith.addi %3, %1 : i64
      %c = async.call @later(%4) : (i64) -> !async.value<i64>
      %5 = async.await %c : !async.value<i64>
      %6 = arith.addi %5, %3 : i64
      %7 = arith.addi %6, %4 : i64
      scf.yield %7 : i64
    }
    %d = async.call @later(%inner_total) : (i64) -> !async.value<i64>
    %8 = async.await %d : !async.value<i64>
    %9 = arith.addi %8, %inner_total : i64
    scf.yield %9 : i64
  }
  return %total : i64
}

func.func @main() -> i64 {
  %seed = arith.constant 3 : i64
  %count = arith.constant 3 : index
  %pending = async.call @sum(%seed, %count) : (i64, index) -> !async.value<i64>
  %total = async.await %pending : !async.value<i64>
  return %total : i64
}
