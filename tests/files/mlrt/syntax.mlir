// RUN: weft-opt %s | weft-opt --mlir-print-op-generic | weft-opt

!t = !tf_mlrt.tensor
!f = !mlrt.future
!p = !mlrt.promise

func.func private @types(
  tensor<!tf_type.resource_handle<tensor<2xf32>>>, tensor<*x!tf_type.variant>, tensor<?x!tf_type.qint8>
) attributes {tf.shapes = [#tf_type.shape<>, #tf_type.shape<*>, #tf_type.shape<0x?x3x0>]}

func.func @graph(%x: tensor<2x2xf32>) {
  %one = "tf.Const"() {value = dense<1> : tensor<i32>, device = ""} : () -> tensor<i32>
  %handle = "tf.VarHandleOp"() : () -> tensor<!tf_type.resource>
  %array:2 = "tf.TensorArrayV3"(%one) {dtype = f32} : (tensor<i32>) -> (tensor<2x!tf_type.resource>, tensor<f32>)
  %y = "tf.MatMul"(%x, %x) <{of_a_later_version}> {transpose_b = true, T = f32} : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  "tf.Unheard"(%y) {level = 3} : (tensor<2x2xf32>) -> ()
  return
}

func.func private @task(!t, !p)
func.func private @branch(!t) -> !t
func.func private @step(!t) -> (!t, i1)
func.func private @item(!f, !p, !t, !t)
func.func private @iteration(!p, !f, !p, !t)

func.func @tasks(%x: !t, %device: !tf_mlrt.device, %out: !p) {
  %p:2, %f:2 = "tf_mlrt.allocate_futures"() {num_futures = 2 : i32, resultSegmentSizes = array<i32: 2, 2>} : () -> (!p, !p, !f, !f)
  %cp, %cf = "mlrt.allocate_control_futures"() {num = 1 : i32, resultSegmentSizes = array<i32: 1, 1>} : () -> (!p, !f)
  %h = mlrt.async(%x, %p#0) {callee = @task} : (!t, !p) -> !mlrt.async_handle
  mlrt.await_all_handle %h : !mlrt.async_handle
  mlrt.promise_control %cp
  mlrt.await_all_control %cf, %f#0 : !f, !f
  %flag = tf_mlrt.predicate %x
  %index = tf_mlrt.tensor_to_int32 %x
  %a = mlrt.cond %flag @branch @branch(%x) : (!t) -> (!t)
  %b = mlrt.case %index [@branch, @branch](%a) : (!t) -> (!t)
  %c:2 = mlrt.while %flag @step(%b) : (!t) -> (!t, i1)
  %d = tf_mlrt.map_fn(%x, %c#0, ) {body_fn = @item, num_tensor_list_or_flow_in = 1 : i32} : (!t, !t) -> !t
  %e:3 = tf_mlrt.async_while @iteration(%x, %d, %x) {invariant_size = 1 : i32} : (!t, !t, !t) -> (!f, !f, !f)
  tf_mlrt.promise_future %p#1, %e#1
  %g = tf_mlrt.async_executeop.device(%device) (%x) {node_def = "op: 'Neg'", op_key = 0 : i32} : (!t) -> !f
  %i = tf_mlrt.batch_function(%x) {device = "", f = @branch, node_def = ""} : (!t) -> !f
  %j:2 = tf_mlrt.await_all %g, %i : !t, !t
  tf_mlrt.set_resource %j#0 {index = 4}
  %k = tf_mlrt.get_resource {indices = [4]} : !t
  tf_mlrt.promise_return %out, %k
}
