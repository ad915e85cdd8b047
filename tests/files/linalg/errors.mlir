// RUN: weft-opt %s --split-input-file --verify-diagnostics

func.func @fill_type(%x: i32, %m: memref<4xf32>) {
  // expected-error @below {{needs a value of type f32, not i32}}
  linalg.fill ins(%x : i32) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @sizes(%a: memref<4xf32>, %b: memref<3xf32>) {
  // expected-error @below {{runs from 0 to 3 in dimension 0 of operand #1, which has 3 elements}}
  linalg.copy ins(%a : memref<4xf32>) outs(%b : memref<3xf32>)
  return
}

// -----

func.func @unbounded_loop(%m: memref<4xf32>) {
  // expected-error @below {{needs each loop to run over a dimension of an operand}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} outs(%m : memref<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}
