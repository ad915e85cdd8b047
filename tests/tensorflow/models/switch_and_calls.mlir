module attributes {tf.versions = {bad_consumers = [], min_consumer = 0 : i32, producer = 2474 : i32}} {
  func.func @main() -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
    %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_0 = "tf.Const"() <{value = dense<[6.250000e-01, 0.000000e+00, 1.000000e+00]> : tensor<3xf32>}> {device = ""} : () -> tensor<3xf32>
    %cst_1 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_2 = "tf.Const"() <{value = dense<5> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_3 = "tf.Const"() <{value = dense<-3> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %0 = "tf.AddV2"(%cst, %cst_1) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %1 = "tf.AddV2"(%cst, %cst_2) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %2 = "tf.AddV2"(%cst, %cst_3) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %3 = "tf.Case"(%0, %cst_0) <{branches = [@switch_case_indexed_case_branch0_4440, @switch_case_indexed_case_branch1_4450, @switch_case_indexed_case_branch2_4460], is_stateless = true}> {Tin = [f32], Tout = [f32], _lower_using_switch_merge = true, _read_only_resource_inputs = [], device = ""} : (tensor<i32>, tensor<3xf32>) -> tensor<3xf32>
    %4 = "tf.Identity"(%3) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    %5 = "tf.Identity"(%4) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    %6 = "tf.Case"(%cst, %cst_0) <{branches = [@switch_case_1_indexed_case_branch0_4730, @switch_case_1_indexed_case_branch1_4740, @switch_case_1_indexed_case_branch2_4750], is_stateless = true}> {Tin = [f32], Tout = [f32], _lower_using_switch_merge = true, _read_only_resource_inputs = [], device = ""} : (tensor<i32>, tensor<3xf32>) -> tensor<3xf32>
    %7 = "tf.Identity"(%6) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    %8 = "tf.Identity"(%7) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    %9 = "tf.Case"(%1, %cst_0) <{branches = [@switch_case_2_indexed_case_branch0_4950, @switch_case_2_indexed_case_branch1_4960, @switch_case_2_indexed_case_branch2_4970], is_stateless = true}> {Tin = [f32], Tout = [f32], _lower_using_switch_merge = true, _read_only_resource_inputs = [], device = ""} : (tensor<i32>, tensor<3xf32>) -> tensor<3xf32>
    %10 = "tf.Identity"(%9) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    %11 = "tf.Identity"(%10) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    %12 = "tf.Case"(%2, %cst_0) <{branches = [@switch_case_3_indexed_case_branch0_5170, @switch_case_3_indexed_case_branch1_5180, @switch_case_3_indexed_case_branch2_5190], is_stateless = true}> {Tin = [f32], Tout = [f32], _lower_using_switch_merge = true, _read_only_resource_inputs = [], device = ""} : (tensor<i32>, tensor<3xf32>) -> tensor<3xf32>
    %13 = "tf.Identity"(%12) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    %14 = "tf.Identity"(%13) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    return %5, %8, %11, %14 : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
  }
  func.func private @switch_case_indexed_case_branch0_4440(%arg0: tensor<3xf32> {tf._user_specified_name = "x"}) -> tensor<3xf32> attributes {tf._construction_context = "kEagerRuntime"} {
    %0 = "tf.PartitionedCall"(%arg0) <{config = "", config_proto = "\0A\07\0A\03CPU\10\01\0A\07\0A\03GPU\10\002\02J\008\01\82\01\00\92\01\02J\00", executor_type = "", f = @__inference_damp_4540}> {_collective_manager_ids = [], _read_only_resource_inputs = [], device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    %1 = "tf.Identity"(%0) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    return %1 : tensor<3xf32>
  }
  func.func private @switch_case_indexed_case_branch1_4450(%arg0: tensor<3xf32> {tf._user_specified_name = "x"}) -> tensor<3xf32> attributes {tf._construction_context = "kEagerRuntime"} {
    %0 = "tf.Mul"(%arg0, %arg0) {device = ""} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
    %1 = "tf.Identity"(%0) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    return %1 : tensor<3xf32>
  }
  func.func private @switch_case_indexed_case_branch2_4460(%arg0: tensor<3xf32> {tf._user_specified_name = "x"}) -> tensor<3xf32> attributes {tf._construction_context = "kEagerRuntime"} {
    %cst = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> {device = ""} : () -> tensor<f32>
    %0 = "tf.Neg"(%arg0) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    %1 = "tf.PartitionedCall"(%0) <{config = "", config_proto = "\0A\07\0A\03CPU\10\01\0A\07\0A\03GPU\10\002\02J\008\01\82\01\00\92\01\02J\00", executor_type = "", f = @__inference_damp_4540}> {_collective_manager_ids = [], _read_only_resource_inputs = [], device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    %2 = "tf.AddV2"(%1, %cst) {device = ""} : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
    %3 = "tf.Identity"(%2) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    return %3 : tensor<3xf32>
  }
  func.func private @switch_case_1_indexed_case_branch0_4730(%arg0: tensor<3xf32> {tf._user_specified_name = "x"}) -> tensor<3xf32> attributes {tf._construction_context = "kEagerRuntime"} {
    %0 = "tf.PartitionedCall"(%arg0) <{config = "", config_proto = "\0A\07\0A\03CPU\10\01\0A\07\0A\03GPU\10\002\02J\008\01\82\01\00\92\01\02J\00", executor_type = "", f = @__inference_damp_4540}> {_collective_manager_ids = [], _read_only_resource_inputs = [], device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    %1 = "tf.Identity"(%0) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    return %1 : tensor<3xf32>
  }
  func.func private @switch_case_1_indexed_case_branch1_4740(%arg0: tensor<3xf32> {tf._user_specified_name = "x"}) -> tensor<3xf32> attributes {tf._construction_context = "kEagerRuntime"} {
    %0 = "tf.Mul"(%arg0, %arg0) {device = ""} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
    %1 = "tf.Identity"(%0) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    return %1 : tensor<3xf32>
  }
  func.func private @switch_case_1_indexed_case_branch2_4750(%arg0: tensor<3xf32> {tf._user_specified_name = "x"}) -> tensor<3xf32> attributes {tf._construction_context = "kEagerRuntime"} {
    %cst = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> {device = ""} : () -> tensor<f32>
    %0 = "tf.Neg"(%arg0) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    %1 = "tf.PartitionedCall"(%0) <{config = "", config_proto = "\0A\07\0A\03CPU\10\01\0A\07\0A\03GPU\10\002\02J\008\01\82\01\00\92\01\02J\00", executor_type = "", f = @__inference_damp_4540}> {_collective_manager_ids = [], _read_only_resource_inputs = [], device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    %2 = "tf.AddV2"(%1, %cst) {device = ""} : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
    %3 = "tf.Identity"(%2) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    return %3 : tensor<3xf32>
  }
  func.func private @switch_case_2_indexed_case_branch0_4950(%arg0: tensor<3xf32> {tf._user_specified_name = "x"}) -> tensor<3xf32> attributes {tf._construction_context = "kEagerRuntime"} {
    %0 = "tf.PartitionedCall"(%arg0) <{config = "", config_proto = "\0A\07\0A\03CPU\10\01\0A\07\0A\03GPU\10\002\02J\008\01\82\01\00\92\01\02J\00", executor_type = "", f = @__inference_damp_4540}> {_collective_manager_ids = [], _read_only_resource_inputs = [], device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    %1 = "tf.Identity"(%0) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    return %1 : tensor<3xf32>
  }
  func.func private @switch_case_2_indexed_case_branch1_4960(%arg0: tensor<3xf32> {tf._user_specified_name = "x"}) -> tensor<3xf32> attributes {tf._construction_context = "kEagerRuntime"} {
    %0 = "tf.Mul"(%arg0, %arg0) {device = ""} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
    %1 = "tf.Identity"(%0) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    return %1 : tensor<3xf32>
  }
  func.func private @switch_case_2_indexed_case_branch2_4970(%arg0: tensor<3xf32> {tf._user_specified_name = "x"}) -> tensor<3xf32> attributes {tf._construction_context = "kEagerRuntime"} {
    %cst = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> {device = ""} : () -> tensor<f32>
    %0 = "tf.Neg"(%arg0) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    %1 = "tf.PartitionedCall"(%0) <{config = "", config_proto = "\0A\07\0A\03CPU\10\01\0A\07\0A\03GPU\10\002\02J\008\01\82\01\00\92\01\02J\00", executor_type = "", f = @__inference_damp_4540}> {_collective_manager_ids = [], _read_only_resource_inputs = [], device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    %2 = "tf.AddV2"(%1, %cst) {device = ""} : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
    %3 = "tf.Identity"(%2) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    return %3 : tensor<3xf32>
  }
  func.func private @switch_case_3_indexed_case_branch0_5170(%arg0: tensor<3xf32> {tf._user_specified_name = "x"}) -> tensor<3xf32> attributes {tf._construction_context = "kEagerRuntime"} {
    %0 = "tf.PartitionedCall"(%arg0) <{config = "", config_proto = "\0A\07\0A\03CPU\10\01\0A\07\0A\03GPU\10\002\02J\008\01\82\01\00\92\01\02J\00", executor_type = "", f = @__inference_damp_4540}> {_collective_manager_ids = [], _read_only_resource_inputs = [], device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    %1 = "tf.Identity"(%0) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    return %1 : tensor<3xf32>
  }
  func.func private @switch_case_3_indexed_case_branch1_5180(%arg0: tensor<3xf32> {tf._user_specified_name = "x"}) -> tensor<3xf32> attributes {tf._construction_context = "kEagerRuntime"} {
    %0 = "tf.Mul"(%arg0, %arg0) {device = ""} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
    %1 = "tf.Identity"(%0) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    return %1 : tensor<3xf32>
  }
  func.func private @switch_case_3_indexed_case_branch2_5190(%arg0: tensor<3xf32> {tf._user_specified_name = "x"}) -> tensor<3xf32> attributes {tf._construction_context = "kEagerRuntime"} {
    %cst = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> {device = ""} : () -> tensor<f32>
    %0 = "tf.Neg"(%arg0) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    %1 = "tf.PartitionedCall"(%0) <{config = "", config_proto = "\0A\07\0A\03CPU\10\01\0A\07\0A\03GPU\10\002\02J\008\01\82\01\00\92\01\02J\00", executor_type = "", f = @__inference_damp_4540}> {_collective_manager_ids = [], _read_only_resource_inputs = [], device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    %2 = "tf.AddV2"(%1, %cst) {device = ""} : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
    %3 = "tf.Identity"(%2) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    return %3 : tensor<3xf32>
  }
  func.func private @__inference_damp_4540(%arg0: tensor<3xf32> {tf._user_specified_name = "y"}) -> tensor<3xf32> attributes {tf._construction_context = "kEagerRuntime", tf._noinline = true} {
    %cst = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}> {device = ""} : () -> tensor<f32>
    %0 = "tf.Tanh"(%arg0) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    %1 = "tf.Mul"(%0, %cst) {device = ""} : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
    %2 = "tf.Identity"(%1) {device = ""} : (tensor<3xf32>) -> tensor<3xf32>
    return %2 : tensor<3xf32>
  }
}
