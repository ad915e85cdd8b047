// RUN: weft-run %s --check-leaks --threads=1

// With one thread, the launch starts only after `main` has returned and has asked to free its buffer.
dataflow.thread private @add domain(#dataflow.thread_domain<dense>)(%heap: memref<i64>, %stack: memref<i64>) ctrl (%c: none) {
  %a = memref.load %heap[] : memref<i64>
  %b = memref.load %stack[] : memref<i64>
  %sum = arith.addi %a, %b : i64
  vector.print %sum : i64
}

func.func private @launch(%heap: memref<i64>, %x: i64) {
  %stack = memref.alloca() : memref<i64>
  memref.store %x, %stack[] : memref<i64>
  %t = dataflow.thread.launch @add(%heap, %stack) : (memref<i64>, memref<i64>) -> !dataflow.thread_token
  return
}

func.func @main() {
  %x = arith.constant 21 : i64
  %heap = memref.alloc() : memref<i64>
  memref.store %x, %heap[] : memref<i64>
  call @launch(%heap, %x) : (memref<i64>, i64) -> ()
  memref.dealloc %heap : memref<i64>
  return
}
