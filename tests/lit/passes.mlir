// RUN: mlir-opt %s -split-input-file -inline -canonicalize="top-down=false" -cse | FileCheck %s
// RUN: mlir-opt %s -split-input-file -pass-pipeline='builtin.module(inline,func.func(canonicalize{max-iterations=3},cse))' | FileCheck %s

// CHECK-NOT: @twice
// CHECK-LABEL: func.func @caller
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %arg0, %arg0
// CHECK-NEXT: return %[[SUM]], %[[SUM]]
func.func private @twice(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}
func.func @caller(%x: i32) -> (i32, i32) {
  %a = call @twice(%x) : (i32) -> i32
  %b = call @twice(%x) : (i32) -> i32
  return %a, %b : i32, i32
}

// -----

// CHECK: // -----
// CHECK: arith.constant 42
func.func @folded() -> i32 {
  %a = arith.constant 6 : i32
  %b = arith.constant 7 : i32
  %c = arith.muli %a, %b : i32
  return %c : i32
}
