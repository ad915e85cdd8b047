// RUN: weft-opt %s --split-input-file --verify-diagnostics -o /dev/null

// A channel cannot carry a memref.
// expected-error @below {{a channel's message cannot hold a memref}}
func.func private @takes(!dataflow.channel<memref<2xf32>>)

// -----

// A thread must be marked private.
// expected-error @below {{must be private}}
dataflow.thread @exposed domain(#dataflow.thread_domain<dense>)(%x: f32) ctrl (%go: none) {
  dataflow.thread.yield
}

// -----

// The none argument must follow the inputs.
// expected-error @below {{needs a block whose arguments start with its inputs and one 'none'}}
dataflow.thread private @no_event domain(#dataflow.thread_domain<dense>)(%x: f32) {
  dataflow.thread.yield
}

// -----

// Grid coordinates are index.
// expected-error @below {{needs grid coordinates of type 'index'}}
dataflow.thread private @wide domain(#dataflow.thread_domain<dense>)() ctrl (%go: none) iv (%i: i64) {
  dataflow.thread.yield
}

// -----

// A dynamic_work thread has no coordinates.
// expected-error @below {{has a 'dynamic_work' domain, which has no coordinates}}
dataflow.thread private @walker domain(#dataflow.thread_domain<dynamic_work, work_item_arg = 0>)(%node: i64) ctrl (%go: none) iv (%i: index) {
  dataflow.thread.yield
}

// -----

// The callee of a thread launch must be a thread.
func.func private @ordinary()
func.func @host() {
  // expected-error @below {{'ordinary' is not a thread}}
  %t = dataflow.thread.launch @ordinary() : () -> !dataflow.thread_token
  return
}

// -----

// Body operands must match the thread's inputs.
dataflow.thread private @pair domain(#dataflow.thread_domain<dense>)(%a: i8, %b: i8) ctrl (%go: none) {
  dataflow.thread.yield
}
func.func @host(%a: i8) {
  // expected-error @below {{has 1 body operands, but its thread needs 2}}
  %t = dataflow.thread.launch @pair(%a) : (i8) -> !dataflow.thread_token
  return
}

// -----

// One grid operand per coordinate.
dataflow.thread private @plane domain(#dataflow.thread_domain<dense>)() ctrl (%go: none) iv (%r: index, %c: index) {
  dataflow.thread.yield
}
func.func @host(%n: index) {
  // expected-error @below {{has 3 grid extents, but its thread has 2 coordinates}}
  %t = dataflow.thread.launch @plane() grid(%n, %n, %n) : () -> !dataflow.thread_token
  return
}

// -----

// An extent must not be a known negative constant (3 + -8, then a cast).
dataflow.thread private @line domain(#dataflow.thread_domain<dense>)() ctrl (%go: none) iv (%i: index) {
  dataflow.thread.yield
}
func.func @host() {
  %a = arith.constant 3 : i32
  %b = arith.constant -8 : i32
  %sum = arith.addi %a, %b : i32
  %n = arith.index_cast %sum : i32 to index
  // expected-error @below {{has a negative extent for dimension #0}}
  %t = dataflow.thread.launch @line() grid(%n) : () -> !dataflow.thread_token
  return
}

// -----

// A thread cannot launch a thread.
dataflow.thread private @again domain(#dataflow.thread_domain<dense>)(%repeat: i1) ctrl (%go: none) {
  scf.if %repeat {
    // expected-error @below {{must be in host code, not inside a thread or a graph}}
    %t = dataflow.thread.launch @again(%repeat) : (i1) -> !dataflow.thread_token
  }
  dataflow.thread.yield
}

// -----

// A waited token must be the direct result of a launch.
func.func @host(%t: !dataflow.thread_token) {
  // expected-error @below {{needs the result of a 'dataflow.thread.launch' as operand #0}}
  dataflow.thread.wait %t : !dataflow.thread_token
  return
}

// -----

