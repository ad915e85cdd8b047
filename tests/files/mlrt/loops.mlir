// RUN: weft-opt %s --tf-mlrt-while-to-map-fn --tf-mlrt-async-while --symbol-dce

!i = tensor<i32>
!b = tensor<i1>
!l = tensor<!tf_type.variant>
!h = tensor<!tf_type.resource>

func.func private @both_below(%count: !i, %at: !i, %list: !l, %bound: !i, %h: !h) -> !b {
  %four = "tf.Const"() {value = dense<4> : !i} : () -> !i
  %0 = "tf.Less"(%count, %bound) : (!i, !i) -> !b
  %1 = "tf.Less"(%at, %four) : (!i, !i) -> !b
  %2 = "tf.LogicalAnd"(%0, %1) : (!b, !b) -> !b
  return %2 : !b
}

func.func private @reads(%count: !i, %at: !i, %list: !l, %bound: !i, %h: !h) -> (!i, !i, !l, !i, !h) {
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %0 = "tf.AddV2"(%count, %one) : (!i, !i) -> !i
  %1 = "tf.AddV2"(%at, %one) : (!i, !i) -> !i
  %2 = "tf.ReadVariableOp"(%h) : (!h) -> !i
  %3 = "tf.TensorListSetItem"(%list, %at, %2) : (!l, !i, !i) -> !l
  return %0, %1, %3, %bound, %h : !i, !i, !l, !i, !h
}

func.func private @writes(%count: !i, %at: !i, %list: !l, %bound: !i, %h: !h) -> (!i, !i, !l, !i, !h) {
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %0 = "tf.AddV2"(%count, %one) : (!i, !i) -> !i
  %1 = "tf.AddV2"(%at, %one) : (!i, !i) -> !i
  "tf.AssignAddVariableOp"(%h, %one) : (!h, !i) -> ()
  %2 = "tf.TensorListSetItem"(%list, %at, %one) : (!l, !i, !i) -> !l
  return %0, %1, %2, %bound, %h : !i, !i, !l, !i, !h
}

func.func private @swaps(%count: !i, %at: !i, %list: !l, %bound: !i, %h: !h) -> (!i, !i, !l, !i, !h) {
  %0 = "tf.TensorListSetItem"(%list, %at, %at) : (!l, !i, !i) -> !l
  return %bound, %at, %0, %count, %h : !i, !i, !l, !i, !h
}

func.func @main(%shape: !i, %unknown: !i, %h: !h) -> (!i, !i, !i, !i, !i) {
  %zero = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %four = "tf.Const"() {value = dense<4> : !i} : () -> !i
  %list = "tf.TensorListReserve"(%shape, %four) : (!i, !i) -> !l
  // It stays: its reads could still be under way when the next loop writes.
  %a:5 = "tf.While"(%zero, %zero, %list, %unknown, %h) {cond = @both_below, body = @reads} : (!i, !i, !l, !i, !h) -> (!i, !i, !l, !i, !h)
  %0 = "tf.TensorListStack"(%a#2, %shape) : (!l, !i) -> !i
  // It stays: it writes.
  %b:5 = "tf.While"(%zero, %zero, %list, %four, %h) {cond = @both_below, body = @writes} : (!i, !i, !l, !i, !h) -> (!i, !i, !l, !i, !h)
  %1 = "tf.TensorListStack"(%b#2, %shape) : (!l, !i) -> !i
  // It stays: its arguments change places.
  %c:5 = "tf.While"(%zero, %zero, %list, %four, %h) {cond = @both_below, body = @swaps} : (!i, !i, !l, !i, !h) -> (!i, !i, !l, !i, !h)
  %2 = "tf.TensorListStack"(%c#2, %shape) : (!l, !i) -> !i
  // It is a map.
  %d:5 = "tf.While"(%zero, %zero, %list, %four, %h) {cond = @both_below, body = @reads} : (!i, !i, !l, !i, !h) -> (!i, !i, !l, !i, !h)
  %3 = "tf.TensorListStack"(%d#2, %shape) : (!l, !i) -> !i
  // It may stop before the list is full, so it is no map; but its iterations can overlap.
  %e:5 = "tf.While"(%zero, %zero, %list, %unknown, %h) {cond = @both_below, body = @reads} : (!i, !i, !l, !i, !h) -> (!i, !i, !l, !i, !h)
  %4 = "tf.TensorListStack"(%e#2, %shape) : (!l, !i) -> !i
  return %0, %1, %2, %3, %4 : !i, !i, !i, !i, !i
}
