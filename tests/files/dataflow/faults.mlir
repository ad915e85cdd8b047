// RUN: not weft-run %s -e lonely_receive 2>&1
// RUN: not weft-run %s -e stuck_actor 2>&1
// RUN: not weft-run %s -e starved_port 2>&1
// RUN: not weft-run %s -e negative_extent 2>&1
// RUN: not weft-run %s -e bad_selector 2>&1
// RUN: not weft-run %s -e out_of_bounds 2>&1
// RUN: not weft-run %s -e zero_step 2>&1
// RUN: not weft-run %s -e failed_assertion 2>&1

dataflow.thread private @reader domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<i32>) ctrl (%c: none) iv (%i: index) {
  %v = dataflow.channel.receive %ch : !dataflow.channel<i32>
  %no = arith.constant false
  cf.assert %no, "no message was expected"
}

dataflow.thread private @writer domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<i32>) ctrl (%c: none) {
  %v = arith.constant 1 : i32
  dataflow.channel.send %ch, %v : !dataflow.channel<i32>
}

func.func private @read(%n: index) -> !dataflow.channel<i32> {
  %ch = dataflow.channel.create : !dataflow.channel<i32>
  %t = dataflow.thread.launch @reader(%ch) grid(%n) : (!dataflow.channel<i32>) -> !dataflow.thread_token
  return %ch : !dataflow.channel<i32>
}

func.func @lonely_receive() {
  %n = arith.constant 3 : index
  %ch = call @read(%n) : (index) -> !dataflow.channel<i32>
  return
}

func.func @negative_extent() {
  %n = arith.constant -1 : index
  %ch = call @read(%n) : (index) -> !dataflow.channel<i32>
  return
}

func.func @failed_assertion() {
  %n = arith.constant 1 : index
  %ch = call @read(%n) : (index) -> !dataflow.channel<i32>
  %t = dataflow.thread.launch @writer(%ch) : (!dataflow.channel<i32>) -> !dataflow.thread_token
  return
}

// Lane 0 loads, and lane 1 needs a message.
dataflow.graph private @risky(%start: none, %lane: index, %address: index, %step: i32, %message: i32, %m: memref<4xi32>) -> () attributes {input_segments = array<i32: 3, 1, 1>, result_segments = array<i32: 0, 0, 0>} {
  %big = arith.constant 9 : i32
  %i, %phase = dataflow.stream %big, %step, %step step udiv while ugt : i32
  %go:3 = dataflow.demux %lane, %start : (index, none) -> (none, none, none)
  %v, %loaded = dataflow.load %m[%address] %go#0 : memref<4xi32>
  %got:2 = dataflow.sync %go#1, %message : (none, i32) -> (none, i32)
  dataflow.graph.return %loaded : none
}

dataflow.graph private @circle(%start: none, %x: i32) -> i32 {
  %sum = arith.addi %x, %sum : i32
  dataflow.graph.return %start, %sum : none, i32
}

dataflow.thread private @gamble domain(#dataflow.thread_domain<dense>)(%lane: index, %address: index, %step: i32) ctrl (%c: none) {
  %m = memref.alloca() : memref<4xi32>
  %ch = dataflow.channel.create : !dataflow.channel<i32>
  %done = dataflow.graph.launch @risky deps() values(%lane, %address, %step) stream_inputs(%ch source_map affine_map<() -> ()>) memories(%m) stream_outputs()
    : (index, index, i32, !dataflow.channel<i32>, memref<4xi32>) -> none
  dataflow.thread.yield %done : none
}

dataflow.thread private @spin domain(#dataflow.thread_domain<dense>)() ctrl (%c: none) {
  %x = arith.constant 1 : i32
  %sum, %done = dataflow.graph.launch @circle deps() values(%x) stream_inputs() memories() stream_outputs() : (i32) -> (i32, none)
}

func.func @stuck_actor() {
  %t = dataflow.thread.launch @spin() : () -> !dataflow.thread_token
  return
}

func.func private @launch(%lane: index, %address: index, %step: i32) {
  %t = dataflow.thread.launch @gamble(%lane, %address, %step) : (index, index, i32) -> !dataflow.thread_token
  dataflow.thread.wait %t : !dataflow.thread_token
  return
}

func.func @starved_port() {
  %lane = arith.constant 1 : index
  %address = arith.constant 0 : index
  %step = arith.constant 2 : i32
  call @launch(%lane, %address, %step) : (index, index, i32) -> ()
  return
}

func.func @bad_selector() {
  %lane = arith.constant 3 : index
  %address = arith.constant 0 : index
  %step = arith.constant 2 : i32
  call @launch(%lane, %address, %step) : (index, index, i32) -> ()
  return
}

func.func @out_of_bounds() {
  %lane = arith.constant 0 : index
  %address = arith.constant 4 : index
  %step = arith.constant 2 : i32
  call @launch(%lane, %address, %step) : (index, index, i32) -> ()
  return
}

func.func @zero_step() {
  %lane = arith.constant 0 : index
  %address = arith.constant 0 : index
  %step = arith.constant 0 : i32
  call @launch(%lane, %address, %step) : (index, index, i32) -> ()
  return
}
