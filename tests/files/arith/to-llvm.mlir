// RUN: weft-opt %s --convert-to-llvm

func.func @flags_carry_over(%i: i32, %x: f32) -> (i32, i32, i1, f16) {
  %0 = arith.muli %i, %i overflow<nsw> : i32
  %1 = arith.addi %i, %i overflow<nuw> {note} : i32
  %2 = arith.shrsi %1, %i exact : i32
  %3 = arith.cmpf ule, %x, %x fastmath<reassoc, nsz> : f32
  %4 = arith.truncf %x downward : f32 to f16
  return %0, %2, %3, %4 : i32, i32, i1, f16
}

func.func @rows(%a: vector<2x1x4xi8>, %c: i1) -> (vector<2x1x4xi1>, vector<2x1x4xi8>) {
  %sum, %carry = arith.addui_extended %a, %a : vector<2x1x4xi8>, vector<2x1x4xi1>
  %whole = arith.select %c, %sum, %a : vector<2x1x4xi8>
  return %carry, %whole : vector<2x1x4xi1>, vector<2x1x4xi8>
}

func.func @only_bits_of_a_small_float_move(%x: f8E5M2, %c: i1) -> (i8, f8E5M2) {
  %one = arith.constant 1.0 : f8E5M2
  %chosen = arith.select %c, %x, %one : f8E5M2
  %bits = arith.bitcast %chosen : f8E5M2 to i8
  %stays = arith.addf %x, %x : f8E5M2
  return %bits, %stays : i8, f8E5M2
}

func.func @indices(%n: index) -> (i64, i8, index) {
  %0 = arith.index_cast %n : index to i64
  %1 = index.castu %n : index to i8
  %2 = ub.poison : index
  return %0, %1, %2 : i64, i8, index
}
