// RUN: weft-opt %s --canonicalize

func.func @allocations(%old: memref<2xf32>, %n: index, %x: f32) -> (f32, index) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %unread = memref.alloc() : memref<f32>
  memref.store %x, %unread[] : memref<f32>
  memref.dealloc %unread : memref<f32>
  // The old buffer must still be freed.
  %unused = memref.realloc %old : memref<2xf32> to memref<4xf32>
  %m = memref.alloca_scope -> (memref<?x?xf32>) {
    %heap = memref.alloc(%c4, %n) : memref<?x?xf32>
    memref.alloca_scope.return %heap : memref<?x?xf32>
  }
  %y = memref.load %m[%n, %n] : memref<?x?xf32>
  %size = memref.dim %m, %c1 : memref<?x?xf32>
  return %y, %size : f32, index
}

// Only the sizes tell that it is the last dimension that the view leaves out.
func.func @dropped_dimension(%m: memref<?x?x?xf32, strided<[?, ?, ?]>>, %n: index) -> index {
  %c1 = arith.constant 1 : index
  %0 = memref.subview %m[0, 0, 0] [1, %n, 1] [1, 1, 1]
      : memref<?x?x?xf32, strided<[?, ?, ?]>> to memref<1x?xf32, strided<[?, ?]>>
  %1 = memref.dim %0, %c1 : memref<1x?xf32, strided<[?, ?]>>
  return %1 : index
}

func.func @slices(%m: memref<8x8xf32>) -> (memref<?xf32, strided<[1], offset: ?>>, memref<8x8xf32>) {
  %c2 = arith.constant 2 : index
  %cast = memref.cast %m : memref<8x8xf32> to memref<?x?xf32>
  %row = memref.subview %cast[%c2, 0] [1, %c2] [1, 1] : memref<?x?xf32> to memref<?xf32, strided<[1], offset: ?>>
  %p:6 = memref.extract_strided_metadata %m : memref<8x8xf32> -> memref<f32>, index, index, index, index, index
  %again = memref.reinterpret_cast %p#0 to offset: [0], sizes: [8, 8], strides: [8, 1] : memref<f32> to memref<8x8xf32>
  return %row, %again : memref<?xf32, strided<[1], offset: ?>>, memref<8x8xf32>
}

// One cast in place of the two would not be valid.
func.func @contradicting_casts(%m: memref<4xf32>) -> memref<8xf32> {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  %1 = memref.cast %0 : memref<?xf32> to memref<8xf32>
  return %1 : memref<8xf32>
}

func.func @shapes(%m: memref<2x3x?xf32>, %n: index) -> (memref<6x?xf32>, memref<2x3x?xf32>, memref<3x2x?xf32>) {
  %flat = memref.collapse_shape %m [[0, 1, 2]] : memref<2x3x?xf32> into memref<?xf32>
  %0 = memref.expand_shape %flat [[0, 1]] output_shape [6, %n] : memref<?xf32> into memref<6x?xf32>
  %1 = memref.expand_shape %flat [[0, 1, 2]] output_shape [2, 3, %n] : memref<?xf32> into memref<2x3x?xf32>
  %2 = memref.expand_shape %flat [[0, 1, 2]] output_shape [3, 2, %n] : memref<?xf32> into memref<3x2x?xf32>
  return %0, %1, %2 : memref<6x?xf32>, memref<2x3x?xf32>, memref<3x2x?xf32>
}
