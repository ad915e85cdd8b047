// Every kind of entry survives bytecode. The files in `golden/` were written from this one.
// RUN: weft-opt %s --allow-unregistered-dialect --emit-bytecode | weft-opt --allow-unregistered-dialect --mlir-print-debuginfo

#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, isOptimized = true, emissionKind = Full>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#program = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, name = "f", line = 3, subprogramFlags = Definition,
  type = #llvm.di_subroutine_type<types = #int, #int>>

module @sample attributes {
  ext.numbers = [true, -3 : i8, 65535 : ui16, -1 : index, -170141183460469231731687303715884105728 : i128, 0 : i65, 1.5 : bf16, -0.0 : f64, 2.5 : f80, 0.5 : f8E5M2],
  ext.texts = ["", "a\00b" : i32, @a, @a::@b, unit, {inner = "x"}, #ext<"private [data]">, affine_map<(d0)[s0] -> (d0 + s0)>],
  ext.elements = [dense<[true, false, true]> : vector<3xi1>, dense<7> : tensor<100xi64>, dense<(1.0, 2.0)> : tensor<complex<f32>>,
    dense<["a", "b"]> : tensor<2x!ext.text>, sparse<[[0, 1]], [5]> : tensor<2x2xi32>, dense_resource<weights> : tensor<2xi16>,
    array<i1: true, false>, array<i32: -1, 2>, array<f64: 0.5>, array<i64>],
  ext.types = [none, si3, tuple<f16, (index) -> ()>, vector<2x[4]xf32>, tensor<?x4xf128, "code">, tensor<*xi1>, memref<*xi8, 2>,
    memref<4x?xf32, strided<[?, 1], offset: 2>, 1>, !llvm.struct<"node", (ptr, i8)>],
  ext.same = [distinct[2]<7>, distinct[2]<7>, distinct[3]<7>],
  ext.expression = #llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_convert(32, DW_ATE_signed)]>
} {
  func.func @branches(%n: index loc("n"), %flag: i1 loc(unknown)) -> index {
    %buffer = memref.alloc(%n) {alignment = 64, ext.note} : memref<?xf32> loc("a.py":1:2 to 3:4)
    cf.cond_br %flag, ^late, ^late loc(callsite("inner"("a.py":5:6 to :9) at "b.py":7:8))
  ^early(%both: index loc("a.py":9:9)):
    %sum = arith.addi %twice, %both overflow<nsw> : index loc(fused["a.py":1:1, "b.py":2:2])
    return %sum : index loc(unknown)
  ^late:
    %twice = arith.addi %n, %n : index loc(unknown)
    "ext.nest"(%twice) <{level = 1}> ({
      "ext.use"(%twice, %n) : (index, index) -> () loc(unknown)
    }, {}) : (index) -> () loc(unknown)
    cf.br ^early(%twice : index) loc(unknown)
  } loc(unknown)
  llvm.func @f(%x: i32 loc(unknown), %p: !llvm.ptr loc(unknown)) -> i32 {
    %0 = llvm.add %x, %x overflow<nuw> : i32 loc(unknown)
    %1 = llvm.getelementptr inbounds %p[%0] : (!llvm.ptr, i32) -> !llvm.ptr, i8 loc(unknown)
    %2 = llvm.call @f(%0, %1) : (i32, !llvm.ptr) -> i32 loc("a.c":4:1)
    llvm.return %2 : i32 loc(unknown)
  } loc(fused<#program>["a.c":3:1])
} loc(unknown)

{-#
  dialect_resources: { builtin: { weights: "0x0800000001000200" } },
  external_resources: { tool: { flag: true, note: "text", data: "0x08000000AB" } }
#-}
