// RUN: weft-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{an array cannot hold !llvm.void}}
llvm.func @f(!llvm.array<2 x void>)

// -----

// expected-error @below {{already has a different body}}
llvm.func @f(!llvm.struct<"s", (i8)>, !llvm.struct<"s", (i16)>)

// -----

// expected-error @below {{only inside itself}}
llvm.func @f(!llvm.struct<"t">)

// -----

// expected-error @below {{cannot take or return index}}
llvm.func @f(!llvm.struct<(i8)>, index)

// -----

// expected-error @below {{cannot have 'llvm.signext' on a value of type f32}}
llvm.func @f(f32 {llvm.signext})

// -----

// expected-error @below {{cannot have 'llvm.byval' on a result}}
func.func private @f() -> (!llvm.ptr {llvm.byval = i8})

// -----

// expected-error @below {{needs 'external' or 'extern_weak' linkage}}
llvm.func internal @f()

// -----

// expected-error @below {{needs an array of 2 i8}}
llvm.mlir.global @g("ab") : !llvm.array<3 x i8>

// -----

// expected-error @below {{must be zero}}
llvm.mlir.global common @g(dense<[0, 1]> : vector<2xi8>) : vector<2xi8>

// -----

// expected-error @below {{must name a comdat selector}}
llvm.mlir.global @g() comdat(@no::@where) : i8

// -----

llvm.func @f()
// expected-error @below {{not an LLVM function with a body}}
llvm.mlir.global_dtors dtors = [@f], priorities = [0 : i32], data = [#llvm.zero]

// -----

// expected-error @below {{has 'q8' in its data layout}}
module attributes {llvm.data_layout = "e-q8"} {}

// -----

// expected-error @below {{this key is given twice}}
module attributes {x.y = #dlti.dl_spec<i8 = 1, i8 = 2>} {}

// -----

// expected-error @below {{one of DWARF's DW_TAG_ names}}
#t = #llvm.di_basic_type<tag = DW_TAG_nothing, name = "x">

// -----

llvm.func @f() {
  // expected-error @below {{cannot make f32 from a number of type f64}}
  %0 = llvm.mlir.constant(1.0 : f64) : f32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{needs 3 elements}}
  %0 = llvm.mlir.constant(dense<1> : vector<2xi8>) : vector<3xi8>
  llvm.return
}

// -----

llvm.func @f(%a: i32) {
  // expected-error @below {{wider than its operand}}
  %0 = llvm.sext %a : i32 to i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{only from and to pointers}}
  %0 = llvm.bitcast %p : !llvm.ptr to i64
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @below {{needs a field's number for index #1}}
  %0 = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8)>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{needs an operand for each dynamic index}}
  %0 = "llvm.getelementptr"(%p) <{elem_type = i8, rawConstantIndices = array<i32: -2147483648>}> : (!llvm.ptr) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{needs an alignment}}
  %0 = llvm.load %p atomic acquire : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %x: f32) {
  // expected-error @below {{cannot apply 'add' to f32}}
  %0 = llvm.atomicrmw add %p, %x monotonic : !llvm.ptr, f32
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i8)>) {
  // expected-error @below {{has no member #1}}
  %0 = llvm.extractvalue %s[1] : !llvm.struct<(i8)>
  llvm.return
}

// -----

llvm.func @f(%a: i8) {
  // expected-error @below {{passes 0 arguments to a function that takes 1}}
  llvm.call @f() : () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{needs a callee or a pointer to call}}
  "llvm.call"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
  llvm.return
}

// -----

llvm.func @f(%c: i1) {
  // expected-error @below {{needs the sizes of 1 groups}}
  "llvm.intr.assume"(%c) <{op_bundle_sizes = array<i32: 5>, op_bundle_tags = ["a"]}> : (i1) -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{has a personality}}
  %0 = llvm.landingpad cleanup : i32
  llvm.return
}

// -----

llvm.func @f() {
  llvm.blocktag <id = 1>
  // expected-error @below {{the same number as another}}
  llvm.blocktag <id = 1>
  llvm.return
}

// -----

llvm.func @f(%a: i8) {
  // expected-error @below {{needs the sizes of 1 groups}}
  "llvm.switch"(%a)[^end, ^end] <{case_operand_segments = array<i32: -1>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^end:
  llvm.return
}

// -----

llvm.func @f() -> i32 {
  // expected-error @below {{must return i32}}
  llvm.return
}
