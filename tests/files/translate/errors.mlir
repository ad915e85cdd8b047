// RUN: weft-translate --mlir-to-llvmir %s --split-input-file --verify-diagnostics

llvm.func @f(%a: i32) {
  // expected-error @below {{has no counterpart in LLVM IR}}
  %0 = arith.addi %a, %a : i32
  llvm.return
}

// -----

// expected-error @below {{has no counterpart in LLVM IR}}
func.func private @f()

// -----

module {
  // expected-error @below {{holds one module}}
  module {}
}

// -----

// expected-error @below {{uses the type index}}
llvm.mlir.global @g() : !llvm.array<2 x index>

// -----

// expected-error @below {{does not fit the type}}
llvm.mlir.global @g(dense<[1, 2]> : tensor<2xi8>) : !llvm.array<1 x i8>

// -----

// expected-error @below {{does not fit the type f32}}
llvm.mlir.global @g(1 : i32) : f32

// -----

// expected-error @below {{does not fit the type}}
llvm.mlir.global @g(dense<1> : tensor<1xi8>) : !llvm.struct<"loop", (struct<"loop">)>

// -----

// expected-error @below {{more than 268435456 elements}}
llvm.mlir.global @g(dense<1> : tensor<1xi32>) : !llvm.array<1000000000000 x i32>

// -----

// expected-error @below {{a NUL in it}}
llvm.func @"a\00b"()

// -----

// expected-error @below {{gives a value to the attribute 'cold'}}
llvm.func @f() attributes {passthrough = [["cold", "yes"]]}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{power of 2}}
  %0 = llvm.load %p {alignment = 3} : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.mlir.global @g() : i64 {
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  %1 = llvm.ptrtoint %0 : !llvm.ptr to i64
  // expected-error @below {{gives no constant}}
  %2 = llvm.mul %1, %1 : i64
  llvm.return %2 : i64
}

// -----

#type = #llvm.di_derived_type<name = "t">
#variable = #llvm.di_global_variable<name = "g", file = <"a.c" in "/">, line = 1, type = #type>
// expected-error @below {{#llvm.di_derived_type with no 'tag'}}
module {
  llvm.mlir.global @g() {dbg_exprs = [#llvm.di_global_variable_expression<var = #variable>]} : i32
}

// -----

#type = #llvm.di_composite_type<tag = DW_TAG_array_type, alignInBits = 8589934592>
#variable = #llvm.di_global_variable<name = "g", file = <"a.c" in "/">, line = 1, type = #type>
// expected-error @below {{an 'align' of more than 32 bits}}
module {
  llvm.mlir.global @g() {dbg_exprs = [#llvm.di_global_variable_expression<var = #variable>]} : i32
}

// -----

#type = #llvm.di_composite_type<tag = DW_TAG_array_type, elements = #llvm.di_subrange<count = "x">>
#variable = #llvm.di_global_variable<name = "g", file = <"a.c" in "/">, line = 1, type = #type>
// expected-error @below {{as the 'count' of a subrange}}
module {
  llvm.mlir.global @g() {dbg_exprs = [#llvm.di_global_variable_expression<var = #variable>]} : i32
}

// -----

// expected-error @below {{has the module flag 'k' twice}}
module {
  llvm.module_flags [#llvm.mlir.module_flag<error, "k", 1 : i32>, #llvm.mlir.module_flag<error, "k", 2 : i32>]
}

// -----

// expected-error @below {{a struct that holds itself}}
module {
  llvm.func @f(!llvm.struct<"a", (array<2 x struct<"a">>)>)
}
