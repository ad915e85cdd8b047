module attributes {tf.versions = {bad_consumers = [], min_consumer = 0 : i32, producer = 2474 : i32}} {
  func.func @main() -> (tensor<2x3x2xf32>, tensor<?xi32>, tensor<?xi32>, tensor<?xf32>) {
    %cst = "tf.Const"() <{value = dense<[[[-1.000000e+00, -6.250000e-01], [-6.250000e-01, -1.000000e+00], [3.750000e-01, -6.250000e-01]], [[0.000000e+00, 3.750000e-01], [3.750000e-01, 0.000000e+00], [-7.500000e-01, 2.500000e-01]]]> : tensor<2x3x2xf32>}> {device = ""} : () -> tensor<2x3x2xf32>
    %cst_0 = "tf.Const"() <{value = dense<4> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_1 = "tf.Const"() <{value = dense<1> : tensor<3xi32>}> : () -> tensor<3xi32>
    %cst_2 = "tf.Const"() <{value = dense<0> : tensor<3xi32>}> : () -> tensor<3xi32>
    %cst_3 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> {device = ""} : () -> tensor<1xi32>
    %cst_4 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> {device = ""} : () -> tensor<1xi32>
    %cst_5 = "tf.Const"() <{value = dense<> : tensor<0xi32>}> {device = ""} : () -> tensor<0xi32>
    %cst_6 = "tf.Const"() <{value = dense<2> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_7 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_8 = "tf.Const"() <{value = dense<[3, 2]> : tensor<2xi32>}> {device = ""} : () -> tensor<2xi32>
    %cst_9 = "tf.Const"() <{value = dense<0> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_10 = "tf.Const"() <{value = dense<1> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %0 = "tf.Sub"(%cst_0, %cst_0) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %1 = "tf.TensorListReserve"(%cst_7, %cst_6) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
    %2 = "tf.Range"(%cst_9, %cst_0, %cst_10) {device = ""} : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<?xi32>
    %3 = "tf.Shape"(%2) {device = ""} : (tensor<?xi32>) -> tensor<1xi32>
    %4 = "tf.StridedSlice"(%3, %cst_4, %cst_3, %cst_3) <{begin_mask = 0 : i64, ellipsis_mask = 0 : i64, end_mask = 0 : i64, new_axis_mask = 0 : i64, shrink_axis_mask = 1 : i64}> {device = ""} : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<i32>
    %5 = "tf.TensorListReserve"(%cst_7, %4) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<*xi32>>>
    %6 = "tf.TensorListFromTensor"(%2, %cst_5) {device = ""} : (tensor<?xi32>, tensor<0xi32>) -> tensor<!tf_type.variant<tensor<i32>>>
    %7:7 = "tf.While"(%cst_9, %4, %cst_9, %5, %5, %4, %6) <{body = @map_1_while_body_6690, cond = @map_1_while_cond_6680, is_stateless = true, parallel_iterations = 10 : i64, shape_invariant}> {T = [i32, i32, i32, !tf_type.variant, !tf_type.variant, i32, !tf_type.variant], _lower_using_switch_merge = true, _num_original_outputs = 7 : i64, _read_only_resource_inputs = [], device = "", output_shapes = [#tf_type.shape<>, #tf_type.shape<>, #tf_type.shape<>, #tf_type.shape<>, #tf_type.shape<>, #tf_type.shape<>, #tf_type.shape<>]} : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<!tf_type.variant<tensor<*xi32>>>, tensor<!tf_type.variant<tensor<*xi32>>>, tensor<i32>, tensor<!tf_type.variant<tensor<i32>>>) -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<!tf_type.variant<tensor<*xi32>>>, tensor<!tf_type.variant<tensor<*xi32>>>, tensor<i32>, tensor<!tf_type.variant<tensor<i32>>>)
    %8 = "tf.TensorListStack"(%7#3, %cst_5) <{num_elements = -1 : i64}> {device = ""} : (tensor<!tf_type.variant<tensor<*xi32>>>, tensor<0xi32>) -> tensor<?xi32>
    %9 = "tf.Identity"(%8) {device = ""} : (tensor<?xi32>) -> tensor<?xi32>
    %10 = "tf.TensorListStack"(%7#4, %cst_5) <{num_elements = -1 : i64}> {device = ""} : (tensor<!tf_type.variant<tensor<*xi32>>>, tensor<0xi32>) -> tensor<?xi32>
    %11 = "tf.Identity"(%10) {device = ""} : (tensor<?xi32>) -> tensor<?xi32>
    %12 = "tf.Pack"(%0, %cst_10, %cst_10) <{axis = 0 : i64}> {device = ""} : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<3xi32>
    %13 = "tf.TensorListFromTensor"(%cst, %cst_8) {device = ""} : (tensor<2x3x2xf32>, tensor<2xi32>) -> tensor<!tf_type.variant<tensor<3x2xf32>>>
    %14:5 = "tf.While"(%cst_9, %cst_6, %cst_9, %1, %13) <{body = @map_while_body_5610, cond = @map_while_cond_5600, is_stateless = true, parallel_iterations = 10 : i64, shape_invariant}> {T = [i32, i32, i32, !tf_type.variant, !tf_type.variant], _lower_using_switch_merge = true, _num_original_outputs = 5 : i64, _read_only_resource_inputs = [], device = "", output_shapes = [#tf_type.shape<>, #tf_type.shape<>, #tf_type.shape<>, #tf_type.shape<>, #tf_type.shape<>]} : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<!tf_type.variant<tensor<*xf32>>>, tensor<!tf_type.variant<tensor<3x2xf32>>>) -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<!tf_type.variant<tensor<*xf32>>>, tensor<!tf_type.variant<tensor<3x2xf32>>>)
    %15 = "tf.TensorListStack"(%14#3, %cst_8) <{num_elements = 2 : i64}> {device = ""} : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<2xi32>) -> tensor<2x3x2xf32>
    %16 = "tf.Identity"(%15) {device = ""} : (tensor<2x3x2xf32>) -> tensor<2x3x2xf32>
    %17 = "tf.StridedSlice"(%cst, %cst_2, %12, %cst_1) <{begin_mask = 1 : i64, ellipsis_mask = 0 : i64, end_mask = 0 : i64, new_axis_mask = 0 : i64, shrink_axis_mask = 6 : i64}> {device = ""} : (tensor<2x3x2xf32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<?xf32>
    %18 = "tf.Shape"(%17) {device = ""} : (tensor<?xf32>) -> tensor<1xi32>
    %19 = "tf.StridedSlice"(%18, %cst_4, %cst_3, %cst_3) <{begin_mask = 0 : i64, ellipsis_mask = 0 : i64, end_mask = 0 : i64, new_axis_mask = 0 : i64, shrink_axis_mask = 1 : i64}> {device = ""} : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<i32>
    %20 = "tf.TensorListReserve"(%cst_7, %19) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
    %21 = "tf.TensorListFromTensor"(%17, %cst_5) {device = ""} : (tensor<?xf32>, tensor<0xi32>) -> tensor<!tf_type.variant<tensor<f32>>>
    %22:6 = "tf.While"(%cst_9, %19, %cst_9, %20, %19, %21) <{body = @map_2_while_body_7440, cond = @map_2_while_cond_7430, is_stateless = true, parallel_iterations = 10 : i64, shape_invariant}> {T = [i32, i32, i32, !tf_type.variant, i32, !tf_type.variant], _lower_using_switch_merge = true, _num_original_outputs = 6 : i64, _read_only_resource_inputs = [], device = "", output_shapes = [#tf_type.shape<>, #tf_type.shape<>, #tf_type.shape<>, #tf_type.shape<>, #tf_type.shape<>, #tf_type.shape<>]} : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<!tf_type.variant<tensor<*xf32>>>, tensor<i32>, tensor<!tf_type.variant<tensor<f32>>>) -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<!tf_type.variant<tensor<*xf32>>>, tensor<i32>, tensor<!tf_type.variant<tensor<f32>>>)
    %23 = "tf.TensorListStack"(%22#3, %cst_5) <{num_elements = -1 : i64}> {device = ""} : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<0xi32>) -> tensor<?xf32>
    %24 = "tf.Identity"(%23) {device = ""} : (tensor<?xf32>) -> tensor<?xf32>
    return %16, %9, %11, %24 : tensor<2x3x2xf32>, tensor<?xi32>, tensor<?xi32>, tensor<?xf32>
  }
  func.func private @map_1_while_body_6690(%arg0: tensor<i32> {tf._user_specified_name = "map_1/while/loop_counter"}, %arg1: tensor<i32> {tf._user_specified_name = "map_1/strided_slice"}, %arg2: tensor<i32>, %arg3: tensor<!tf_type.variant<tensor<*xi32>>>, %arg4: tensor<!tf_type.variant<tensor<*xi32>>>, %arg5: tensor<i32> {tf._user_specified_name = "map_1/strided_slice"}, %arg6: tensor<!tf_type.variant<tensor<i32>>> {tf._user_specified_name = "map_1/TensorArrayUnstack/TensorListFromTensor"}) -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<!tf_type.variant<tensor<*xi32>>>, tensor<!tf_type.variant<tensor<*xi32>>>, tensor<i32>, tensor<!tf_type.variant<tensor<i32>>>) attributes {tf._construction_context = "kEagerRuntime"} {
    %cst = "tf.Const"() <{value = dense<> : tensor<0xi32>}> {device = ""} : () -> tensor<0xi32>
    %cst_0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %0 = "tf.Identity"(%arg1) {device = ""} : (tensor<i32>) -> tensor<i32>
    %1 = "tf.AddV2"(%arg0, %cst_0) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %2 = "tf.Identity"(%1) {device = ""} : (tensor<i32>) -> tensor<i32>
    %3 = "tf.AddV2"(%arg2, %cst_0) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %4 = "tf.Identity"(%3) {device = ""} : (tensor<i32>) -> tensor<i32>
    %5 = "tf.TensorListGetItem"(%arg6, %arg2, %cst) {device = ""} : (tensor<!tf_type.variant<tensor<i32>>>, tensor<i32>, tensor<0xi32>) -> tensor<i32>
    %6 = "tf.Mul"(%5, %5) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %7 = "tf.TensorListSetItem"(%arg3, %arg2, %6) <{resize_if_index_out_of_bounds = false}> {device = ""} : (tensor<!tf_type.variant<tensor<*xi32>>>, tensor<i32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<*xi32>>>
    %8 = "tf.Identity"(%7) {device = ""} : (tensor<!tf_type.variant<tensor<*xi32>>>) -> tensor<!tf_type.variant<tensor<*xi32>>>
    %9 = "tf.Sub"(%5, %cst_0) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %10 = "tf.TensorListSetItem"(%arg4, %arg2, %9) <{resize_if_index_out_of_bounds = false}> {device = ""} : (tensor<!tf_type.variant<tensor<*xi32>>>, tensor<i32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<*xi32>>>
    %11 = "tf.Identity"(%10) {device = ""} : (tensor<!tf_type.variant<tensor<*xi32>>>) -> tensor<!tf_type.variant<tensor<*xi32>>>
    return %2, %0, %4, %8, %11, %arg5, %arg6 : tensor<i32>, tensor<i32>, tensor<i32>, tensor<!tf_type.variant<tensor<*xi32>>>, tensor<!tf_type.variant<tensor<*xi32>>>, tensor<i32>, tensor<!tf_type.variant<tensor<i32>>>
  }
  func.func private @map_1_while_cond_6680(%arg0: tensor<i32> {tf._user_specified_name = "map_1/while/loop_counter"}, %arg1: tensor<i32> {tf._user_specified_name = "map_1/strided_slice"}, %arg2: tensor<i32>, %arg3: tensor<!tf_type.variant<tensor<*xi32>>>, %arg4: tensor<!tf_type.variant<tensor<*xi32>>>, %arg5: tensor<i32> {tf._user_specified_name = "map_1/strided_slice"}, %arg6: tensor<!tf_type.variant<tensor<i32>>>) -> tensor<i1> attributes {tf._construction_context = "kEagerRuntime"} {
    %0 = "tf.Less"(%arg0, %arg1) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %1 = "tf.Less"(%arg2, %arg5) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %2 = "tf.LogicalAnd"(%0, %1) {device = ""} : (tensor<i1>, tensor<i1>) -> tensor<i1>
    %3 = "tf.Identity"(%2) {device = ""} : (tensor<i1>) -> tensor<i1>
    return %3 : tensor<i1>
  }
  func.func private @map_while_body_5610(%arg0: tensor<i32> {tf._user_specified_name = "map/while/loop_counter"}, %arg1: tensor<i32> {tf._user_specified_name = "map/while/maximum_iterations"}, %arg2: tensor<i32>, %arg3: tensor<!tf_type.variant<tensor<*xf32>>>, %arg4: tensor<!tf_type.variant<tensor<3x2xf32>>> {tf._user_specified_name = "map/TensorArrayUnstack/TensorListFromTensor"}) -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<!tf_type.variant<tensor<*xf32>>>, tensor<!tf_type.variant<tensor<3x2xf32>>>) attributes {tf._construction_context = "kEagerRuntime"} {
    %cst = "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}> {device = ""} : () -> tensor<f32>
    %cst_0 = "tf.Const"() <{value = dense<[3, 2]> : tensor<2xi32>}> {device = ""} : () -> tensor<2xi32>
    %cst_1 = "tf.Const"() <{value = dense<1> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_2 = "tf.Const"() <{value = dense<0> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_3 = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> {device = ""} : () -> tensor<1xi32>
    %cst_4 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_5 = "tf.Const"() <{value = dense<3> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %0 = "tf.TensorListReserve"(%cst_4, %cst_5) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
    %1 = "tf.AddV2"(%arg0, %cst_1) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %2 = "tf.Identity"(%1) {device = ""} : (tensor<i32>) -> tensor<i32>
    %3 = "tf.Identity"(%arg1) {device = ""} : (tensor<i32>) -> tensor<i32>
    %4 = "tf.AddV2"(%arg2, %cst_1) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %5 = "tf.Identity"(%4) {device = ""} : (tensor<i32>) -> tensor<i32>
    %6 = "tf.TensorListGetItem"(%arg4, %arg2, %cst_0) {device = ""} : (tensor<!tf_type.variant<tensor<3x2xf32>>>, tensor<i32>, tensor<2xi32>) -> tensor<3x2xf32>
    %7 = "tf.TensorListFromTensor"(%6, %cst_3) {device = ""} : (tensor<3x2xf32>, tensor<1xi32>) -> tensor<!tf_type.variant<tensor<2xf32>>>
    %8:5 = "tf.While"(%cst_2, %cst_5, %cst_2, %0, %7) <{body = @map_while_map_while_body_5920, cond = @map_while_map_while_cond_5910, is_stateless = true, parallel_iterations = 10 : i64, shape_invariant}> {T = [i32, i32, i32, !tf_type.variant, !tf_type.variant], _lower_using_switch_merge = true, _num_original_outputs = 5 : i64, _read_only_resource_inputs = [], device = "", output_shapes = [#tf_type.shape<>, #tf_type.shape<>, #tf_type.shape<>, #tf_type.shape<>, #tf_type.shape<>]} : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<!tf_type.variant<tensor<*xf32>>>, tensor<!tf_type.variant<tensor<2xf32>>>) -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<!tf_type.variant<tensor<*xf32>>>, tensor<!tf_type.variant<tensor<2xf32>>>)
    %9 = "tf.TensorListStack"(%8#3, %cst_3) <{num_elements = 3 : i64}> {device = ""} : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<1xi32>) -> tensor<3x2xf32>
    %10 = "tf.Mul"(%9, %cst) {device = ""} : (tensor<3x2xf32>, tensor<f32>) -> tensor<3x2xf32>
    %11 = "tf.TensorListSetItem"(%arg3, %arg2, %10) <{resize_if_index_out_of_bounds = false}> {device = ""} : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<i32>, tensor<3x2xf32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
    %12 = "tf.Identity"(%11) {device = ""} : (tensor<!tf_type.variant<tensor<*xf32>>>) -> tensor<!tf_type.variant<tensor<*xf32>>>
    return %2, %3, %5, %12, %arg4 : tensor<i32>, tensor<i32>, tensor<i32>, tensor<!tf_type.variant<tensor<*xf32>>>, tensor<!tf_type.variant<tensor<3x2xf32>>>
  }
  func.func private @map_while_cond_5600(%arg0: tensor<i32> {tf._user_specified_name = "map/while/loop_counter"}, %arg1: tensor<i32> {tf._user_specified_name = "map/while/maximum_iterations"}, %arg2: tensor<i32>, %arg3: tensor<!tf_type.variant<tensor<*xf32>>>, %arg4: tensor<!tf_type.variant<tensor<3x2xf32>>>) -> tensor<i1> attributes {tf._construction_context = "kEagerRuntime"} {
    %cst = "tf.Const"() <{value = dense<2> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %0 = "tf.Less"(%arg0, %arg1) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %1 = "tf.Less"(%arg2, %cst) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %2 = "tf.LogicalAnd"(%0, %1) {device = ""} : (tensor<i1>, tensor<i1>) -> tensor<i1>
    %3 = "tf.Identity"(%2) {device = ""} : (tensor<i1>) -> tensor<i1>
    return %3 : tensor<i1>
  }
  func.func private @map_2_while_body_7440(%arg0: tensor<i32> {tf._user_specified_name = "map_2/while/loop_counter"}, %arg1: tensor<i32> {tf._user_specified_name = "map_2/strided_slice"}, %arg2: tensor<i32>, %arg3: tensor<!tf_type.variant<tensor<*xf32>>>, %arg4: tensor<i32> {tf._user_specified_name = "map_2/strided_slice"}, %arg5: tensor<!tf_type.variant<tensor<f32>>> {tf._user_specified_name = "map_2/TensorArrayUnstack/TensorListFromTensor"}) -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<!tf_type.variant<tensor<*xf32>>>, tensor<i32>, tensor<!tf_type.variant<tensor<f32>>>) attributes {tf._construction_context = "kEagerRuntime"} {
    %cst = "tf.Const"() <{value = dense<> : tensor<0xi32>}> {device = ""} : () -> tensor<0xi32>
    %cst_0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %0 = "tf.Identity"(%arg1) {device = ""} : (tensor<i32>) -> tensor<i32>
    %1 = "tf.AddV2"(%arg0, %cst_0) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %2 = "tf.Identity"(%1) {device = ""} : (tensor<i32>) -> tensor<i32>
    %3 = "tf.AddV2"(%arg2, %cst_0) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %4 = "tf.Identity"(%3) {device = ""} : (tensor<i32>) -> tensor<i32>
    %5 = "tf.TensorListGetItem"(%arg5, %arg2, %cst) {device = ""} : (tensor<!tf_type.variant<tensor<f32>>>, tensor<i32>, tensor<0xi32>) -> tensor<f32>
    %6 = "tf.Square"(%5) {device = ""} : (tensor<f32>) -> tensor<f32>
    %7 = "tf.TensorListSetItem"(%arg3, %arg2, %6) <{resize_if_index_out_of_bounds = false}> {device = ""} : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<i32>, tensor<f32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
    %8 = "tf.Identity"(%7) {device = ""} : (tensor<!tf_type.variant<tensor<*xf32>>>) -> tensor<!tf_type.variant<tensor<*xf32>>>
    return %2, %0, %4, %8, %arg4, %arg5 : tensor<i32>, tensor<i32>, tensor<i32>, tensor<!tf_type.variant<tensor<*xf32>>>, tensor<i32>, tensor<!tf_type.variant<tensor<f32>>>
  }
  func.func private @map_2_while_cond_7430(%arg0: tensor<i32> {tf._user_specified_name = "map_2/while/loop_counter"}, %arg1: tensor<i32> {tf._user_specified_name = "map_2/strided_slice"}, %arg2: tensor<i32>, %arg3: tensor<!tf_type.variant<tensor<*xf32>>>, %arg4: tensor<i32> {tf._user_specified_name = "map_2/strided_slice"}, %arg5: tensor<!tf_type.variant<tensor<f32>>>) -> tensor<i1> attributes {tf._construction_context = "kEagerRuntime"} {
    %0 = "tf.Less"(%arg0, %arg1) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %1 = "tf.Less"(%arg2, %arg4) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %2 = "tf.LogicalAnd"(%0, %1) {device = ""} : (tensor<i1>, tensor<i1>) -> tensor<i1>
    %3 = "tf.Identity"(%2) {device = ""} : (tensor<i1>) -> tensor<i1>
    return %3 : tensor<i1>
  }
  func.func private @map_while_map_while_body_5920(%arg0: tensor<i32> {tf._user_specified_name = "map/while/map/while/loop_counter_1"}, %arg1: tensor<i32> {tf._user_specified_name = "map/while/map/while/maximum_iterations_1"}, %arg2: tensor<i32>, %arg3: tensor<!tf_type.variant<tensor<*xf32>>>, %arg4: tensor<!tf_type.variant<tensor<2xf32>>> {tf._user_specified_name = "map/while/map/TensorArrayUnstack/TensorListFromTensor"}) -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<!tf_type.variant<tensor<*xf32>>>, tensor<!tf_type.variant<tensor<2xf32>>>) attributes {tf._construction_context = "kEagerRuntime"} {
    %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_0 = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> {device = ""} : () -> tensor<1xi32>
    %cst_1 = "tf.Const"() <{value = dense<1> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %0 = "tf.AddV2"(%arg0, %cst_1) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %1 = "tf.Identity"(%0) {device = ""} : (tensor<i32>) -> tensor<i32>
    %2 = "tf.Identity"(%arg1) {device = ""} : (tensor<i32>) -> tensor<i32>
    %3 = "tf.AddV2"(%arg2, %cst_1) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %4 = "tf.Identity"(%3) {device = ""} : (tensor<i32>) -> tensor<i32>
    %5 = "tf.TensorListGetItem"(%arg4, %arg2, %cst_0) {device = ""} : (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<i32>, tensor<1xi32>) -> tensor<2xf32>
    %6 = "tf.Cumsum"(%5, %cst) <{exclusive = false, reverse = false}> {device = ""} : (tensor<2xf32>, tensor<i32>) -> tensor<2xf32>
    %7 = "tf.TensorListSetItem"(%arg3, %arg2, %6) <{resize_if_index_out_of_bounds = false}> {device = ""} : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<i32>, tensor<2xf32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
    %8 = "tf.Identity"(%7) {device = ""} : (tensor<!tf_type.variant<tensor<*xf32>>>) -> tensor<!tf_type.variant<tensor<*xf32>>>
    return %1, %2, %4, %8, %arg4 : tensor<i32>, tensor<i32>, tensor<i32>, tensor<!tf_type.variant<tensor<*xf32>>>, tensor<!tf_type.variant<tensor<2xf32>>>
  }
  func.func private @map_while_map_while_cond_5910(%arg0: tensor<i32> {tf._user_specified_name = "map/while/map/while/loop_counter_1"}, %arg1: tensor<i32> {tf._user_specified_name = "map/while/map/while/maximum_iterations_1"}, %arg2: tensor<i32>, %arg3: tensor<!tf_type.variant<tensor<*xf32>>>, %arg4: tensor<!tf_type.variant<tensor<2xf32>>>) -> tensor<i1> attributes {tf._construction_context = "kEagerRuntime"} {
    %cst = "tf.Const"() <{value = dense<3> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %0 = "tf.Less"(%arg0, %arg1) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %1 = "tf.Less"(%arg2, %cst) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %2 = "tf.LogicalAnd"(%0, %1) {device = ""} : (tensor<i1>, tensor<i1>) -> tensor<i1>
    %3 = "tf.Identity"(%2) {device = ""} : (tensor<i1>) -> tensor<i1>
    return %3 : tensor<i1>
  }
}
