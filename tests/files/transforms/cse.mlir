// RUN: weft-opt %s --allow-unregistered-dialect --cse --keep-names

func.func @only_a_dominating_op_is_reused(%a: i32, %b: i32, %c: i1) -> (i32, i32) {
  %sum = arith.addi %a, %b : i32
  cf.cond_br %c, ^left, ^right
^left:
  %swapped = arith.addi %b, %a : i32
  %left = arith.subi %a, %b : i32
  return %swapped, %left : i32, i32
^right:
  %right = arith.subi %a, %b : i32
  return %right, %sum : i32, i32
}

func.func @a_write_ends_the_reuse_of_a_read(%m: memref<i32>) -> (i32, i32, i32) {
  %first = memref.load %m[] : memref<i32>
  %second = memref.load %m[] : memref<i32>
  "t.unknown"() : () -> ()
  %third = memref.load %m[] : memref<i32>
  return %first, %second, %third : i32, i32, i32
}

func.func @regions_count(%c: i1, %a: i32, %b: i32) -> (i32, i32, i32) {
  %x = scf.if %c -> i32 { scf.yield %a : i32 } else { scf.yield %b : i32 }
  %same = scf.if %c -> i32 { scf.yield %a : i32 } else { scf.yield %b : i32 }
  %other = scf.if %c -> i32 { scf.yield %b : i32 } else { scf.yield %a : i32 }
  return %x, %same, %other : i32, i32, i32
}

func.func @an_unknown_op_may_be_isolated() -> i32 {
  %outer = arith.constant 1 : i32
  "t.scope"() ({
    %inner = arith.constant 1 : i32
    "t.use"(%inner) : (i32) -> ()
  }) : () -> ()
  return %outer : i32
}
