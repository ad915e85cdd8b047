// RUN: weft-opt %s --allow-unregistered-dialect --sccp

func.func private @square(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}

// Its address is taken, so anything may be passed to it.
func.func private @escapes(%x: i32) -> i32 {
  return %x : i32
}

func.func @f(%n: index, %end: index) -> (i32, i32, i32, (i32) -> i32) {
  %three = arith.constant 3 : i32
  %nine = call @square(%three) : (i32) -> i32
  %kept = call @escapes(%three) : (i32) -> i32
  %address = constant @escapes : (i32) -> i32
  %r = scf.for %i = %n to %end step %n iter_args(%x = %nine) -> i32 {
    %is_nine = arith.cmpi eq, %x, %nine : i32
    %y = scf.if %is_nine -> i32 {
      scf.yield %x : i32
    } else {
      %never = "t.any"() : () -> i32
      scf.yield %never : i32
    }
    scf.yield %y : i32
  }
  return %nine, %kept, %r, %address : i32, i32, i32, (i32) -> i32
}
