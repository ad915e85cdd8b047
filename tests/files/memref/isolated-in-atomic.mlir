// RUN: weft-opt %s --verify-diagnostics

// The body of an isolated op is verified after the op around it, so nothing may look into it before.

func.func @f(%buffer: memref<f32>) {
  memref.generic_atomic_rmw %buffer[] : memref<f32> {
  ^bb0(%x: f32):
    // expected-error @below {{cannot be inside 'memref.generic_atomic_rmw'}}
    "dataflow.thread"() ({
      "llvm.load"() : () -> ()
    }) : () -> ()
    memref.atomic_yield %x : f32
  }
  return
}
