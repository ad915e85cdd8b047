// RUN: weft-opt %s --split-input-file --verify-diagnostics

func.func @missing_size() {
  // expected-error @below {{needs 1 dynamic sizes for memref<?xf32>, but has 0}}
  %0 = memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @index_count(%m: memref<2x2xf32>, %i: index) {
  // expected-error @below {{needs 2 indices}}
  %0 = memref.load %m[%i] : memref<2x2xf32>
  return
}

// -----

func.func @other_stride(%m: memref<4xf32>) {
  // expected-error @below {{cannot cast}}
  %0 = memref.cast %m : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @subview_type(%m: memref<4x4xf32>) {
  // expected-error @below {{needs the result type memref<2x1xf32, strided<[4, 1], offset: 5>>}}
  %0 = memref.subview %m[1, 1] [2, 1] [1, 1] : memref<4x4xf32> to memref<2xf32>
  return
}

// -----

func.func @subview_bounds(%m: memref<4xf32>) {
  // expected-error @below {{reaches element -1 in dimension 0}}
  %0 = memref.subview %m[1] [3] [-1] : memref<4xf32> to memref<3xf32, strided<[-1], offset: 1>>
  return
}

// -----

func.func @gaps(%m: memref<2x2xf32, strided<[4, 1]>>) {
  // expected-error @below {{have gaps between them}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x2xf32, strided<[4, 1]>> into memref<4xf32, strided<[1]>>
  return
}

// -----

memref.global @table : memref<2xi32>

func.func @global_type() {
  // expected-error @below {{gives memref<3xi32>, but @table is memref<2xi32>}}
  %0 = memref.get_global @table : memref<3xi32>
  return
}

// -----

func.func @impure_update(%m: memref<f32>) {
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%x: f32):
    // expected-error @below {{has side effects}}
    memref.store %x, %m[] : memref<f32>
    memref.atomic_yield %x : f32
  }
  return
}
