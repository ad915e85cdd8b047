// A grid of ten million light points, run twenty times so that the first touch of its buffer is not what is timed.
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
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rounds = arith.constant 20 : index
  scf.for %round = %c0 to %rounds step %c1 {
    %t = dataflow.thread.launch @point(%out) grid(%n) : (memref<10000000xf32>) -> !dataflow.thread_token
    dataflow.thread.wait %t : !dataflow.thread_token
  }
  %probe = arith.constant 1234 : index
  %result = memref.load %out[%probe] : memref<10000000xf32>
  vector.print %result : f32
  memref.dealloc %out : memref<10000000xf32>
  return
}