// Host code cannot send.
func.func @host(%v: f32) {
  %ch = dataflow.channel.create : !dataflow.channel<f32>
  // expected-error @below {{must be inside exactly one 'dataflow.thread'}}
  dataflow.channel.send %ch, %v : !dataflow.channel<f32>
  return
}

// -----

// The message type must be the channel's payload type.
dataflow.thread private @reader domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<f32>) ctrl (%go: none) {
  // expected-error @below {{needs the type of 'message' to be payload_of(the type of 'channel')}}
  %v = "dataflow.channel.receive"(%ch) : (!dataflow.channel<f32>) -> f64
  dataflow.thread.yield
}

// -----

// The input segments must add up to the number of inputs.
// expected-error @below {{needs three counts in 'input_segments' that are not negative and add up to 2}}
dataflow.graph private @miscounted(%start: none, %a: f32, %b: f32) -> () attributes {input_segments = array<i32: 2, 1, 0>, result_segments = array<i32: 0, 0, 0>} {
  dataflow.graph.return %start : none
}

// -----

// A value port cannot be none.
// expected-error @below {{cannot have a value input of type 'none'}}
dataflow.graph private @two_starts(%start: none, %extra: none) -> () {
  dataflow.graph.return %start : none
}

// -----

// A graph needs at least one completion event.
dataflow.graph private @endless(%start: none) -> () {
  // expected-error @below {{needs at least one event to complete on}}
  dataflow.graph.return values() streams() memories() complete()
}

// -----

// Returned values must have the graph's result types.
dataflow.graph private @narrow(%start: none, %a: i16) -> i64 {
  // expected-error @below {{has i16 as value #0, but its graph needs i64}}
  dataflow.graph.return %start, %a : none, i16
}

// -----

// Only a thread can launch a graph.
dataflow.graph private @idle(%start: none) -> () {
  dataflow.graph.return %start : none
}
func.func @host() {
  // expected-error @below {{must be inside exactly one 'dataflow.thread'}}
  %done = dataflow.graph.launch @idle deps() values() stream_inputs() memories() stream_outputs() : () -> none
  return
}

// -----

// A memory operand must have exactly the port's type.
dataflow.graph private @any_size(%start: none, %m: memref<?xi8>) -> () attributes {input_segments = array<i32: 0, 0, 1>, result_segments = array<i32: 0, 0, 0>} {
  dataflow.graph.return %start : none
}
dataflow.thread private @caller domain(#dataflow.thread_domain<dense>)(%m: memref<16xi8>) ctrl (%go: none) {
  // expected-error @below {{has memref<16xi8> as memory input #0, but its graph needs memref<?xi8>}}
  %done = dataflow.graph.launch @any_size deps(%go) values() stream_inputs() memories(%m) stream_outputs() : (none, memref<16xi8>) -> none
  dataflow.thread.yield %done : none
}

// -----

// A source map needs one dimension per coordinate of the thread.
dataflow.graph private @drain(%start: none, %in: f32) -> () attributes {input_segments = array<i32: 0, 1, 0>, result_segments = array<i32: 0, 0, 0>} {
  dataflow.graph.return %start : none
}
dataflow.thread private @caller domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<f32>) ctrl (%go: none) iv (%r: index, %c: index) {
  // expected-error @below {{needs source maps with no symbols and 2 dimensions, one for each coordinate of its thread}}
  %done = dataflow.graph.launch @drain deps(%go) values() stream_inputs(%ch source_map affine_map<(d0) -> (d0)>) memories() stream_outputs() : (none, !dataflow.channel<f32>) -> none
  dataflow.thread.yield %done : none
}

// -----

// A stream counts in an integer type, not in index.
dataflow.graph private @by_index(%start: none, %a: index, %b: index, %s: index) -> () {
  // expected-error @below {{operand #0 must be a signless integer, but got 'index'}}
  %i, %phase = dataflow.stream %a, %b, %s step add while ult : index
  dataflow.graph.return %start : none
}

// -----

