// A grid of ten million light points.
// EXPECT: 1234
dataflow.thread private @point domain(#dataflow.thread_domain<dense>)(%out: memref<10000000xf32>) ctrl (%ctrl: none) iv (%i: index) {
  %x = arith.index_cast %i : index to i32
  %square = arith.muli %x, %x : i32
  %f = arith.uitofp %square : i32 to f32
  %root = math.sqrt %f : f32
  memref.store %root, %out[%i] : memref<10000000xf32>
}

func.func @main() {
  %n = arith.constant 10000000 : index
  %out = memref.alloc() : memref<10000000xf32>
  %t = dataflow.thread.launch @point(%out) grid(%n) : (memref<10000000xf32>) -> !dataflow.thread_token
  dataflow.thread.wait %t : !dataflow.thread_token
  %probe = arith.constant 1234 : index
  %result = memref.load %out[%probe] : memref<10000000xf32>
  vector.print %result : f32
  memref.dealloc %out : memref<10000000xf32>
  return
}
