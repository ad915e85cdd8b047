// RUN: weft-opt %s --loop-invariant-code-motion --keep-names

// A division leaves a loop only if it cannot fault.
func.func @divisions(%x: i32, %y: i32, %n: index) {
  %minus_one = arith.constant -1 : i32
  %two = arith.constant 2 : i32
  scf.for %i = %n to %n step %n {
    %by_two = arith.floordivsi %x, %two : i32
    %by_greatest = arith.divui %x, %minus_one : i32
    %may_overflow = arith.remsi %x, %minus_one : i32
    %may_be_by_zero = arith.remui %x, %y : i32
  }
  return
}
