// RUN: weft-opt %s --allow-unregistered-dialect --symbol-privatize=exclude=main --symbol-dce
// RUN: weft-opt %s --allow-unregistered-dialect --strip-debuginfo --mlir-print-debuginfo --symbol-privatize --symbol-dce

func.func @main() {
  "t.op"() {plain = [@outer::@named], hidden = #t.wrap<call = @in_unknown_text>} : () -> ()
  return
}
func.func @in_unknown_text() { return }
func.func @dead_ping() { call @dead_pong() : () -> ()  return }
func.func @dead_pong() { call @dead_ping() : () -> ()  return }
module @outer {
  func.func nested @named() { return }
  func.func nested @dead() { return }
}
