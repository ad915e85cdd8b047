// RUN: weft-run %s
// RUN: weft-opt %s --inline --canonicalize | weft-run

func.func private @collatz_steps(%start: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %three = arith.constant 3 : i64
  %r:2 = scf.while (%n = %start, %steps = %zero) : (i64, i64) -> (i64, i64) {
    %go = arith.cmpi ne, %n, %one : i64
    scf.condition(%go) %steps, %n : i64, i64
  } do {
  ^bb0(%steps: i64, %n: i64):
    %is_odd = arith.trunci %n : i64 to i1
    %next = scf.if %is_odd -> i64 {
      %triple = arith.muli %n, %three : i64
      %sum = arith.addi %triple, %one : i64
      scf.yield %sum : i64
    } else {
      %half = arith.shrui %n, %one : i64
      scf.yield %half : i64
    }
    %more = arith.addi %steps, %one : i64
    scf.yield %next, %more : i64, i64
  }
  return %r#0 : i64
}

func.func private @classify(%i: index) {
  scf.index_switch %i
  case 1 { vector.print str "one\n" }
  case 0x100000002 { vector.print str "large\n" }
  default { vector.print str "other\n" }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %start = arith.constant 27 : i64
  %steps = call @collatz_steps(%start) : (i64) -> i64
  vector.print %steps : i64

  // These two differ from a case only in their high bits.
  %high = arith.constant 0x100000001 : index
  %large = arith.constant 0x100000002 : index
  call @classify(%high) : (index) -> ()
  call @classify(%c2) : (index) -> ()
  call @classify(%c1) : (index) -> ()
  call @classify(%large) : (index) -> ()

  %sum, %product = scf.parallel (%i, %j) = (%c1, %c0) to (%c5, %c5) step (%c1, %c2) init (%c0, %c1) -> (index, index) {
    scf.reduce(%j, %i : index, index) {
    ^bb0(%a: index, %b: index):
      %c = arith.addi %a, %b : index
      scf.reduce.return %c : index
    }, {
    ^bb0(%a: index, %b: index):
      %c = arith.muli %a, %b : index
      scf.reduce.return %c : index
    }
  }
  vector.print %sum : index
  vector.print %product : index

  scf.forall (%i, %j) = (1, %c2) to (%c5, 3) step (3, 1) {
    vector.print %i : index punctuation <comma>
    vector.print %j : index
  }

  // As a signed number, the upper bound is negative.
  %from = arith.constant 100 : i8
  %to = arith.constant 150 : i8
  %by = arith.constant 20 : i8
  scf.for unsigned %i = %from to %to step %by : i8 {
    %wide = arith.extui %i : i8 to i32
    vector.print %wide : i32
  }
  return
}
