// RUN: weft-opt %s --allow-unregistered-dialect --mlir-print-debuginfo --verify-roundtrip
// RUN: weft-opt %s --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-op-generic
// RUN: weft-opt %s --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope

#shift = affine_map<(i) -> (i + 1)>
!buffer = memref<8xf32, #shift>
!wide = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, !buffer>
#early = loc("a.py":1:2 to :9)

module {
  func.func @f(%a: !buffer {x.hint = affine_map<(i) -> (i * 5)>} loc(#late)) attributes {x.at = #early} {
    "x.op"() <{p = affine_map<(i) -> (i * 3)>}> ({
      "x.inner"() {m = affine_map<(i) -> (i * 2)>} : () -> !wide loc(callsite(#early at "b.py":3))
    }) {s = affine_set<(i) : (i >= 0)>} : () -> () loc(fused<#shift>["name"("c.py":4:5 to 6:7), unknown])
    return loc(#late)
  } loc("f")
} loc(unknown)
#late = loc("d.py":8:9)
