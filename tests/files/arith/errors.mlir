// RUN: weft-opt %s --split-input-file --verify-diagnostics -o /dev/null

func.func @f() {
  // expected-error @below {{needs its integer type to be signless}}
  %0 = arith.constant 1 : ui8
  return
}

// -----

func.func @f() {
  // expected-error @below {{needs an integer, a floating-point number}}
  %0 = arith.constant "text"
  return
}

// -----

func.func @f() {
  // expected-error @below {{needs one value for all the elements}}
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{the result must be wider}}
  %0 = arith.extsi %a : i32 to i32
  return
}

// -----

func.func @f(%a: bf16) {
  // expected-error @below {{the result must be narrower}}
  %0 = arith.truncf %a : bf16 to f16
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{the widths differ}}
  %0 = arith.bitcast %a : f32 to i64
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{exactly one must be index}}
  %0 = arith.index_cast %a : i32 to i64
  return
}

// -----

func.func @f(%a: tensor<?xi8>) {
  // expected-error @below {{the shapes differ}}
  %0 = arith.sitofp %a : tensor<?xi8> to tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<4xi8, "rows">) {
  // expected-error @below {{the encodings differ}}
  %0 = arith.extui %a : tensor<4xi8, "rows"> to tensor<4xi16>
  return
}

// -----

func.func @f(%c: tensor<4xi1>, %a: tensor<?xi8>) {
  // expected-error @below {{needs a condition of type i1 or of the result's shape}}
  %0 = arith.select %c, %a, %a : tensor<4xi1>, tensor<?xi8>
  return
}

// -----

func.func @f(%a: si8) {
  // expected-error @below {{must be a signless integer or index}}
  %0 = arith.addi %a, %a : si8
  return
}

// -----

func.func @f(%a: index) {
  // expected-error @below {{must cast either to or from index}}
  %0 = index.casts %a : index to index
  return
}

// -----

func.func @f() {
  // expected-error @below {{needs a poison attribute}}
  %0 = ub.poison <1> : i32
  return
}
