// RUN: weft-opt %s --verify-roundtrip
// RUN: weft-opt %s --mlir-print-op-generic

func.func private @"a name"(i32 {t.in}, f32) -> (i1 {t.out = 1})
func.func nested @higher() -> ((i32, f32) -> i1) attributes {no_inline, t.note} {
  %f = constant @"a name" : (i32, f32) -> i1
  return %f : (i32, f32) -> i1
}
func.func @caller(%a: i32, %b: f32 {t.in}) -> i1 {
  %f = call @higher() {no_inline} : () -> ((i32, f32) -> i1)
  %r = call_indirect %f(%a, %b) : (i32, f32) -> i1
  return %r : i1
}
