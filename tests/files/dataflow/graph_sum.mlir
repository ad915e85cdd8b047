// RUN: weft-run %s --check-leaks --threads=1
// RUN: weft-opt %s --canonicalize --cse | weft-run --check-leaks --threads=4
//
// The graph adds up k*i for i in [lo, hi) with stream, carry, invariant and gate.
// With k = 3: [2, 6) gives 3*(2+3+4+5) = 42, [6, 6) is empty, [6, 7) gives 18.

dataflow.graph private @scaled_sum(%start: none, %lo: i32, %hi: i32, %k: i32) -> i32 {
  %zero = dataflow.constant %start {const_value = 0 : i32} : i32
  %one = dataflow.constant %start {const_value = 1 : i32} : i32
  %i, %phase = dataflow.stream %lo, %hi, %one step add while slt : i32
  %ks = dataflow.invariant %phase, %k : i32
  %more, %k_in = dataflow.gate %phase, %ks : i32
  %acc = dataflow.carry %phase, %zero, %next : i32
  %acc_out, %acc_in = dataflow.demux %phase, %acc : (i1, i32) -> (i32, i32)
  %term = arith.muli %i, %k_in : i32
  %next = arith.addi %acc_in, %term : i32
  // Completion waits for the gate to close, unless it never opened.
  %k_last, %k_other = dataflow.demux %more, %k_in : (i1, i32) -> (i32, i32)
  %opened = arith.cmpi slt, %lo, %hi : i32
  %skipped, %entered = dataflow.demux %opened, %start : (i1, none) -> (none, none)
  %closed, %unused = dataflow.sync %entered, %k_last : (none, i32) -> (none, i32)
  %settled = dataflow.mux %opened, %skipped, %closed : (i1, none, none) -> none
  %done, %sum = dataflow.sync %settled, %acc_out : (none, i32) -> (none, i32)
  dataflow.graph.return %done, %sum : none, i32
}

dataflow.thread private @run domain(#dataflow.thread_domain<dense>)(%lo: i32, %hi: i32, %out: memref<3xi32>, %slot: index) ctrl (%ctrl: none) {
  %k = arith.constant 3 : i32
  %sum, %done = dataflow.graph.launch @scaled_sum deps(%ctrl) values(%lo, %hi, %k) stream_inputs() memories() stream_outputs() : (none, i32, i32, i32) -> (i32, none)
  dataflow.graph.wait %done : none
  memref.store %sum, %out[%slot] : memref<3xi32>
  dataflow.thread.yield %done : none
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %two = arith.constant 2 : i32
  %six = arith.constant 6 : i32
  %seven = arith.constant 7 : i32
  %out = memref.alloc() : memref<3xi32>
  %a = dataflow.thread.launch @run(%two, %six, %out, %c0) : (i32, i32, memref<3xi32>, index) -> !dataflow.thread_token
  %b = dataflow.thread.launch @run(%six, %six, %out, %c1) : (i32, i32, memref<3xi32>, index) -> !dataflow.thread_token
  %c = dataflow.thread.launch @run(%six, %seven, %out, %c2) : (i32, i32, memref<3xi32>, index) -> !dataflow.thread_token
  dataflow.thread.wait %a, %b, %c : !dataflow.thread_token, !dataflow.thread_token, !dataflow.thread_token
  scf.for %i = %c0 to %c3 step %c1 {
    %v = memref.load %out[%i] : memref<3xi32>
    vector.print %v : i32
  }
  memref.dealloc %out : memref<3xi32>
  return
}
