// RUN: weft-opt %s --canonicalize

!pair = !llvm.struct<(i32, array<2 x i8>)>

llvm.func @members(%pair: !pair, %x: i32, %byte: i8) -> !llvm.struct<(i32, i8, i8, array<2 x i8>)> {
  %0 = llvm.insertvalue %x, %pair[0] : !pair
  %1 = llvm.insertvalue %byte, %0[1, 0] : !pair
  %is_x = llvm.extractvalue %1[0] : !pair
  %bytes = llvm.extractvalue %1[1] : !pair
  %is_byte = llvm.extractvalue %bytes[0] : !llvm.array<2 x i8>
  %untouched = llvm.extractvalue %bytes[1] : !llvm.array<2 x i8>
  %2 = llvm.call @gather(%is_x, %is_byte, %untouched, %bytes) : (i32, i8, i8, !llvm.array<2 x i8>) -> !llvm.struct<(i32, i8, i8, array<2 x i8>)>
  llvm.return %2 : !llvm.struct<(i32, i8, i8, array<2 x i8>)>
}

llvm.func @gather(i32, i8, i8, !llvm.array<2 x i8>) -> !llvm.struct<(i32, i8, i8, array<2 x i8>)>

llvm.func @constants(%base: !llvm.ptr) -> !llvm.ptr {
  %table = llvm.mlir.constant(dense<[3, 5]> : tensor<2xi8>) : !llvm.array<2 x i8>
  %five = llvm.extractvalue %table[1] : !llvm.array<2 x i8>
  %shifted = llvm.shl %five, %five : i8
  %index = llvm.zext %shifted : i8 to i64
  %zero = llvm.mlir.zero : i64
  %same = llvm.getelementptr %base[%zero] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %address = llvm.getelementptr %same[%index] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  llvm.return %address : !llvm.ptr
}

// The attribute is cut to the result's width before another dialect computes with it.
llvm.func @width() -> i8 {
  %is_four = llvm.mlir.constant(260 : i64) : i8
  %two = llvm.mlir.constant(2 : index) : i8
  %quotient = arith.divui %is_four, %two : i8
  llvm.return %quotient : i8
}
