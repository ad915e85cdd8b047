// An element that is listed twice has its first value, in both back ends.
// RUN: weft-run %s
// RUN: weft-translate --mlir-to-llvmir %s

llvm.mlir.global internal constant @twice(sparse<[[1], [1]], [7, 9]> : tensor<3xi32>) : !llvm.array<3 x i32>

llvm.func @main() -> !llvm.array<3 x i32> {
  %address = llvm.mlir.addressof @twice : !llvm.ptr
  %all = llvm.load %address : !llvm.ptr -> !llvm.array<3 x i32>
  llvm.return %all : !llvm.array<3 x i32>
}
