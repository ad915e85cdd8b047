// RUN: weft-opt %s --tf-mlrt-assign-op-key --tf-mlrt-rewrite-ifrt-load-variable --tf-to-mlrt --tf-mlrt-fuse

!t = tensor<f32>

func.func @constants() {
  %0 = "tf.Const"() {value = dense<-0.0> : tensor<3xf32>} : () -> tensor<3xf32>
  %1 = "tf.Const"() {value = dense<[true, false]> : tensor<2xi1>} : () -> tensor<2xi1>
  %2 = "tf.Const"() {value = dense<-1> : tensor<i8>} : () -> tensor<i8>
  %3 = "tf.Const"() {value = dense<[1.0, 2.0]> : tensor<2xf16>} : () -> tensor<2xf16>
  %4 = "tf.Const"() {value = dense<"a"> : tensor<2x!tf_type.string>} : () -> tensor<2x!tf_type.string>
  return
}

func.func @attributes(%x: !t) {
  "tf.Odd"(%x) {
    f = @constants, f.fast = true, sizes = [#tf_type.shape<?x2>], text = "\22\0A\FF"
  } : (!t) -> () loc("a:\22b")
  return
}

func.func private @forward(%x: !t, %p: !mlrt.promise) {
  "tf_mlrt.tf_promise"(%p, %x) : (!mlrt.promise, !t) -> ()
  return
}

func.func private @shared(!t)

// A future goes on to a task only if no other launch passes a tensor there.
func.func @futures(%x: !t, %p: !mlrt.promise, %h: tensor<!tf_type.resource>) -> (!t, !t, !t) {
  %key, %loaded = "tf.IfrtLoadVariable"(%h) : (tensor<!tf_type.resource>) -> (tensor<!tf_type.string>, !t)
  %a = "tf._TfrtGetResource"() {indices = [1]} : () -> !t
  %y = "tf.XlaLaunch"(%x) : (!t) -> !t
  %h0 = mlrt.async(%y, %p) {callee = @forward} : (!t, !mlrt.promise) -> !mlrt.async_handle
  %h1 = mlrt.async(%y) {callee = @shared} : (!t) -> !mlrt.async_handle
  %h2 = mlrt.async(%x) {callee = @shared} : (!t) -> !mlrt.async_handle
  %b = "tf._TfrtGetResource"() {indices = [0]} : () -> !t
  mlrt.await_handle %h0
  mlrt.await_handle %h1
  mlrt.await_handle %h2
  return %a, %b, %loaded : !t, !t, !t
}
