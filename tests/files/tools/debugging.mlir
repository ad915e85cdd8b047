// RUN: weft-opt %s -p 'builtin.module(func.func(cse),symbol-dce)' -dump-pass-pipeline -mlir-print-ir-before=symbol-dce -o /dev/null 2>&1
// RUN: weft-opt %s -p 'builtin.module(func.func(cse))' --mlir-print-ir-after-change --mlir-print-ir-module-scope -o /dev/null 2>&1
// RUN: not weft-opt %s -p 'builtin.module(func.func(symbol-dce))' --mlir-print-ir-after-failure 2>&1
// RUN: weft-opt %s --canonicalize=trace --mlir-pass-statistics -o /dev/null 2>&1
// RUN: weft-opt %s --view-op-graph -o /dev/null 2>&1
// RUN: weft-opt %s --cse --mlir-generate-reproducer=- -o /dev/null | weft-opt --run-reproducer
// RUN: not weft-opt %s --canonicalise 2>&1

func.func @"say \22hi\22"(%x: i32) -> i32 {
  %unused = arith.addi %x, %x : i32
  return %x : i32
}
func.func private @declared()
