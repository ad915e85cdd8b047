// RUN: weft-opt %s --canonicalize
// RUN: weft-opt %s --sccp

// The attribute of a constant need not be of its type. Folds see it only if it can be read as one.

func.func @one_float_for_a_vector() -> vector<4xi32> {
  %0 = llvm.mlir.constant(1.0 : f32) : vector<4xf32>
  %1 = arith.bitcast %0 : vector<4xf32> to vector<4xi32>
  return %1 : vector<4xi32>
}

func.func @scalable_of_other_floats() -> vector<[4]xf32> {
  %0 = llvm.mlir.constant(dense<1.0> : vector<[4]xf64>) : vector<[4]xf32>
  %1 = arith.addf %0, %0 : vector<[4]xf32>
  return %1 : vector<[4]xf32>
}

!records = !llvm.array<1 x struct<(vector<4xf32>, vector<4xf32>, i8)>>

func.func @fields_of_other_types() -> (vector<4xi32>, vector<4xi32>, i32) {
  %all = llvm.mlir.constant([[1.0 : f32, dense<[1.0, 2.0]> : vector<2xf32>, 257 : i32]]) : !records
  %scalar = llvm.extractvalue %all[0, 0] : !records
  %short = llvm.extractvalue %all[0, 1] : !records
  %wide = llvm.extractvalue %all[0, 2] : !records
  %0 = arith.bitcast %scalar : vector<4xf32> to vector<4xi32>
  %1 = arith.bitcast %short : vector<4xf32> to vector<4xi32>
  %2 = arith.extui %wide : i8 to i32
  return %0, %1, %2 : vector<4xi32>, vector<4xi32>, i32
}
