// RUN: weft-opt %s --dataflow-lower-constants --dataflow-rewrite
// RUN: weft-opt %s --dataflow-rewrite=kind=pack-unpack

dataflow.graph private @g(%start: none, %v: vector<4xi8>, %x: i8, %p: i1, %e: none) -> (vector<4xi8>, vector<2xi16>, i8, i32, i32) attributes {input_segments = array<i32: 1, 3, 0>, result_segments = array<i32: 0, 5, 0>} {
  %w = dataflow.pack %v : vector<4xi8> -> i32
  %same = dataflow.unpack %w : i32 -> vector<4xi8>
  %other = dataflow.unpack %w : i32 -> vector<2xi16>
  %g, %k, %q = dataflow.parallelize %x, %p : (i8, i1) -> (vector<4xi8>, vector<4xi1>, i1)
  %y, %r = dataflow.serialize %g, %k, %q : (vector<4xi8>, vector<4xi1>, i1) -> (i8, i1)
  %six = arith.constant 6 : i32
  %seven = dataflow.constant %start {const_value = 7 : i32} : i32
  %often = dataflow.constant %e {const_value = 1 : i32} : i32
  %product = arith.muli %six, %seven : i32
  %folded = arith.addi %product, %product : i32
  %apart = arith.addi %seven, %often : i32
  dataflow.graph.return values() streams(%same, %other, %y, %folded, %apart : vector<4xi8>, vector<2xi16>, i8, i32, i32) memories() complete(%start : none)
}
