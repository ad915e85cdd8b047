// RUN: weft-opt %s --mlir-print-op-generic | weft-opt | weft-opt

module attributes {llvm.data_layout = "e-p:64:64-p1:32:32", d.scope = #dataflow.sync_scope<target, "gpu", "agent">} {
  dataflow.thread private @walk domain(#dataflow.thread_domain<dynamic_work, work_item_arg = 1>)(%p: !llvm.ptr {d.tag}, %item: i64) ctrl (%c: none)
      attributes {dataflow.entity_id = #dataflow.entity_id<18446744073709551615>} {
    %m = dataflow.memory.service %p {d.note} : !llvm.ptr -> memref<?xf32>
    dataflow.graph.wait %c : none {d.note}
    dataflow.thread.yield %c : none {d.note}
  }

  dataflow.graph private @access(%start: none, %i: index {d.tag}, %p: !llvm.ptr, %at: vector<2xindex>, %k: vector<2xi1>, %m: memref<?xi64>)
      -> (i64 {d.tag}, memref<?xi64>) attributes {input_segments = array<i32: 4, 0, 1>, result_segments = array<i32: 1, 0, 1>} {
    %a, %d0 = dataflow.load %m[%p] %start {contract = #dataflow.plain_access<is_volatile = false>} : memref<?xi64>, !llvm.ptr
    %q, %d1 = dataflow.load %m[%i] %d0 : memref<?xi64>, index, !llvm.ptr
    %v, %d2 = dataflow.load %m[%at] %d1 mask %k : memref<?xi64>, vector<2xindex>, vector<2xi64>
    %d3 = dataflow.store %m[%i] %v %d2 {contract = #dataflow.atomic_access<is_volatile = true, vector_granularity = per_lane, source_alignment_bytes = 8, sync_scope = <single_thread>, ordering = release>} : memref<?xi64>, index, vector<2xi64>
    %o, %d4 = dataflow.atomic_rmw %m[%i] %a %d3 {contract = #dataflow.rmw_contract<access = <ordering = seq_cst, sync_scope = <system>, source_alignment_bytes = 4, is_volatile = false>, kind = uinc_wrap>} : memref<?xi64>
    %w, %ok, %d5 = dataflow.cmpxchg %m[%i] %v %v %d4 mask %k {contract = #dataflow.cmpxchg_contract<success_ordering = acq_rel, failure_ordering = monotonic, sync_scope = <system>, source_alignment_bytes = 8, vector_granularity = per_lane, weak = true>} : memref<?xi64>, vector<2xi64> -> vector<2xi1>
    %d6 = dataflow.fence %d5 {contract = #dataflow.fence_contract<ordering = acquire, sync_scope = <system>>}
    dataflow.graph.return values(%o : i64) streams() memories(%m : memref<?xi64>) complete(%d5, %d6 : none, none) {d.note}
  }

  dataflow.graph private @steer(%start: none, %n: i8) -> () {
    %i, %phase = dataflow.stream %n, %n, %n step ashr while uge {d.note} : i8
    %more, %x = dataflow.gate %phase, %i : i8
    %v, %k, %q = dataflow.parallelize %x, %more : (i8, i1) -> (vector<4xi8>, vector<4xi1>, i1)
    %w = dataflow.pack %v : vector<4xi8> -> i32
    %u = dataflow.unpack %w : i32 -> vector<4xi8>
    %y, %r = dataflow.serialize %u, %k, %q : (vector<4xi8>, vector<4xi1>, i1) -> (i8, i1)
    dataflow.sync : () -> ()
    dataflow.graph.return %start : none
  }
}
