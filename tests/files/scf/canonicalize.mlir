// RUN: weft-opt %s --canonicalize --allow-unregistered-dialect

// Of four carried values, one never changes, one repeats another, and one is unused.
func.func @carried(%n: index, %a: i32, %b: i32) -> (i32, i32, i32) {
  %r:4 = scf.for %i = %n to %n step %n iter_args(%p = %a, %q = %a, %s = %b, %t = %b) -> (i32, i32, i32, i32) {
    scf.yield %p, %q, %s, %t : i32, i32, i32, i32
  }
  %m = "get.bound"() : () -> index
  %u:4 = scf.for %i = %n to %m step %n iter_args(%p = %r#0, %q = %b, %s = %b, %t = %b) -> (i32, i32, i32, i32) {
    %next = "use.all"(%p, %q, %s) : (i32, i32, i32) -> i32
    scf.yield %p, %next, %next, %a : i32, i32, i32, i32
  }
  return %u#0, %u#1, %u#2 : i32, i32, i32
}

func.func @one_trip(%start: i32) {
  %three = arith.constant 3 : i32
  %end = arith.addi %start, %three overflow<nsw> : i32
  scf.for %i = %start to %end step %three : i32 {
    "use.it"(%i) : (i32) -> ()
  }
  return
}

func.func @neighbours(%test: i1) -> i32 {
  %true = arith.constant true
  %not = arith.xori %test, %true : i1
  %0 = scf.if %test -> i32 {
    %a = "get.a"(%test) : (i1) -> i32
    scf.yield %a : i32
  } else {
    %b = "get.b"() : () -> i32
    scf.yield %b : i32
  }
  scf.if %not { "use.b"(%0) : (i32) -> () }
  scf.if %test { "use.a"(%0) : (i32) -> () }
  return %0 : i32
}

func.func @nested(%outer: i1, %inner: i1, %a: i32, %b: i32) -> i32 {
  %0 = scf.if %outer -> i32 {
    scf.if %inner { "use.both"() : () -> () }
    scf.yield %a : i32
  } else {
    scf.yield %b : i32
  }
  return %0 : i32
}

func.func @guard_moves_down(%start: i32) -> i32 {
  %0 = scf.while (%x = %start) : (i32) -> i32 {
    %seen = "get.seen"(%x) : (i32) -> i32
    %go = "get.go"() : () -> i1
    %next = scf.if %go -> i32 {
      %y = "get.next"(%seen) : (i32) -> i32
      scf.yield %y : i32
    } else {
      scf.yield %x : i32
    }
    scf.condition(%go) %next : i32
  } do {
  ^bb0(%z: i32):
    scf.yield %z : i32
  }
  return %0 : i32
}

func.func @grids(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%n, %c1) step (%c1, %c1) {
    scf.parallel (%k) = (%c1) to (%n) step (%c1) {
      "use.point"(%i, %j, %k) : (index, index, index) -> ()
    }
  }
  scf.forall (%i, %j) in (%c1, %n) {
    "use.point"(%i, %j) : (index, index) -> ()
  }
  return
}

func.func @regions(%test: i1, %a: i32, %b: i32) -> i32 {
  %c2 = arith.constant 2 : index
  %0 = scf.index_switch %c2 -> i32 case 2 { scf.yield %a : i32 } default { scf.yield %b : i32 }
  %1 = scf.execute_region -> i32 {
    cf.cond_br %test, ^yes, ^no
  ^yes:
    scf.yield %0 : i32
  ^no:
    scf.yield %b : i32
  }
  return %1 : i32
}
