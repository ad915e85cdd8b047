// RUN: weft-opt %s --split-input-file --verify-diagnostics

func.func @weights(%test: i1) {
  // expected-error @below {{needs 2 branch weights, but has 3}}
  cf.cond_br %test weights([1, 2, 3]), ^exit, ^exit
^exit:
  return
}

// -----

func.func @segments(%flag: i32) {
  // expected-error @below {{'case_operand_segments' that do not match}}
  "cf.switch"(%flag)[^exit, ^exit] <{case_operand_segments = array<i32: 4>, case_values = dense<1> : vector<1xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^exit:
  return
}

// -----

func.func @case_type(%flag: i32) {
  // expected-error @below {{needs case values of its flag's type}}
  "cf.switch"(%flag)[^exit, ^exit] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^exit:
  return
}
