// RUN: weft-run %s --check-leaks

// Groups 1, 2, 4 ... 32 into vectors of four, prints the bits of each and of its mask, and adds up the lanes.
dataflow.graph private @groups(%start: none) -> (i8, vector<2x2xi8>) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %limit = arith.constant 64 : i8
  %i, %phase = dataflow.stream %one, %limit, %one step shl while ult : i8
  %v, %mask, %more = dataflow.parallelize %i, %phase : (i8, i1) -> (vector<4xi8>, vector<4xi1>, i1)
  %bits = dataflow.pack %v : vector<4xi8> -> i32
  %active = dataflow.pack %mask : vector<4xi1> -> i4
  func.call @show(%bits, %active) : (i32, i4) -> ()
  %x, %again = dataflow.serialize %v, %mask, %more : (vector<4xi8>, vector<4xi1>, i1) -> (i8, i1)
  %sum = dataflow.carry %again, %zero, %next : i8
  %total, %so_far = dataflow.demux %again, %sum : (i1, i8) -> (i8, i8)
  %next = arith.addi %so_far, %x : i8
  %word = dataflow.constant %start {const_value = 0x04030201 : i32} : i32
  %square = dataflow.unpack %word : i32 -> vector<2x2xi8>
  dataflow.graph.return %start, %total, %square : none, i8, vector<2x2xi8>
}

func.func private @show(%bits: i32, %active: i4) {
  %mask = arith.extui %active : i4 to i32
  vector.print %bits : i32
  vector.print %mask : i32
  return
}

dataflow.thread private @run domain(#dataflow.thread_domain<dense>)() ctrl (%c: none) {
  %r:3 = dataflow.graph.launch @groups deps() values() stream_inputs() memories() stream_outputs() : () -> (i8, vector<2x2xi8>, none)
  vector.print %r#0 : i8
  vector.print %r#1 : vector<2x2xi8>
}

func.func @main() {
  %t = dataflow.thread.launch @run() : () -> !dataflow.thread_token
  return
}
