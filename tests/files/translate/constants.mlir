// RUN: weft-translate --mlir-to-llvmir %s

llvm.mlir.global @extended(-2 : i8) : i32
llvm.mlir.global @unsigned(254 : ui8) : i32
llvm.mlir.global @truth(true) : i32
llvm.mlir.global @cut(257 : index) : i8
llvm.mlir.global @wide(-170141183460469231731687303715884105728 : i128) : i128
llvm.mlir.global @floats(dense<[0.5, 0.1, -0.0, 0x7FA00001, 0xFF800000]> : tensor<5xf32>) : !llvm.array<5 x f32>
llvm.mlir.global @half(1.5 : f16) : f16
llvm.mlir.global @brain(1.5 : bf16) : bf16
llvm.mlir.global @long(-1.5 : f80) : f80
llvm.mlir.global @quad(1.5 : f128) : f128
llvm.mlir.global @rows(dense<[[1, -2], [3, 4]]> : tensor<2x2xi16>) : !llvm.array<2 x vector<2xi16>>
llvm.mlir.global @bytes(dense<[[34, 92], [0, 65]]> : tensor<2x2xi8>) : !llvm.array<2 x array<2 x i8>>
llvm.mlir.global @splat(dense<7> : vector<2x4xi64>) : !llvm.array<2 x vector<4xi64>>
llvm.mlir.global @huge(dense<0.0> : tensor<1000000x1000000xf32>) : !llvm.array<1000000 x array<1000000 x f32>>
llvm.mlir.global @complex(dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i32>>) : !llvm.array<2 x struct<(i32, i32)>>
llvm.mlir.global @sparse(sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>) : !llvm.array<2 x array<2 x i32>>

llvm.mlir.global @computed() : !llvm.struct<(i8, i8, i1, f32, array<2 x i64>)> {
  %seven = llvm.mlir.constant(-7 : i8) : i8
  %two = llvm.mlir.constant(2 : i8) : i8
  %signed = llvm.sdiv %seven, %two : i8
  %unsigned = llvm.lshr %seven, %two : i8
  %less = llvm.icmp "ult" %seven, %two : i8
  %float = llvm.uitofp %seven : i8 to f32
  %square = llvm.fmul %float, %float : f32
  %address = llvm.mlir.addressof @rows : !llvm.ptr
  %row = llvm.getelementptr inbounds %address[1] : (!llvm.ptr) -> !llvm.ptr, vector<2xi16>
  %number = llvm.ptrtoint %row : !llvm.ptr to i64
  %0 = llvm.mlir.zero : !llvm.struct<(i8, i8, i1, f32, array<2 x i64>)>
  %1 = llvm.insertvalue %signed, %0[0] : !llvm.struct<(i8, i8, i1, f32, array<2 x i64>)>
  %2 = llvm.insertvalue %unsigned, %1[1] : !llvm.struct<(i8, i8, i1, f32, array<2 x i64>)>
  %3 = llvm.insertvalue %less, %2[2] : !llvm.struct<(i8, i8, i1, f32, array<2 x i64>)>
  %4 = llvm.insertvalue %square, %3[3] : !llvm.struct<(i8, i8, i1, f32, array<2 x i64>)>
  %5 = llvm.insertvalue %number, %4[4, 1] : !llvm.struct<(i8, i8, i1, f32, array<2 x i64>)>
  llvm.return %5 : !llvm.struct<(i8, i8, i1, f32, array<2 x i64>)>
}

// The size of a type is left to LLVM, which knows the real target.
llvm.func @size() -> i64 {
  %0 = llvm.mlir.zero : !llvm.ptr
  %1 = llvm.getelementptr %0[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64)>
  %2 = llvm.ptrtoint %1 : !llvm.ptr to i64
  llvm.return %2 : i64
}

llvm.func @division_by_zero_stays() -> i32 {
  %0 = llvm.mlir.constant(0 : i32) : i32
  %1 = llvm.udiv %0, %0 : i32
  llvm.return %1 : i32
}

llvm.mlir.global @third() : f128 {
  %0 = llvm.mlir.constant(1.0 : f128) : f128
  %1 = llvm.mlir.constant(3 : i128) : i128
  %2 = llvm.uitofp %1 : i128 to f128
  %3 = llvm.fdiv %0, %2 : f128
  llvm.return %3 : f128
}
