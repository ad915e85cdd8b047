// RUN: weft-run %s
// RUN: weft-run %s -e several
// RUN: weft-run %s --entry-point-result=i32 --threads=2 -O3
// RUN: weft-run %s -entry-point-result=void
// RUN: not weft-run %s -entry-point-result=f32 2>&1
// RUN: not weft-run %s -e mian 2>&1
// RUN: not weft-run %s -e needs_argument 2>&1
// RUN: not weft-run %s -e divides 2>&1
// RUN: not weft-run %s -e traps 2>&1
// RUN: weft-run %s -e leaks
// RUN: not weft-run %s -e leaks --check-leaks 2>&1
// RUN: not weft-run %s -e waits_for_ever 2>&1

llvm.func @mlirAsyncRuntimeCreateToken() -> !llvm.ptr
llvm.func @mlirAsyncRuntimeAwaitToken(!llvm.ptr)

func.func @main() -> i32 {
  %answer = arith.constant -42 : i32
  return %answer : i32
}

func.func @several() -> (f32, i1, i128, f16) {
  %0 = arith.constant 420.0 : f32
  %1 = arith.constant true
  %2 = arith.constant -100000000000000000000 : i128
  %3 = arith.constant 0.25 : f16
  return %0, %1, %2, %3 : f32, i1, i128, f16
}

func.func @needs_argument(%divisor: i32) -> i32 {
  %quotient = arith.divsi %divisor, %divisor : i32
  return %quotient : i32
}

func.func @divides() -> i32 {
  %zero = arith.constant 0 : i32
  %result = call @needs_argument(%zero) : (i32) -> i32
  return %result : i32
}

llvm.func @traps() {
  llvm.intr.trap
  llvm.return
}

llvm.func @leaks() {
  %token = llvm.call @mlirAsyncRuntimeCreateToken() : () -> !llvm.ptr
  llvm.return
}

llvm.func @waits_for_ever() {
  %token = llvm.call @mlirAsyncRuntimeCreateToken() : () -> !llvm.ptr
  llvm.call @mlirAsyncRuntimeAwaitToken(%token) : (!llvm.ptr) -> ()
  llvm.return
}
