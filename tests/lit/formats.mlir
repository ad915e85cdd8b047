// RUN: mlir-opt %s -allow-unregistered-dialect -mlir-print-op-generic | mlir-opt -allow-unregistered-dialect - | FileCheck %s
// RUN: mlir-opt %s -allow-unregistered-dialect -emit-bytecode -o %t
// RUN: mlir-opt %t -allow-unregistered-dialect -verify-roundtrip | FileCheck %s
// RUN: mlir-opt < %s -allow-unregistered-dialect -mlir-print-debuginfo -mlir-print-local-scope -mlir-elide-elementsattrs-if-larger=2 | FileCheck %s --check-prefix=SHORT
// RUN: not mlir-opt %s 2>&1 | FileCheck %s --check-prefix=REFUSED

// CHECK: "t.op"() {data = dense<[1, 2, 3]> : tensor<3xi8>}
// SHORT: dense_resource<__elided__> : tensor<3xi8>} : () -> () loc("here":1:2)
// REFUSED: formats.mlir:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}allow-unregistered-dialect
"t.op"() {data = dense<[1, 2, 3]> : tensor<3xi8>} : () -> () loc("here":1:2)
