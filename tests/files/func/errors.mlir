// RUN: weft-opt %s --split-input-file --verify-diagnostics -o /dev/null

// expected-error @below {{cannot have public visibility}}
func.func @declared()

// -----

// expected-error @+1 {{either every parameter has a name, or none has}}
func.func private @mixed(%a: i32, i32)

// -----

func.func @f(%a: i32) -> i64 {
  return %a : i32
  // expected-error-re @above {{has i{{[0-9]+}} as operand #0, but its function needs i64}}
}

// -----

func.func @f(%a: i32) {
  call @f() : () -> () // expected-error {{has 0 arguments, but its callee needs 1}}
  return
}

// -----

func.func @f() {
  %g = constant @g : () -> () // expected-error {{'g' does not reference a valid function}}
  return
}
