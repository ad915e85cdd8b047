// RUN: weft-opt %s --allow-unregistered-dialect --verify-roundtrip
// RUN: weft-opt %s --allow-unregistered-dialect --mlir-print-local-scope
// RUN: not weft-opt %s

// What the text of an unknown dialect names by an alias is still defined in the output.
#m = affine_map<(d0) -> (d0 + 1)>
#four = 4 : i32
!cell = !x.cell<#four>
#node = #x.node<!cell, #m>
"x.y"() {a = #x.wrap<#m>, b = #x<pair #node, #node, "#m", #undefined>} : () -> !x.list<!cell>

// So are a distinct attribute, which is numbered anew, and a resource.
"x.y"() {a = #x.id<distinct[5]<>>, b = distinct[5]<>, c = #x.data<dense_resource<weights> : tensor<1xi8>>} : () -> ()

"x.y"() <[1, 2]> {a = dense<[1, 2]> : !x.array<2>} : () -> ()

{-#
  dialect_resources: {
    builtin: { weights: "0x010000002A", unused: "0x0100000000" },
    x: { table: "0x0400000001020304" }
  },
  external_resources: { tool: { verbose: true, note: "kept" } }
#-}
