// RUN: weft-opt %s --mlir-print-op-generic | weft-opt

memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 16}
memref.global @scratch : memref<4xf32> = uninitialized
memref.global @elsewhere : memref<f32>

func.func @buffers(%i: index, %x: f32) {
  %table = memref.get_global @table : memref<2xi32>
  %heap = memref.alloc(%i)[%i] {alignment = 64} : memref<?xf32, strided<[2], offset: ?>>
  %stack = memref.alloca() : memref<8xf32>
  %grown = memref.realloc %stack(%i) : memref<8xf32> to memref<?xf32>
  %y = memref.alloca_scope -> (f32) {
    %z = memref.load %stack[%i] {nontemporal = true} : memref<8xf32>
    memref.alloca_scope.return %z : f32
  }
  memref.store %y, %stack[%i] : memref<8xf32>
  memref.copy %stack, %grown : memref<8xf32> to memref<?xf32>
  memref.prefetch %stack[%i], write, locality<2>, data : memref<8xf32>
  %old = memref.atomic_rmw maxnumf %x, %stack[%i] : (f32, memref<8xf32>) -> f32
  %older = memref.generic_atomic_rmw %stack[%i] : memref<8xf32> {
  ^bb0(%z: f32):
    memref.atomic_yield %z : f32
  }
  memref.dma_start %stack[%i], %grown[%i], %i, %table[%i], %i, %i : memref<8xf32>, memref<?xf32>, memref<2xi32>
  memref.dma_wait %table[%i], %i : memref<2xi32>
  memref.dealloc %grown : memref<?xf32>
  return
}

func.func @views(%m: memref<4x?xf32>, %bytes: memref<64xi8>, %shape: memref<1xi32>, %i: index) {
  %0 = memref.cast %m : memref<4x?xf32> to memref<*xf32>
  %1 = memref.memory_space_cast %0 : memref<*xf32> to memref<*xf32, 3>
  %2 = memref.subview %m[1, %i] [1, 3] [1, 2] : memref<4x?xf32> to memref<3xf32, strided<[2], offset: ?>>
  %3 = memref.reinterpret_cast %0 to offset: [0], sizes: [%i], strides: [1] : memref<*xf32> to memref<?xf32>
  %4 = memref.expand_shape %m [[0, 1], [2]] output_shape [2, 2, %i] : memref<4x?xf32> into memref<2x2x?xf32>
  %5 = memref.collapse_shape %m [[0, 1]] : memref<4x?xf32> into memref<?xf32>
  %6 = memref.transpose %m (i, j) -> (j, i) : memref<4x?xf32> to memref<?x4xf32, strided<[1, ?]>>
  %7 = memref.view %bytes[%i][%i] : memref<64xi8> to memref<?xf64>
  %8 = memref.reshape %m(%shape) : (memref<4x?xf32>, memref<1xi32>) -> memref<?xf32>
  %9:6 = memref.extract_strided_metadata %m : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
  %10 = memref.extract_aligned_pointer_as_index %0 : memref<*xf32> -> index
  %11 = memref.assume_alignment %m, 32 : memref<4x?xf32>
  %12:2 = memref.distinct_objects %m, %bytes : memref<4x?xf32>, memref<64xi8>
  %13 = memref.dim %m, %i : memref<4x?xf32>
  %14 = memref.rank %0 : memref<*xf32>
  return
}
