// RUN: weft-opt %s --verify-roundtrip
// RUN: weft-translate --mlir-to-llvmir %s

#file = #llvm.di_file<"list.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, isOptimized = false, emissionKind = Full>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#next = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self, sizeInBits = 64>
#limit = #llvm.di_derived_type<tag = DW_TAG_variable, name = "limit", baseType = #int>
#node = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "node", flags = "Public|NonTrivial", elements = #next, #limit>
#row = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #node, elements = #llvm.di_subrange<count = 4, lowerBound = -1>>
#type = #llvm.di_subroutine_type<types = #llvm.di_null_type, #int>
#outer = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #file, name = "outer", file = #file, line = 3, subprogramFlags = Definition, type = #type>
#inner = #llvm.di_subprogram<id = distinct[3]<>, compileUnit = #unit, scope = #file, name = "inner", file = #file, subprogramFlags = "LocalToUnit|Definition", type = #type>
#count = #llvm.di_local_variable<scope = #outer, name = "count", arg = 1, type = #int>
#nodes = #llvm.di_global_variable<scope = #unit, name = "nodes", file = #file, line = 1, type = #row, isDefined = true>

llvm.mlir.global internal @nodes() {dbg_exprs = [#llvm.di_global_variable_expression<var = #nodes>]} : !llvm.array<4 x ptr>

llvm.func @outer(%count: i32) {
  llvm.intr.dbg.value #count #llvm.di_expression<[DW_OP_plus_uconst(4), DW_OP_stack_value]> = %count : i32 loc("list.c":3:12)
  llvm.intr.dbg.value #count = %count : i32 loc(unknown)
  %0 = llvm.add %count, %count : i32 loc(callsite(fused<#inner>["list.c":9:3] at "list.c":4:5))
  %1 = llvm.mul %0, %0 : i32 loc(fused["list.c":5:1, "list.c":5:9])
  llvm.return loc("end"("list.c":6:1))
} loc(fused<#outer>["list.c":3:1])
