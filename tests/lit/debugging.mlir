// RUN: mlir-opt %s -pass-pipeline='builtin.module(func.func(cse,canonicalize))' -mlir-disable-threading -mlir-print-ir-before=cse -mlir-print-ir-after-all -mlir-print-ir-after-change -o /dev/null 2>&1 | FileCheck %s
// RUN: mlir-opt %s -cse -mlir-timing -o /dev/null 2>&1 | FileCheck %s --check-prefix=TIME
// RUN: mlir-opt %s -cse -mlir-generate-reproducer=%t -o /dev/null
// RUN: mlir-opt %t -run-reproducer | FileCheck %s --check-prefix=AGAIN
// RUN: mlir-opt -show-dialects | FileCheck %s --check-prefix=DIALECTS

// CHECK: IR Dump Before CSE (cse)
// CHECK: arith.constant
// CHECK: IR Dump After CSE (cse)
// CHECK-NOT: IR Dump
// TIME: Execution time report
// TIME: Parser
// TIME: Output
// AGAIN: func.func @f
// AGAIN-NEXT: return
// DIALECTS: Available Dialects: {{.*}}async,{{.*}}builtin,
func.func @f() {
  %unused = arith.constant 1 : i32
  return
}
