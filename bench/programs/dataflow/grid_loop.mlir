// The work of `grid.mlir` as a plain loop.
// EXPECT: 1234
func.func @main() {
  %n = arith.constant 10000000 : index
  %out = memref.alloc() : memref<10000000xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rounds = arith.constant 20 : index
  scf.for %round = %c0 to %rounds step %c1 {
    scf.for %i = %c0 to %n step %c1 {
      %x = arith.index_cast %i : index to i32
      %square = arith.muli %x, %x : i32
      %f = arith.uitofp %square : i32 to f32
      %root = math.sqrt %f : f32
      memref.store %root, %out[%i] : memref<10000000xf32>
    }
  }
  %probe = arith.constant 1234 : index
  %result = memref.load %out[%probe] : memref<10000000xf32>
  vector.print %result : f32
  memref.dealloc %out : memref<10000000xf32>
  return
}
