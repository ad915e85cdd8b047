// RUN: weft-run %s --check-leaks --threads=1
// RUN: weft-run %s --check-leaks --threads=4

module attributes {llvm.data_layout = "e-p:64:64"} {
  memref.global "private" @table : memref<2x3xi32> = dense<[[10, 11, 12], [13, 14, 15]]>

  dataflow.graph private @lanes(%start: none, %p: !llvm.ptr, %m: memref<2x3xi32>, %column: memref<2xi32, strided<[3], offset: 2>>, %raw: memref<?xi32>)
      -> (vector<4xi32>, vector<4xi32>, i32, i32, memref<4xi32>) attributes {input_segments = array<i32: 1, 0, 3>, result_segments = array<i32: 4, 0, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %mask = arith.constant dense<[true, false, true, true]> : vector<4xi1>
    %places = arith.constant dense<[5, 99, 0, 2]> : vector<4xindex>
    %row, %d0 = dataflow.load %m[%c1] %start : memref<2x3xi32>, vector<4xi32>
    %gathered, %d1 = dataflow.load %m[%places] %start mask %mask : memref<2x3xi32>, vector<4xindex>, vector<4xi32>
    %strided, %d2 = dataflow.load %column[%c1] %start : memref<2xi32, strided<[3], offset: 2>>
    %pointed, %d3 = dataflow.load %raw[%p] %start : memref<?xi32>, !llvm.ptr
    %copy = memref.alloc() : memref<4xi32>
    %d4 = dataflow.store %copy[%c0] %row %start : memref<4xi32>, vector<4xi32>
    %d5 = dataflow.store %copy[%c0] %gathered %d4 mask %mask : memref<4xi32>, vector<4xi32>
    dataflow.graph.return values(%row, %gathered, %strided, %pointed : vector<4xi32>, vector<4xi32>, i32, i32) streams() memories(%copy : memref<4xi32>) complete(%d5 : none)
  }

  dataflow.thread private @read domain(#dataflow.thread_domain<dense>)(%m: memref<2x3xi32>) ctrl (%c: none) {
    %column = memref.subview %m[0, 2] [2, 1] [1, 1] : memref<2x3xi32> to memref<2xi32, strided<[3], offset: 2>>
    %address = memref.extract_aligned_pointer_as_index %m : memref<2x3xi32> -> index
    %number = arith.index_cast %address : index to i64
    %base = llvm.inttoptr %number : i64 to !llvm.ptr
    %third = llvm.getelementptr %base[3] : (!llvm.ptr) -> !llvm.ptr, i32
    %raw = dataflow.memory.service %base : !llvm.ptr -> memref<?xi32>
    %r:6 = dataflow.graph.launch @lanes deps() values(%third) stream_inputs() memories(%m, %column, %raw) stream_outputs()
      : (!llvm.ptr, memref<2x3xi32>, memref<2xi32, strided<[3], offset: 2>>, memref<?xi32>) -> (vector<4xi32>, vector<4xi32>, i32, i32, memref<4xi32>, none)
    vector.print %r#0 : vector<4xi32>
    vector.print %r#1 : vector<4xi32>
    vector.print %r#2 : i32
    vector.print %r#3 : i32
    %c1 = arith.constant 1 : index
    %kept = memref.load %r#4[%c1] : memref<4xi32>
    vector.print %kept : i32
    memref.dealloc %r#4 : memref<4xi32>
  }

  // Every instance adds to one counter and to both lanes of a pair; only one wins the swap, and adds 1000.
  dataflow.graph private @count(%start: none, %m: memref<2xi32>, %pair: memref<1xvector<2xi32>>) -> () attributes {input_segments = array<i32: 0, 0, 2>, result_segments = array<i32: 0, 0, 0>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %prize = arith.constant 1001 : i32
    %steps = arith.constant dense<[1, 2]> : vector<2xi32>
    %old, %won, %swapped = dataflow.cmpxchg %m[%c1] %zero %one %start
      {contract = #dataflow.cmpxchg_contract<success_ordering = acq_rel, failure_ordering = acquire, sync_scope = <system>, source_alignment_bytes = 4>} : memref<2xi32> -> i1
    %fenced = dataflow.fence %swapped {contract = #dataflow.fence_contract<ordering = seq_cst, sync_scope = <system>>}
    %amount = arith.select %won, %prize, %one : i32
    %before, %added = dataflow.atomic_rmw %m[%c0] %amount %fenced {contract = #dataflow.rmw_contract<kind = add, access = <ordering = seq_cst, sync_scope = <system>, source_alignment_bytes = 4>>} : memref<2xi32>
    %both, %done = dataflow.atomic_rmw %pair[%c0] %steps %added
      {contract = #dataflow.rmw_contract<kind = add, access = <ordering = seq_cst, sync_scope = <system>, source_alignment_bytes = 4, vector_granularity = whole_payload>>} : memref<1xvector<2xi32>>
    dataflow.graph.return %done : none
  }

  dataflow.thread private @race domain(#dataflow.thread_domain<dense>)(%m: memref<2xi32>, %pair: memref<1xvector<2xi32>>) ctrl (%c: none) iv (%i: index) {
    %done = dataflow.graph.launch @count deps() values() stream_inputs() memories(%m, %pair) stream_outputs() : (memref<2xi32>, memref<1xvector<2xi32>>) -> none
    dataflow.thread.yield %done : none
  }

  memref.global "private" @counters : memref<2xi32> = dense<0>

  func.func @main() {
    %c0 = arith.constant 0 : index
    %n = arith.constant 500 : index
    %zeros = arith.constant dense<0> : vector<2xi32>
    %table = memref.get_global @table : memref<2x3xi32>
    %counters = memref.get_global @counters : memref<2xi32>
    %pair = memref.alloca() : memref<1xvector<2xi32>>
    memref.store %zeros, %pair[%c0] : memref<1xvector<2xi32>>
    %a = dataflow.thread.launch @read(%table) : (memref<2x3xi32>) -> !dataflow.thread_token
    %b = dataflow.thread.launch @race(%counters, %pair) grid(%n) wait(%a) : (memref<2xi32>, memref<1xvector<2xi32>>) -> !dataflow.thread_token
    dataflow.thread.wait %b : !dataflow.thread_token
    %count = memref.load %counters[%c0] : memref<2xi32>
    %lanes = memref.load %pair[%c0] : memref<1xvector<2xi32>>
    vector.print %count : i32
    vector.print %lanes : vector<2xi32>
    return
  }
}
