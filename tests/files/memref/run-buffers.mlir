// RUN: weft-run %s
// RUN: weft-opt %s --inline --canonicalize | weft-run

func.func private @realloc(%length: index) {
  %c1 = arith.constant 1 : index
  %x = arith.constant 42 : i64
  %small = memref.alloc() : memref<2xi64>
  memref.store %x, %small[%c1] : memref<2xi64>
  %large = memref.realloc %small(%length) {alignment = 256} : memref<2xi64> to memref<?xi64>
  %address = memref.extract_aligned_pointer_as_index %large : memref<?xi64> -> index
  %low_bits = arith.index_cast %address : index to i8
  vector.print %low_bits : i8
  %shrunk = memref.realloc %large : memref<?xi64> to memref<3xi64>
  %kept = memref.load %shrunk[%c1] : memref<3xi64>
  vector.print %kept : i64
  memref.dealloc %shrunk : memref<3xi64>
  return
}

func.func private @atomics() {
  %three = arith.constant 3.0 : f32
  %m = memref.alloca() : memref<f32>
  memref.store %three, %m[] : memref<f32>
  %0 = memref.atomic_rmw mulf %three, %m[] : (f32, memref<f32>) -> f32
  %1 = memref.atomic_rmw addf %three, %m[] : (f32, memref<f32>) -> f32
  %2 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%x: f32):
    %is_large = arith.cmpf ogt, %x, %three : f32
    %y = scf.if %is_large -> f32 {
      %third = arith.divf %x, %three : f32
      scf.yield %third : f32
    } else {
      scf.yield %x : f32
    }
    memref.atomic_yield %y : f32
  }
  %3 = memref.load %m[] : memref<f32>
  vector.print %0 : f32 punctuation <comma>
  vector.print %1 : f32 punctuation <comma>
  vector.print %2 : f32 punctuation <comma>
  vector.print %3 : f32
  return
}

func.func private @layouts(%stride: index) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %x = arith.constant 0x01020304 : i32
  %sparse = memref.alloc()[%stride] : memref<4xi32, strided<[?], offset: 7>>
  memref.store %x, %sparse[%c3] : memref<4xi32, strided<[?], offset: 7>>
  %y = memref.load %sparse[%c3] : memref<4xi32, strided<[?], offset: 7>>
  memref.dealloc %sparse : memref<4xi32, strided<[?], offset: 7>>

  %c8 = arith.constant 8 : index
  %bytes = memref.alloca() {alignment = 4} : memref<32xi8>
  %words = memref.view %bytes[%c8][%c3] : memref<32xi8> to memref<2x?xi32>
  %c1 = arith.constant 1 : index
  memref.store %y, %words[%c1, %c0] : memref<2x?xi32>
  %c20 = arith.constant 20 : index
  %byte = memref.load %bytes[%c20] : memref<32xi8>
  vector.print %byte : i8
  return
}

// Together the buffers would overflow the stack.
func.func private @scopes(%size: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = arith.constant 2000 : index
  %total = scf.for %i = %c0 to %count step %c1 iter_args(%sum = %c0) -> (index) {
    %seen = memref.alloca_scope -> (index) {
      %buffer = memref.alloca(%size) : memref<?xindex>
      scf.for %j = %c0 to %c1 step %size {
        memref.store %i, %buffer[%j] : memref<?xindex>
      }
      %first = memref.load %buffer[%c0] : memref<?xindex>
      memref.alloca_scope.return %first : index
    }
    %next = arith.addi %sum, %seen : index
    scf.yield %next : index
  }
  vector.print %total : index
  return
}

func.func @main() {
  %many = arith.constant 16384 : index
  call @realloc(%many) : (index) -> ()
  call @atomics() : () -> ()
  call @layouts(%many) : (index) -> ()
  call @scopes(%many) : (index) -> ()
  return
}
