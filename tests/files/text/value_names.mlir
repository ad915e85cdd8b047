// RUN: weft-opt %s --allow-unregistered-dialect --mlir-print-value-users
// RUN: weft-opt %s --allow-unregistered-dialect --mlir-print-unique-ssa-ids
// RUN: weft-opt %s --allow-unregistered-dialect --mlir-use-nameloc-as-prefix

func.func @f(%a: i32 loc("my arg"), %b: i32, %m: memref<i32> loc("arg1")) -> i32 {
  %c = arith.constant 1 : i32
  %d = arith.constant 2 : i32 loc("two")
  %x:2 = "t.a"(%a, %a) : (i32, i32) -> (i32, i32) loc(fused["f":1:1, "pair"])
  %y:3 = "t.a"(%x#0, %c) : (i32, i32) -> (i32, i32, i32)
  %s, %o = arith.addui_extended %a, %x#1 : i32, i1 loc("ext")
  memref.store %s, %m[] : memref<i32>
  %r = scf.for %i = %a to %c step %c iter_args(%q = %y#1) -> i32 : i32 {
    %e = arith.constant 1 : i32
    %z = arith.addi %q, %e : i32 loc(callsite("two" at "x"))
    scf.yield %z : i32
  } loc("1oop")
  "t.r"() ({ ^bb0(%k: i32 loc("k"), %l: i32): "t.b"(%k, %x#0)[^n] : (i32, i32) -> ()
   ^n(%w: i32 loc("w"), %v: i32): "t.c"(%v, %v) : (i32, i32) -> () }) : () -> ()
  return %r : i32
}
func.func @g(%a: i32) -> i32 {
  %c = arith.constant 1 : i32
  %e = arith.constant 1 : i32
  %0 = arith.addi %c, %a : i32
  return %0 : i32
}
