// RUN: weft-opt %s --convert-func-to-llvm=index-bitwidth=32 --reconcile-unrealized-casts

func.func private @outside(memref<f32>, index) -> (i1, index) attributes {llvm.emit_c_interface}

func.func @unranked(%u: memref<*xf32>) -> memref<*xf32> attributes {llvm.emit_c_interface} {
  %v = call @unranked(%u) : (memref<*xf32>) -> memref<*xf32>
  return %v : memref<*xf32>
}

func.func @bare(%m: memref<2xf32> {llvm.noalias}, %z: complex<f32>, %v: vector<2x3xf8E5M2>) attributes {llvm.bareptr} {
  return
}

func.func private @printf(!llvm.ptr) -> i32 attributes {func.varargs = true}

func.func @indirect(%format: !llvm.ptr) -> i32 {
  %f = constant @indirect : (!llvm.ptr) -> i32
  %a = call_indirect %f(%format) : (!llvm.ptr) -> i32
  %b = call @printf(%format) : (!llvm.ptr) -> i32
  return %b : i32
}
