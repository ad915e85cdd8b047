// RUN: weft-translate --mlir-to-llvmir %s
//
// What LLVM cannot hold as it stands: a wide column, an empty name, an id that two kinds of node share, and a
// profile entry for something that is no function. The locations double at each level, if they are not shared.

#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
#f = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "f", file = #file, subprogramFlags = Definition, type = <types = #llvm.di_null_type>>
#block = #llvm.di_lexical_block<scope = #f, file = #file, line = 2, column = 70000>
#record = #llvm.di_composite_type<recId = distinct[0]<>, tag = DW_TAG_structure_type, name = "s">
#nameless = #llvm.di_global_variable<scope = #unit, name = "", file = #file, line = 1, type = #record>

#l0 = loc(fused<#block>["a.c":2:1])
#l1 = loc(fused["a"(#l0), "b"(#l0)])
#l2 = loc(fused["a"(#l1), "b"(#l1)])
#l3 = loc(fused["a"(#l2), "b"(#l2)])
#l4 = loc(fused["a"(#l3), "b"(#l3)])
#l5 = loc(fused["a"(#l4), "b"(#l4)])
#l6 = loc(fused["a"(#l5), "b"(#l5)])
#l7 = loc(fused["a"(#l6), "b"(#l6)])
#l8 = loc(fused["a"(#l7), "b"(#l7)])
#l9 = loc(fused["a"(#l8), "b"(#l8)])
#l10 = loc(fused["a"(#l9), "b"(#l9)])
#l11 = loc(fused["a"(#l10), "b"(#l10)])
#l12 = loc(fused["a"(#l11), "b"(#l11)])
#l13 = loc(fused["a"(#l12), "b"(#l12)])
#l14 = loc(fused["a"(#l13), "b"(#l13)])
#l15 = loc(fused["a"(#l14), "b"(#l14)])
#l16 = loc(fused["a"(#l15), "b"(#l15)])
#l17 = loc(fused["a"(#l16), "b"(#l16)])
#l18 = loc(fused["a"(#l17), "b"(#l17)])
#l19 = loc(fused["a"(#l18), "b"(#l18)])
#l20 = loc(fused["a"(#l19), "b"(#l19)])
#l21 = loc(fused["a"(#l20), "b"(#l20)])
#l22 = loc(fused["a"(#l21), "b"(#l21)])
#l23 = loc(fused["a"(#l22), "b"(#l22)])
#l24 = loc(fused["a"(#l23), "b"(#l23)])
#l25 = loc(fused["a"(#l24), "b"(#l24)])
#l26 = loc(fused["a"(#l25), "b"(#l25)])
#l27 = loc(fused["a"(#l26), "b"(#l26)])
#l28 = loc(fused["a"(#l27), "b"(#l27)])
#l29 = loc(fused["a"(#l28), "b"(#l28)])
#l30 = loc(fused["a"(#l29), "b"(#l29)])
#l31 = loc(fused["a"(#l30), "b"(#l30)])
#l32 = loc(fused["a"(#l31), "b"(#l31)])
#l33 = loc(fused["a"(#l32), "b"(#l32)])
#l34 = loc(fused["a"(#l33), "b"(#l33)])
#l35 = loc(fused["a"(#l34), "b"(#l34)])
#l36 = loc(fused["a"(#l35), "b"(#l35)])
#l37 = loc(fused["a"(#l36), "b"(#l36)])
#l38 = loc(fused["a"(#l37), "b"(#l37)])
#l39 = loc(fused["a"(#l38), "b"(#l38)])
#l40 = loc(fused["a"(#l39), "b"(#l39)])

module attributes {llvm.dependent_libraries = #llvm.dependent_libraries<"m", "z">} {
  llvm.module_flags [#llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @g, to = @f, count = 1>]>]
  llvm.mlir.global @g(0 : i32) {dbg_exprs = [#llvm.di_global_variable_expression<var = #nameless>]} : i32
  llvm.func @f() {
    llvm.return loc(#l40)
  } loc(fused<#f>["a.c":1:1])
}
