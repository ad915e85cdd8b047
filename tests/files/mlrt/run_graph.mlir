// RUN: weft-run %s --check-leaks --arg "dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>"
// RUN: weft-opt %s --tf-mlrt-parallelization | weft-run --check-leaks --arg "dense<3.0> : tensor<1x1xf32>"
// RUN: not weft-run %s --arg "dense<1.0> : tensor<2x3xf32>" 2>&1
// RUN: not weft-run %s --arg "dense<1.0> : tensor<2xf32>" 2>&1
// RUN: not weft-run %s --arg missing.npy 2>&1
// RUN: not weft-run %s -e unheard_of 2>&1
// RUN: not weft-run %s -e asserts 2>&1
// RUN: not weft-run %s -e huge 2>&1

!m = tensor<?x?xf32>

func.func @main(%x: !m) -> (!m, tensor<2xi64>) {
  %square = "tf.MatMul"(%x, %x) : (!m, !m) -> !m
  %shape = "tf.Shape"(%x) : (!m) -> tensor<2xi64>
  return %square, %shape : !m, tensor<2xi64>
}

func.func @unheard_of() {
  "tf.Unheard"() : () -> ()
  return
}

func.func @asserts() {
  %false = "tf.Const"() {value = dense<false> : tensor<i1>} : () -> tensor<i1>
  %text = "tf.Const"() {value = dense<"sizes:"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
  %sizes = "tf.Const"() {value = dense<[1, 2, 3, 4]> : tensor<4xi32>} : () -> tensor<4xi32>
  "tf.Assert"(%false, %text, %sizes) : (tensor<i1>, tensor<!tf_type.string>, tensor<4xi32>) -> ()
  return
}

func.func @huge() -> tensor<*xi64> {
  %sizes = "tf.Const"() {value = dense<4000000000> : tensor<2xi64>} : () -> tensor<2xi64>
  %one = "tf.Const"() {value = dense<1> : tensor<i64>} : () -> tensor<i64>
  %filled = "tf.Fill"(%sizes, %one) : (tensor<2xi64>, tensor<i64>) -> tensor<*xi64>
  return %filled : tensor<*xi64>
}
