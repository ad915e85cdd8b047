// RUN: mlir-opt %s -split-input-file -verify-diagnostics

// expected-note @below {{see existing symbol definition here}}
func.func private @twin()
// expected-error @+1 {{redefinition of symbol named 'twin'}}
func.func private @twin()

// -----

func.func @early() {
  // expected-error-re @below {{operand #{{[0-9]}} does not dominate this use}}
  %a = math.absi %b : i32
  %b = arith.constant 1 : i32 // expected-note {{operand defined here}}
  return
}