// Const_value must have the result's type.
dataflow.graph private @literal(%start: none) -> f32 {
  // expected-error @below {{needs a 'const_value' of type f32}}
  %v = dataflow.constant %start {const_value = 2.5 : f64} : f32
  dataflow.graph.return %start, %v : none, f32
}

// -----

// Two lanes need an i1 selector.
dataflow.graph private @choose(%start: none, %sel: index, %a: i8, %b: i8) -> i8 {
  // expected-error @below {{has 2 lanes, so its selector must be i1}}
  %v = dataflow.mux %sel, %a, %b : (index, i8, i8) -> i8
  dataflow.graph.return %start, %v : none, i8
}

// -----

// A scalar load yields the memref's element type.
dataflow.graph private @reinterpret(%start: none, %i: index, %m: memref<8xi32>) -> f32 attributes {input_segments = array<i32: 1, 0, 1>, result_segments = array<i32: 1, 0, 0>} {
  // expected-error @below {{cannot access elements of type i32 as f32}}
  %v, %done = dataflow.load %m[%i] %start : memref<8xi32>, f32
  dataflow.graph.return %done, %v : none, f32
}

// -----

// expected-error @below {{a channel's message may be a pointer, but cannot have one as a part}}
func.func private @f(!dataflow.channel<tuple<i1, !llvm.ptr>>)

// -----

// expected-error @below {{a channel cannot carry a channel or a thread token}}
func.func private @f(!dataflow.channel<() -> !dataflow.thread_token>)

// -----

