// RUN: weft-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics -o /dev/null

// expected-error @below {{use of undeclared SSA value name '%missing'}}
"x.y"(%missing) : (i1) -> ()

// -----

// expected-note @below {{prior use here}}
%a = "x.y"() : () -> i1
// expected-error @below {{different type than prior uses}}
"x.y"(%a) : (i8) -> ()

// -----

// expected-note @below {{previously defined}}
%a = "x.y"() : () -> i1
// expected-error @below {{redefinition of SSA value}}
%a = "x.y"() : () -> i1

// -----

%a:2 = "x.y"() : () -> (i1, i1)
// expected-error @below {{invalid result number}}
"x.y"(%a#2) : (i1) -> ()

// -----

// expected-error @below {{defines 2 results but was provided 1}}
%a = "x.y"() : () -> (i1, i1)

// -----

%a = "x.y"() : () -> i1
// expected-note @below {{isolation}}
module {
// expected-error @below {{using value defined outside the region}}
  "x.y"(%a) : (i1) -> ()
}

// -----

// expected-error @below {{reference to an undefined block}}
"x.y"() ({ "x.br"()[^nowhere] : () -> () }) : () -> ()

// -----

// expected-error @below {{redefinition of block}}
"x.y"() ({ ^a: ^a: }) : () -> ()

// -----

// expected-error @below {{did you mean 'arith.addi'?}}
arith.adi

// -----

// expected-error @below {{did you mean 'sym_name'?}}
"builtin.module"() <{sym_nam = "m"}> ({}) : () -> ()

// -----

// expected-error @below {{expected ':' followed by operation type}}
"x.y"()
"x.z"() : () -> ()

// -----

// expected-error @below {{location alias '#nowhere' was never defined}}
"x.y"() : () -> () loc(#nowhere)

// -----

// expected-error @below {{out of range}}
"x.y"() {a = 128 : si8} : () -> ()

// -----

// expected-error @below {{negative integer literal}}
"x.y"() {a = -1 : ui8} : () -> ()

// -----

// expected-error @below {{out of range}}
"x.y"() {a = -129 : i8} : () -> ()

// -----

// expected-error @below {{unknown escape}}
"x.y"() {a = "\q"} : () -> ()

// -----

// expected-error @below {{duplicate key 'k'}}
"x.y"() {a = {k, k}} : () -> ()

// -----

// expected-error @below {{does not match type}}
"x.y"() {a = dense<[1, 2]> : tensor<3xi8>} : () -> ()

// -----

// expected-error @below {{ranks are not consistent}}
"x.y"() {a = dense<[[1], 2]> : tensor<2x1xi8>} : () -> ()

// -----

// expected-error @below {{hex data size is invalid}}
"x.y"() {a = dense<"0x010203"> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{static shape}}
"x.y"() {a = dense<1> : tensor<?xi8>} : () -> ()

// -----

// expected-error @below {{is not within the size 2}}
"x.y"() {a = sparse<[[2]], [1]> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{non-affine expression}}
"x.y"() {a = affine_map<(i, j) -> (i * j)>} : () -> ()

// -----

// expected-error @below {{undeclared identifier 'j'}}
"x.y"() {a = affine_map<(i) -> (j)>} : () -> ()

// -----

// expected-error @below {{no negative values}}
"x.y"() {a = -1.0 : f8E8M0FNU} : () -> ()

// -----

// expected-error @below {{does not match previous definition}}
"x.y"() {a = [distinct[0]<1>, distinct[0]<2>]} : () -> ()

// -----

// expected-error @below {{positive constant sizes}}
"x.y"() {a = vector<0xi1>} : () -> ()

// -----

// expected-error @below {{the layout is for rank 1}}
"x.y"() {a = memref<2x2xi1, strided<[1]>>} : () -> ()

// -----

// expected-error @below {{invalid tensor element type 'none'}}
"x.y"() {a = tensor<2xnone>} : () -> ()

// -----

// expected-error @below {{limited to 16777215 bits}}
"x.y"() {a = i16777216} : () -> ()

// -----

// expected-error @below {{unbalanced ')'}}
"x.y"() {a = #x.y<a)>} : () -> ()
