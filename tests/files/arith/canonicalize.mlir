// RUN: weft-opt %s --canonicalize

func.func @identities(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32, i32) {
  %ones = arith.constant -1 : i32
  %difference = arith.subi %x, %y : i32
  %is_x = arith.addi %y, %difference : i32
  %is_y = arith.subi %x, %difference : i32
  %not = arith.xori %ones, %x : i32
  %is_zero = arith.andi %not, %x : i32
  %is_ones = arith.maxui %ones, %x : i32
  %product = arith.muli %x, %y overflow<nuw> : i32
  %is_x_too = arith.divui %product, %y : i32
  %stays = arith.divsi %product, %y : i32
  return %is_x, %is_y, %is_zero, %is_ones, %is_x_too, %stays : i32, i32, i32, i32, i32, i32
}

func.func @what_is_undefined_stays() -> (i8, i8, vector<2xi8>, i8) {
  %least = arith.constant -128 : i8
  %minus_one = arith.constant -1 : i8
  %eight = arith.constant 8 : i8
  %lanes = arith.constant dense<[0, 2]> : vector<2xi8>
  %large = arith.constant 128.0 : f32
  %0 = arith.divsi %least, %minus_one : i8
  %1 = arith.shli %least, %eight : i8
  %2 = arith.remui %lanes, %lanes : vector<2xi8>
  %3 = arith.fptosi %large : f32 to i8
  return %0, %1, %2, %3 : i8, i8, vector<2xi8>, i8
}

func.func @poison(%x: i32, %c: i1) -> (i64, i32) {
  %poison = ub.poison : i32
  %sum = arith.addi %x, %poison : i32
  %wide = arith.extsi %sum : i32 to i64
  %chosen = arith.select %c, %poison, %x : i32
  return %wide, %chosen : i64, i32
}

func.func @any_width_and_format() -> (i200, f128, f80, f8E3M4, tensor<2xi4>, tensor<2xi4>) {
  %integer = arith.constant 1267650600228229401496703205377 : i200
  %0 = arith.muli %integer, %integer : i200
  %one = arith.constant 1.0 : f128
  %three = arith.constant 3.0 : f128
  %1 = arith.divf %one, %three : f128
  %2 = arith.sitofp %integer : i200 to f80
  %small = arith.constant 4.75 : f8E3M4
  %3 = math.ceil %small : f8E3M4
  %lanes = arith.constant dense<[7, -8]> : tensor<2xi4>
  %4:2 = arith.mulsi_extended %lanes, %lanes : tensor<2xi4>
  return %0, %1, %2, %3, %4#0, %4#1 : i200, f128, f80, f8E3M4, tensor<2xi4>, tensor<2xi4>
}

func.func @a_dynamic_shape_has_no_constants(%x: tensor<?xi8>) -> (tensor<?xi8>, tensor<?xi1>) {
  %0 = arith.xori %x, %x : tensor<?xi8>
  %1 = arith.cmpi eq, %x, %x : tensor<?xi8>
  return %0, %1 : tensor<?xi8>, tensor<?xi1>
}

// A flag stays only if the merged constant does not wrap under its reading.
func.func @merged_constants(%x: i8) -> (i8, i8, i8) {
  %ten = arith.constant 10 : i8
  %hundred = arith.constant 100 : i8
  %0 = arith.addi %x, %hundred overflow<nsw, nuw> : i8
  %1 = arith.addi %0, %hundred overflow<nsw, nuw> : i8
  %2 = arith.addi %x, %ten overflow<nsw, nuw> : i8
  %3 = arith.subi %2, %hundred overflow<nsw, nuw> : i8
  %4 = arith.muli %x, %ten overflow<nsw> : i8
  %5 = arith.muli %4, %ten overflow<nsw> : i8
  return %1, %3, %5 : i8, i8, i8
}

func.func @cast_chains(%x: i8, %n: index, %wide: i64) -> (i16, i8, index, f32, f32) {
  %0 = arith.extsi %x : i8 to i64
  %extension = arith.trunci %0 : i64 to i16
  %1 = arith.index_cast %x : i8 to index
  %undone = arith.index_cast %1 : index to i8
  %2 = arith.index_cast %n : index to i8
  %loses_bits = arith.index_cast %2 : i8 to index
  %3 = arith.sitofp %x : i8 to f64
  %rounds_once = arith.truncf %3 : f64 to f32
  %4 = arith.sitofp %wide : i64 to f64
  %rounds_twice = arith.truncf %4 : f64 to f32
  return %extension, %undone, %loses_bits, %rounds_once, %rounds_twice : i16, i8, index, f32, f32
}

func.func @comparisons(%x: i32, %y: i32) -> (i1, i1, i1, i1, i8) {
  %true = arith.constant true
  %less = arith.cmpi ult, %x, %y : i32
  %not_less = arith.xori %less, %true : i1
  %float = arith.sitofp %x : i32 to f32
  %fraction = arith.constant -2.5 : f32
  %as_integers = arith.cmpf oge, %float, %fraction : f32
  %never = arith.cmpf oeq, %float, %fraction : f32
  %shared = arith.constant 16777216.0 : f32
  %stays = arith.cmpf oeq, %float, %shared : f32
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %extended = arith.select %less, %zero, %one : i8
  return %not_less, %as_integers, %never, %stays, %extended : i1, i1, i1, i1, i8
}

// Each op of a graph region may be its own operand.
module {
  %two = arith.constant 2 : i32
  %sum = arith.addi %sum, %two : i32
  %same = arith.bitcast %same : i32 to i32
  %chosen = arith.select %flag, %chosen, %sum : i32
  %flag = arith.cmpi ne, %same, %chosen : i32
  cf.assert %flag, "kept"
}
