// RUN: weft-opt %s --convert-scf-to-cf

func.func @nest(%n: i32, %test: i1) -> i32 {
  %0 = scf.for unsigned %i = %n to %n step %n iter_args(%x = %n) -> (i32) : i32 {
    %y = scf.if %test -> i32 { scf.yield %i : i32 } else { scf.yield %x : i32 }
    scf.yield %y : i32
  } {loop_annotation = #llvm.loop_annotation<mustProgress = true>}
  %1 = scf.while (%x = %0) : (i32) -> i32 {
    scf.condition(%test) %x : i32
  } do {
  ^bb0(%y: i32):
    scf.yield %y : i32
  }
  return %1 : i32
}
