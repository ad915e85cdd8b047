// RUN: weft-translate --mlir-to-llvmir %s 2>&1

#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
#f = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "f", file = #file, subprogramFlags = Definition, type = <types = #llvm.di_null_type>>

llvm.func @f() { llvm.return } loc(fused<#f>["a.c":1:1])
llvm.func @g() { llvm.return } loc(fused<#f>["a.c":2:1])
