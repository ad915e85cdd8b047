// RUN: weft-opt %s --tf-mlrt-view-streams -o /dev/null 2>&1
// RUN: weft-opt %s --tf-mlrt-parallelization
// RUN: weft-opt %s --tf-mlrt-pipeline=tfrt-cost-threshold=5

// The write must wait for the read, and the second variable waits for neither.

!t = tensor<2xf32>
!h = tensor<!tf_type.resource>

func.func @"step \"one\""(%x: !t, %first: !h, %second: !h) -> !t {
  %half = "tf.Const"() {value = dense<0.5> : !t} : () -> !t
  %old = "tf.ReadVariableOp"(%first) : (!h) -> !t
  %scaled = "tf.Mul"(%x, %half) : (!t, !t) -> !t
  "tf.AssignVariableOp"(%first, %scaled) : (!h, !t) -> ()
  "tf.AssignVariableOp"(%second, %half) : (!h, !t) -> ()
  %sum = "tf.AddV2"(%scaled, %old) : (!t, !t) -> !t
  return %sum : !t
}
