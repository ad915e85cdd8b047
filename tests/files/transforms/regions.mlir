// RUN: weft-opt %s --allow-unregistered-dialect --canonicalize=region-simplify=aggressive

func.func @a_counter_that_nobody_reads(%start: i32) {
  cf.br ^loop(%start : i32)
^loop(%count: i32):
  %next = arith.muli %count, %count : i32
  %again = "t.again"() : () -> i1
  cf.cond_br %again, ^loop(%next : i32), ^end
^unreachable:
  %self = arith.addi %self, %self : i32
  cf.br ^loop(%self : i32)
^end:
  return
}

func.func @blocks_that_differ_in_an_operand(%c: i1, %a: i32, %b: i32) {
  cf.cond_br %c, ^left, ^right
^left:
  "t.use"(%a, %a) : (i32, i32) -> ()
  return
^right:
  "t.use"(%b, %b) : (i32, i32) -> ()
  return
}
