// The work of `graph.mlir` as a plain loop.
// EXPECT: 149999985000000
func.func @main() {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %n = arith.constant 10000000 : i64
  %k = arith.constant 3 : i64
  %total = scf.for %i = %zero to %n step %one iter_args(%sum = %zero) -> i64 : i64 {
    %term = arith.muli %i, %k : i64
    %next = arith.addi %sum, %term : i64
    scf.yield %next : i64
  }
  vector.print %total : i64
  return
}
