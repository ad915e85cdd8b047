// RUN: weft-opt %s --split-input-file --verify-diagnostics --lower-to-llvm

func.func @both(%x: f32) {
  // expected-error @below {{cannot have a value or punctuation with a string}}
  vector.print %x : f32 str "text"
  return
}

// -----

func.func @too_wide(%x: i128) {
  // expected-error @below {{failed to legalize operation 'vector.print'}}
  // expected-note @below {{the runtime cannot print i128}}
  vector.print %x : i128
  return
}
