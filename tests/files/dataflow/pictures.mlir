// RUN: weft-opt %s --dataflow-view -o /dev/null 2>&1
// RUN: weft-opt %s --dataflow-view=graph=take -o /dev/null 2>&1

dataflow.graph private @take(%start: none, %x: i32) -> i32 attributes {input_segments = array<i32: 0, 1, 0>, result_segments = array<i32: 1, 0, 0>} {
  dataflow.graph.return %start, %x : none, i32
}
dataflow.thread private @source domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<i32>, %x: i32) ctrl (%c: none) iv (%i: index) {
  dataflow.channel.send %ch, %x : !dataflow.channel<i32>
}
dataflow.thread private @sink domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<i32>) ctrl (%c: none) iv (%i: index) {
  %v, %done = dataflow.graph.launch @take deps() values() stream_inputs(%ch source_map affine_map<(d0) -> (3 - d0)>) memories() stream_outputs() : (!dataflow.channel<i32>) -> (i32, none)
}
func.func @host(%x: i32) {
  %n = arith.constant 4 : index
  %ch = dataflow.channel.create : !dataflow.channel<i32>
  %a = dataflow.thread.launch @source(%ch, %x) grid(%n) : (!dataflow.channel<i32>, i32) -> !dataflow.thread_token
  %b = dataflow.thread.launch @sink(%ch) grid(%n) wait(%a) : (!dataflow.channel<i32>) -> !dataflow.thread_token
  dataflow.thread.wait %b : !dataflow.thread_token
  return
}