// expected-error @below {{a 'dynamic_work' domain needs 'work_item_arg', and a 'dense' one has none}}
module attributes {d.a = #dataflow.thread_domain<dense, work_item_arg = 0>} {}

// -----

// expected-error @below {{a 'target' scope needs a namespace and a key that are not empty}}
module attributes {d.a = #dataflow.sync_scope<target, "gpu">} {}

// -----

// expected-error @below {{only a 'target' scope has a namespace and a key}}
module attributes {d.a = #dataflow.sync_scope<system, "a", "b">} {}

// -----

// expected-error @below {{'source_alignment_bytes' must be a power of two, not 0}}
module attributes {d.a = #dataflow.atomic_access<ordering = seq_cst, sync_scope = <system>, source_alignment_bytes = 0>} {}

// -----

// expected-error @below {{the failure ordering cannot be 'release'}}
module attributes {d.a = #dataflow.cmpxchg_contract<success_ordering = seq_cst, failure_ordering = release, sync_scope = <system>, source_alignment_bytes = 4>} {}

// -----

// expected-error @below {{a fence's ordering cannot be 'monotonic'}}
module attributes {d.a = #dataflow.fence_contract<ordering = monotonic, sync_scope = <system>>} {}

// -----

// A sum wraps.
dataflow.thread private @t domain(#dataflow.thread_domain<dense>)() ctrl (%c: none) iv (%i: index) {
}
func.func @host() {
  %a = arith.constant 127 : i8
  %b = arith.constant 1 : i8
  %sum = arith.addi %a, %b : i8
  %n = arith.index_cast %sum : i8 to index
  // expected-error @below {{has a negative extent for dimension #0}}
  %t = dataflow.thread.launch @t() grid(%n) : () -> !dataflow.thread_token
  return
}

// -----

// But one that breaks its promise is unknown, and passes.
dataflow.thread private @t domain(#dataflow.thread_domain<dense>)() ctrl (%c: none) iv (%i: index) {
}
func.func @host() {
  %a = arith.constant 127 : i8
  %b = arith.constant 1 : i8
  %sum = arith.addi %a, %b overflow<nsw> : i8
  %n = arith.index_cast %sum : i8 to index
  %t = dataflow.thread.launch @t() grid(%n) : () -> !dataflow.thread_token
  return
}

// -----

// expected-error @below {{has no input #0 to be its work item}}
dataflow.thread private @t domain(#dataflow.thread_domain<dynamic_work, work_item_arg = 0>)() ctrl (%c: none) {
}

// -----

// expected-error @below {{has a 'dynamic_work' domain, so no input may hold a channel or a thread token}}
dataflow.thread private @t domain(#dataflow.thread_domain<dynamic_work, work_item_arg = 0>)(%ch: !dataflow.channel<i1>) ctrl (%c: none) {
}

// -----

dataflow.thread private @t domain(#dataflow.thread_domain<dynamic_work, work_item_arg = 0>)(%x: i1) ctrl (%c: none) {
  // expected-error @below {{must not be inside a 'dynamic_work' thread}}
  %ch = dataflow.channel.create : !dataflow.channel<i1>
}

// -----

dataflow.thread private @t domain(#dataflow.thread_domain<dense>)(%p: !llvm.ptr) ctrl (%c: none) {
  // expected-error @below {{uses a pointer, so its module needs an 'llvm.data_layout'}}
  %m = dataflow.memory.service %p : !llvm.ptr -> memref<?xi8>
}

// -----

module attributes {llvm.data_layout = "e-ni:1"} {
dataflow.thread private @t domain(#dataflow.thread_domain<dense>)(%p: !llvm.ptr<1>) ctrl (%c: none) {
  // expected-error @below {{uses a pointer into address space 1, which the data layout makes non-integral}}
  %m = dataflow.memory.service %p : !llvm.ptr<1> -> memref<?xi8>
}
}

// -----

// expected-error @below {{needs a memref for each memory input}}
dataflow.graph private @g(%e: none, %m: i32) -> () attributes {input_segments = array<i32: 0, 0, 1>, result_segments = array<i32: 0, 0, 0>} {
  dataflow.graph.return %e : none
}

// -----

// expected-error @below {{requires attribute 'result_segments'}}
dataflow.graph private @g(%e: none) -> () attributes {input_segments = array<i32: 0, 0, 0>} {
  dataflow.graph.return %e : none
}

// -----

dataflow.graph private @g(%e: none, %x: i1) -> (i1, i1) attributes {input_segments = array<i32: 1, 0, 0>, result_segments = array<i32: 0, 2, 0>} {
  dataflow.graph.return values() streams(%x, %x : i1, i1) memories() complete(%e : none)
}
dataflow.thread private @t domain(#dataflow.thread_domain<dense>)(%x: i1, %ch: !dataflow.channel<i1>) ctrl (%c: none) {
  // expected-error @below {{binds one channel to two stream outputs}}
  %d = dataflow.graph.launch @g deps() values(%x) stream_inputs() memories() stream_outputs(%ch, %ch) : (i1, !dataflow.channel<i1>, !dataflow.channel<i1>) -> none
}

// -----

dataflow.graph private @g(%e: none, %x: i8) -> () attributes {input_segments = array<i32: 1, 0, 0>, result_segments = array<i32: 0, 0, 0>} {
  // expected-error @below {{needs one result of each operand's type}}
  %y = dataflow.sync %x : (i8) -> i16
  dataflow.graph.return %e : none
}

// -----

dataflow.graph private @g(%e: none, %s: i1, %x: i8) -> () attributes {input_segments = array<i32: 2, 0, 0>, result_segments = array<i32: 0, 0, 0>} {
  // expected-error @below {{needs every lane to be i8}}
  %y:2 = dataflow.demux %s, %x : (i1, i8) -> (i8, i16)
  dataflow.graph.return %e : none
}

// -----

dataflow.graph private @g(%e: none, %p: vector<2xindex>, %m: memref<4xi32>) -> () attributes {input_segments = array<i32: 1, 0, 1>, result_segments = array<i32: 0, 0, 0>} {
  // expected-error @below {{has a vector of addresses, so it must be a vector access of the same shape}}
  %v, %d = dataflow.load %m[%p] %e : memref<4xi32>, vector<2xindex>
  dataflow.graph.return %e : none
}

// -----

dataflow.graph private @g(%e: none, %i: index, %k: i1, %m: memref<4xi32>) -> () attributes {input_segments = array<i32: 2, 0, 1>, result_segments = array<i32: 0, 0, 0>} {
  // expected-error @below {{has a mask, which only a vector access takes}}
  %v, %d = dataflow.load %m[%i] %e mask %k : memref<4xi32>
  dataflow.graph.return %e : none
}

// -----

dataflow.graph private @g(%e: none, %i: index, %m: memref<4xi32>) -> () attributes {input_segments = array<i32: 1, 0, 1>, result_segments = array<i32: 0, 0, 0>} {
  // expected-error @below {{holds a contract or a scope in 'other', but only 'contract' may}}
  %v, %d = dataflow.load %m[%i] %e {other = #dataflow.sync_scope<system>} : memref<4xi32>
  dataflow.graph.return %e : none
}

// -----

dataflow.graph private @g(%e: none, %i: index, %m: memref<4xi32>) -> () attributes {input_segments = array<i32: 1, 0, 1>, result_segments = array<i32: 0, 0, 0>} {
  // expected-error @below {{cannot have the ordering 'release'}}
  %v, %d = dataflow.load %m[%i] %e {contract = #dataflow.atomic_access<ordering = release, sync_scope = <system>, source_alignment_bytes = 4>} : memref<4xi32>
  dataflow.graph.return %e : none
}

// -----

dataflow.graph private @g(%e: none, %i: index, %m: memref<4xi24>) -> () attributes {input_segments = array<i32: 1, 0, 1>, result_segments = array<i32: 0, 0, 0>} {
  // expected-error @below {{needs an atomic element whose width is a power of two, and at least 8 bits}}
  %v, %d = dataflow.load %m[%i] %e {contract = #dataflow.atomic_access<ordering = acquire, sync_scope = <system>, source_alignment_bytes = 4>} : memref<4xi24>
  dataflow.graph.return %e : none
}

// -----

dataflow.graph private @g(%e: none, %i: index, %x: i32, %m: memref<4xi32>) -> () attributes {input_segments = array<i32: 2, 0, 1>, result_segments = array<i32: 0, 0, 0>} {
  // expected-error @below {{cannot act atomically in this way on i32}}
  %v, %d = dataflow.atomic_rmw %m[%i] %x %e {contract = #dataflow.rmw_contract<kind = fadd, access = <ordering = seq_cst, sync_scope = <system>, source_alignment_bytes = 4>>} : memref<4xi32>
  dataflow.graph.return %e : none
}

// -----

dataflow.graph private @g(%e: none, %i: index, %m: memref<4xi32>) -> () attributes {input_segments = array<i32: 1, 0, 1>, result_segments = array<i32: 0, 0, 0>} {
  // expected-error @below {{needs its 'vector_granularity' to be per_lane}}
  %v, %d = dataflow.load %m[%i] %e {contract = #dataflow.atomic_access<ordering = acquire, sync_scope = <system>, source_alignment_bytes = 4>} : memref<4xi32>, vector<2xi32>
  dataflow.graph.return %e : none
}

// -----

dataflow.graph private @g(%e: none, %v: vector<3xi8>) -> () attributes {input_segments = array<i32: 1, 0, 0>, result_segments = array<i32: 0, 0, 0>} {
  // expected-error @below {{needs as many bits in vector<3xi8> as in i32}}
  %w = dataflow.pack %v : vector<3xi8> -> i32
  dataflow.graph.return %e : none
}

// -----

dataflow.graph private @g(%e: none, %x: i8, %p: i1) -> () attributes {input_segments = array<i32: 2, 0, 0>, result_segments = array<i32: 0, 0, 0>} {
  // expected-error @below {{needs a mask of type vector<4xi1>, not vector<2xi1>}}
  %v, %k, %q = dataflow.parallelize %x, %p : (i8, i1) -> (vector<4xi8>, vector<2xi1>, i1)
  dataflow.graph.return %e : none
}
