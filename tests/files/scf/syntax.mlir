// RUN: weft-opt %s --mlir-print-op-generic | weft-opt

func.func @loops(%a: index, %n: i16, %x: f32, %test: i1, %t: tensor<4xf32>) {
  scf.for %i = %a to %a step %a {} {note.kept}
  %0 = scf.for unsigned %i = %n to %n step %n iter_args(%y = %x) -> (f32) : i16 {
    scf.yield %y : f32
  }
  %1 = scf.while (%y = %x) : (f32) -> i16 {
    scf.condition(%test) %n : i16
  } do {
  ^bb0(%m: i16):
    scf.yield %x : f32
  } attributes {note.kept}
  %2 = scf.parallel (%i, %j) = (%a, %a) to (%a, %a) step (%a, %a) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%p: f32, %q: f32):
      scf.reduce.return %p : f32
    }
  }
  scf.forall (%i, %j) in (4, %a) {}
  %3 = scf.forall (%i) = (%a) to (8) step (2) shared_outs(%u = %t) -> (tensor<4xf32>) {
    scf.forall.in_parallel {}
  }
  return
}

func.func @conditionals(%a: index, %x: f32, %test: i1) {
  scf.if %test {}
  %0 = scf.if %test -> f32 { scf.yield %x : f32 } else { scf.yield %x : f32 }
  scf.index_switch %a case -2 {} case 5 {} default {}
  %1 = scf.execute_region -> f32 no_inline {
    cf.br ^next
  ^next:
    scf.yield %x : f32
  }
  return
}
