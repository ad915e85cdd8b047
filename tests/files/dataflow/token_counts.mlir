// RUN: weft-opt %s --canonicalize --cse --sccp

// A fold of any of these would change how many tokens come out. Equal actors merge, and unused ones go,
// but an atomic load stays.
dataflow.graph private @kept(%start: none, %x: i32, %m: memref<1xi32>) -> (i32, i32, i32, i32, i32) attributes {input_segments = array<i32: 0, 1, 1>, result_segments = array<i32: 0, 5, 0>} {
  %zero = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %true = arith.constant true
  %none = arith.subi %x, %x : i32
  %same = arith.subi %x, %x : i32
  %first = arith.addi %x, %zero : i32
  %picked = arith.select %true, %x, %none : i32
  %product = arith.muli %x, %zero : i32
  %unused = dataflow.invariant %true, %x : i32
  %a, %plain = dataflow.load %m[%c0] %start : memref<1xi32>
  %b, %atomic = dataflow.load %m[%c0] %start {contract = #dataflow.atomic_access<ordering = seq_cst, sync_scope = <system>, source_alignment_bytes = 4>} : memref<1xi32>
  dataflow.graph.return values() streams(%none, %same, %first, %picked, %product : i32, i32, i32, i32, i32) memories() complete(%start : none)
}
