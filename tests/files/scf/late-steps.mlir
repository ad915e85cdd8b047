// RUN: weft-opt %s --split-input-file --verify-diagnostics

// A loop is verified before the constant in a later block that gives its step.

func.func @constant_without_value(%a: index) {
  cf.br ^define
^use:
  scf.parallel (%i) = (%a) to (%a) step (%step) {
    scf.reduce
  }
  return
^define:
  // expected-error @below {{requires attribute 'value'}}
  %step = "arith.constant"() : () -> index
  cf.br ^use
}

// -----

func.func @negative(%a: index) {
  cf.br ^define
^use:
  // expected-error @below {{needs steps that are positive}}
  scf.parallel (%i) = (%a) to (%a) step (%step) {
    scf.reduce
  }
  return
^define:
  %step = index.constant -1
  cf.br ^use
}
