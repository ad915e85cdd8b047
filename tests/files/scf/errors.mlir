// RUN: weft-opt %s --split-input-file --verify-diagnostics

func.func @yield_type(%a: index, %x: f32) {
  // expected-error @below {{passes index as value #0 from region #0 to region #0, but f32 is needed}}
  %0 = scf.for %i = %a to %a step %a iter_args(%y = %x) -> (f32) {
    scf.yield %i : index
  }
  return
}

// -----

func.func @own_counter(%a: index) {
  // expected-error @below {{'%i' is used outside the region that defines it}}
  // expected-note @below {{defined here}}
  scf.for %i = %i to %a step %a {}
  return
}

// -----

func.func @no_else(%test: i1) {
  // expected-error @below {{needs an else block}}
  %0 = scf.if %test -> i1 { scf.yield %test : i1 }
  return
}

// -----

func.func @no_condition() {
  // expected-error @below {{needs 'scf.condition' at the end of its 'before' region}}
  scf.while : () -> () { scf.yield } do { scf.yield }
  return
}

// -----

func.func @no_reduction(%a: index) {
  // expected-error @below {{has 1 results, but 0 reductions}}
  %0 = scf.parallel (%i) = (%a) to (%a) step (%a) init (%a) -> index {}
  return
}

// -----

func.func @repeated_case(%a: index) {
  // expected-error @below {{has the case 1 twice}}
  scf.index_switch %a case 1 {} case 1 {} default {}
  return
}
