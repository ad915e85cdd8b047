// RUN: weft-opt %s --finalize-memref-to-llvm="use-aligned-alloc use-generic-functions"

func.func @heap(%n: index) {
  %0 = memref.alloc(%n) : memref<?xf32, 1>
  memref.dealloc %0 : memref<?xf32, 1>
  return
}

// Only where no stride can be negative is the address free of unsigned wrapping.
func.func @wrapping(%forward: memref<f32>, %rows: memref<?x?xf32>, %any: memref<4xf32, strided<[?]>>, %i: index) {
  %0 = memref.load %rows[%i, %i] : memref<?x?xf32>
  %1 = memref.load %any[%i] : memref<4xf32, strided<[?]>>
  memref.store %1, %forward[] {alignment = 8, nontemporal = true} : memref<f32>
  return
}
