// Initialisers of every form, then constructors by priority, the program, and destructors.
// RUN: weft-run %s

!entry = !llvm.struct<(i8, ptr, array<2 x i16>, ptr)>
llvm.func @printI64(i64)
llvm.func @printNewline()

llvm.mlir.global internal @grid(dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>) : !llvm.array<2 x array<3 x i32>>
llvm.mlir.global internal @padded(dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>) : !llvm.array<2 x vector<3xi32>>
llvm.mlir.global internal @splat(dense<7> : tensor<1000xi32>) {alignment = 8192} : !llvm.array<1000 x i32>
llvm.mlir.global internal @sparse(sparse<[[1, 2]], [9]> : tensor<2x3xi32>) : !llvm.array<2 x array<3 x i32>>
llvm.mlir.global internal @blob(dense_resource<words> : tensor<2xi32>) : !llvm.array<2 x i32>
llvm.mlir.global internal @huge() : !llvm.array<10000000 x i32> {
  %zero = llvm.mlir.zero : !llvm.array<10000000 x i32>
  %last = llvm.mlir.constant(11 : i32) : i32
  %all = llvm.insertvalue %last, %zero[9999999] : !llvm.array<10000000 x i32>
  llvm.return %all : !llvm.array<10000000 x i32>
}
llvm.mlir.global internal @entry() : !entry {
  %0 = llvm.mlir.undef : !entry
  %grid = llvm.mlir.addressof @grid : !llvm.ptr
  %cell = llvm.getelementptr %grid[1, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<3 x i32>
  %show = llvm.mlir.addressof @show : !llvm.ptr
  %1 = llvm.insertvalue %grid, %0[3] : !entry
  %2 = llvm.insertvalue %cell, %1[1] : !entry
  %3 = llvm.insertvalue %show, %2[3] : !entry
  llvm.return %3 : !entry
}
llvm.mlir.alias internal @second : i32 {
  %grid = llvm.mlir.addressof @grid : !llvm.ptr
  %cell = llvm.getelementptr %grid[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.return %cell : !llvm.ptr
}

llvm.func @show(%base: !llvm.ptr, %index: i32) {
  %address = llvm.getelementptr %base[%index] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %narrow = llvm.load %address : !llvm.ptr -> i32
  %wide = llvm.sext %narrow : i32 to i64
  llvm.call @printI64(%wide) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}

llvm.func @early() {
  %grid = llvm.mlir.addressof @grid : !llvm.ptr
  %zero = llvm.mlir.constant(0 : i32) : i32
  llvm.call @show(%grid, %zero) : (!llvm.ptr, i32) -> ()
  llvm.return
}

llvm.func @late() {
  %second = llvm.mlir.addressof @second : !llvm.ptr
  %zero = llvm.mlir.constant(0 : i32) : i32
  llvm.call @show(%second, %zero) : (!llvm.ptr, i32) -> ()
  llvm.return
}

llvm.mlir.global_ctors ctors = [@late, @early], priorities = [200 : i32, 101 : i32], data = [#llvm.zero, #llvm.zero]
llvm.mlir.global_dtors dtors = [@late, @early], priorities = [200 : i32, 101 : i32], data = [#llvm.zero, #llvm.zero]

llvm.func @main() {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %five = llvm.mlir.constant(5 : i32) : i32
  %last = llvm.mlir.constant(9999999 : i32) : i32
  %padded = llvm.mlir.addressof @padded : !llvm.ptr
  llvm.call @show(%padded, %five) : (!llvm.ptr, i32) -> ()
  %splat = llvm.mlir.addressof @splat : !llvm.ptr
  llvm.call @show(%splat, %five) : (!llvm.ptr, i32) -> ()
  %misalignment = llvm.ptrtoint %splat : !llvm.ptr to i13
  %extended = llvm.zext %misalignment : i13 to i64
  llvm.call @printI64(%extended) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  %sparse = llvm.mlir.addressof @sparse : !llvm.ptr
  llvm.call @show(%sparse, %five) : (!llvm.ptr, i32) -> ()
  %blob = llvm.mlir.addressof @blob : !llvm.ptr
  llvm.call @show(%blob, %one) : (!llvm.ptr, i32) -> ()
  %huge = llvm.mlir.addressof @huge : !llvm.ptr
  llvm.call @show(%huge, %last) : (!llvm.ptr, i32) -> ()
  %place = llvm.mlir.addressof @entry : !llvm.ptr
  %entry = llvm.load %place : !llvm.ptr -> !entry
  %cell = llvm.extractvalue %entry[1] : !entry
  %show = llvm.extractvalue %entry[3] : !entry
  llvm.call %show(%cell, %zero) : !llvm.ptr, (!llvm.ptr, i32) -> ()
  llvm.return
}

{-# dialect_resources: { builtin: { words: "0x040000000C0000000D000000" } } #-}
