module attributes {tf.versions = {bad_consumers = [], min_consumer = 0 : i32, producer = 2474 : i32}} {
  func.func @main() -> (tensor<2x2xf32>, tensor<2x2xf32>, tensor<1x2xf32>, tensor<i1>) {
    %cst = "tf.Const"() <{value = dense<[[1.000000e+00, -7.500000e-01], [-7.500000e-01, 8.750000e-01]]> : tensor<2x2xf32>}> {device = ""} : () -> tensor<2x2xf32>
    %cst_0 = "tf.Const"() <{value = dense<3> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_1 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_2 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<2x2xf32>}> {device = ""} : () -> tensor<2x2xf32>
    %cst_3 = "tf.Const"() <{value = dense<0> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_4 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> {device = ""} : () -> tensor<1xi32>
    %0 = "tf.VarHandleOp"() <{container = "", shared_name = "total"}> {allowed_devices = [], debug_name = "", device = ""} : () -> tensor<!tf_type.resource<tensor<2x2xf32>>>
    "tf.AssignVariableOp"(%0, %cst) <{validate_shape = false}> {device = ""} : (tensor<!tf_type.resource<tensor<2x2xf32>>>, tensor<2x2xf32>) -> ()
    %1 = "tf.ReadVariableOp"(%0) {device = ""} : (tensor<!tf_type.resource<tensor<2x2xf32>>>) -> tensor<2x2xf32>
    %2:5 = "tf.While"(%cst_3, %cst_1, %cst_3, %cst_0, %0) <{body = @while_body_8390, cond = @while_cond_8380, is_stateless = false, parallel_iterations = 10 : i64, shape_invariant}> {_lower_using_switch_merge = true, _num_original_outputs = 5 : i64, _read_only_resource_inputs = [], device = ""} : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<!tf_type.resource<tensor<2x2xf32>>>) -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<!tf_type.resource<tensor<2x2xf32>>>)
    "tf.AssignSubVariableOp"(%0, %cst_2) {device = ""} : (tensor<!tf_type.resource<tensor<2x2xf32>>>, tensor<2x2xf32>) -> ()
    %3 = "tf.ReadVariableOp"(%0) {device = ""} : (tensor<!tf_type.resource<tensor<2x2xf32>>>) -> tensor<2x2xf32>
    %4 = "tf.ResourceGather"(%0, %cst_4) <{batch_dims = 0 : i64, validate_indices = true}> {device = ""} : (tensor<!tf_type.resource<tensor<2x2xf32>>>, tensor<1xi32>) -> tensor<1x2xf32>
    %5 = "tf.VarIsInitializedOp"(%0) {device = ""} : (tensor<!tf_type.resource<tensor<2x2xf32>>>) -> tensor<i1>
    %6 = "tf.Identity"(%1) {device = ""} : (tensor<2x2xf32>) -> tensor<2x2xf32>
    %7 = "tf.Identity"(%3) {device = ""} : (tensor<2x2xf32>) -> tensor<2x2xf32>
    %8 = "tf.Identity"(%4) {device = ""} : (tensor<1x2xf32>) -> tensor<1x2xf32>
    %9 = "tf.Identity"(%5) {device = ""} : (tensor<i1>) -> tensor<i1>
    return %6, %7, %8, %9 : tensor<2x2xf32>, tensor<2x2xf32>, tensor<1x2xf32>, tensor<i1>
  }
  func.func private @while_body_8390(%arg0: tensor<i32> {tf._user_specified_name = "while/loop_counter"}, %arg1: tensor<i32> {tf._user_specified_name = "while/maximum_iterations"}, %arg2: tensor<i32>, %arg3: tensor<i32> {tf._user_specified_name = "steps"}, %arg4: tensor<!tf_type.resource<tensor<2x2xf32>>> {tf._user_specified_name = "VarHandleOp"}) -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<!tf_type.resource<tensor<2x2xf32>>>) attributes {tf._construction_context = "kEagerRuntime", tf.signature.is_stateful} {
    %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_0 = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}> {device = ""} : () -> tensor<f32>
    %0 = "tf.AddV2"(%arg2, %cst) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %1 = "tf.ReadVariableOp"(%arg4) {device = ""} : (tensor<!tf_type.resource<tensor<2x2xf32>>>) -> tensor<2x2xf32>
    %2 = "tf.Mul"(%1, %cst_0) {device = ""} : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
    "tf.AssignAddVariableOp"(%arg4, %2) {device = ""} : (tensor<!tf_type.resource<tensor<2x2xf32>>>, tensor<2x2xf32>) -> ()
    %3 = "tf.Identity"(%0) {device = ""} : (tensor<i32>) -> tensor<i32>
    %4 = "tf.AddV2"(%arg0, %cst) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %5 = "tf.Identity"(%4) {device = ""} : (tensor<i32>) -> tensor<i32>
    %6 = "tf.Identity"(%arg1) {device = ""} : (tensor<i32>) -> tensor<i32>
    return %5, %6, %3, %arg3, %arg4 : tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<!tf_type.resource<tensor<2x2xf32>>>
  }
  func.func private @while_cond_8380(%arg0: tensor<i32> {tf._user_specified_name = "while/loop_counter"}, %arg1: tensor<i32> {tf._user_specified_name = "while/maximum_iterations"}, %arg2: tensor<i32>, %arg3: tensor<i32> {tf._user_specified_name = "steps"}, %arg4: tensor<!tf_type.resource<tensor<2x2xf32>>>) -> tensor<i1> attributes {tf._construction_context = "kEagerRuntime"} {
    %0 = "tf.Less"(%arg2, %arg3) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %1 = "tf.Identity"(%0) {device = ""} : (tensor<i1>) -> tensor<i1>
    return %1 : tensor<i1>
  }
}
