// Calls into libc follow the C convention: variadic ones with more arguments than registers, through
// a pointer, with a struct result, and back into compiled code.
// RUN: weft-run %s
// RUN: weft-run %s -O0 -e main -entry-point-result=void

llvm.mlir.global internal constant @many("%d %d %d %d %d %d %d %.1f %.1f %.1f %.1f %.1f %.1f %.1f %.1f %.1f %ld\0A\00")
llvm.mlir.global internal constant @pair("%ld %ld\0A\00")
llvm.mlir.global internal constant @real("%g\0A\00")
llvm.mlir.global internal @numbers(dense<[30, 10, 20]> : tensor<3xi64>) : !llvm.array<3 x i64>
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @ldiv(i64, i64) -> !llvm.struct<(i64, i64)>
llvm.func @qsort(!llvm.ptr, i64, i64, !llvm.ptr)
llvm.func @cbrt(f64) -> f64
llvm.func extern_weak @nowhere_defined()

llvm.func @compare(%a: !llvm.ptr, %b: !llvm.ptr) -> i32 {
  %x = llvm.load %a : !llvm.ptr -> i64
  %y = llvm.load %b : !llvm.ptr -> i64
  %order = llvm.intr.scmp(%x, %y) : (i64, i64) -> i32
  llvm.return %order : i32
}

llvm.func @show(%a: i64, %b: i64) {
  %pair = llvm.mlir.addressof @pair : !llvm.ptr
  %0 = llvm.call @printf(%pair, %a, %b) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64, i64) -> i32
  llvm.return
}

llvm.func @main() {
  %many = llvm.mlir.addressof @many : !llvm.ptr
  %i = llvm.mlir.constant(-1 : i32) : i32
  %j = llvm.mlir.constant(2 : i32) : i32
  %x = llvm.mlir.constant(0.5 : f64) : f64
  %y = llvm.mlir.constant(27.0 : f64) : f64
  %three = llvm.mlir.constant(3 : i64) : i64
  %eight = llvm.mlir.constant(8 : i64) : i64
  %0 = llvm.call @printf(%many, %i, %j, %i, %j, %i, %j, %i, %x, %y, %x, %y, %x, %y, %x, %y, %x, %eight) vararg(!llvm.func<i32 (ptr, ...)>)
    : (!llvm.ptr, i32, i32, i32, i32, i32, i32, i32, f64, f64, f64, f64, f64, f64, f64, f64, f64, i64) -> i32

  %printf = llvm.mlir.addressof @printf : !llvm.ptr
  %real = llvm.mlir.addressof @real : !llvm.ptr
  %root = llvm.call @cbrt(%y) : (f64) -> f64
  %1 = llvm.call %printf(%real, %root) vararg(!llvm.func<i32 (ptr, ...)>) : !llvm.ptr, (!llvm.ptr, f64) -> i32

  %both = llvm.call @ldiv(%eight, %three) : (i64, i64) -> !llvm.struct<(i64, i64)>
  %quotient = llvm.extractvalue %both[0] : !llvm.struct<(i64, i64)>
  %remainder = llvm.extractvalue %both[1] : !llvm.struct<(i64, i64)>
  llvm.call @show(%quotient, %remainder) : (i64, i64) -> ()

  %numbers = llvm.mlir.addressof @numbers : !llvm.ptr
  %compare = llvm.mlir.addressof @compare : !llvm.ptr
  llvm.call @qsort(%numbers, %three, %eight, %compare) : (!llvm.ptr, i64, i64, !llvm.ptr) -> ()
  %sorted = llvm.load %numbers : !llvm.ptr -> !llvm.array<3 x i64>
  %least = llvm.extractvalue %sorted[0] : !llvm.array<3 x i64>
  %most = llvm.extractvalue %sorted[2] : !llvm.array<3 x i64>
  llvm.call @show(%least, %most) : (i64, i64) -> ()

  %weak = llvm.mlir.addressof @nowhere_defined : !llvm.ptr
  %null = llvm.ptrtoint %weak : !llvm.ptr to i64
  llvm.call @show(%null, %null) : (i64, i64) -> ()
  llvm.return
}
