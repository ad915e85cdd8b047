module attributes {tf.versions = {bad_consumers = [], min_consumer = 0 : i32, producer = 2474 : i32}} {
  func.func @main() -> (tensor<3x2xf32>, tensor<3x2xf32>, tensor<2xf32>, tensor<?x2xf32>, tensor<i32>) {
    %cst = "tf.Const"() <{value = dense<[5.000000e-01, -1.250000e-01]> : tensor<2xf32>}> {device = ""} : () -> tensor<2xf32>
    %cst_0 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_1 = "tf.Const"() <{value = dense<0> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_2 = "tf.Const"() <{value = dense<1> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_3 = "tf.Const"() <{value = dense<2> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_4 = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> {device = ""} : () -> tensor<1xi32>
    %cst_5 = "tf.Const"() <{value = dense<3> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %0 = "tf.TensorListReserve"(%cst_4, %cst_5) {device = ""} : (tensor<1xi32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<2xf32>>>
    %1 = "tf.TensorListReserve"(%cst_0, %cst_1) {device = ""} : (tensor<i32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<2xf32>>>
    %2 = "tf.Neg"(%cst) {device = ""} : (tensor<2xf32>) -> tensor<2xf32>
    %3 = "tf.TensorListSetItem"(%0, %cst_2, %cst) <{resize_if_index_out_of_bounds = false}> {device = ""} : (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<i32>, tensor<2xf32>) -> tensor<!tf_type.variant<tensor<2xf32>>>
    %4 = "tf.TensorListGetItem"(%3, %cst_3, %cst_4) {device = ""} : (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<i32>, tensor<1xi32>) -> tensor<2xf32>
    %5 = "tf.Identity"(%4) {device = ""} : (tensor<2xf32>) -> tensor<2xf32>
    %6 = "tf.TensorListStack"(%3, %cst_4) <{num_elements = 3 : i64}> {device = ""} : (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<1xi32>) -> tensor<3x2xf32>
    %7 = "tf.Identity"(%6) {device = ""} : (tensor<3x2xf32>) -> tensor<3x2xf32>
    %8 = "tf.TensorListSetItem"(%3, %cst_1, %2) <{resize_if_index_out_of_bounds = false}> {device = ""} : (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<i32>, tensor<2xf32>) -> tensor<!tf_type.variant<tensor<2xf32>>>
    %9 = "tf.TensorListStack"(%8, %cst_4) <{num_elements = 3 : i64}> {device = ""} : (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<1xi32>) -> tensor<3x2xf32>
    %10 = "tf.Identity"(%9) {device = ""} : (tensor<3x2xf32>) -> tensor<3x2xf32>
    %11 = "tf.TensorListSetItem"(%1, %cst_3, %cst) <{resize_if_index_out_of_bounds = true}> {device = ""} : (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<i32>, tensor<2xf32>) -> tensor<!tf_type.variant<tensor<2xf32>>>
    %12 = "tf.TensorListStack"(%11, %cst_4) <{num_elements = -1 : i64}> {device = ""} : (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<1xi32>) -> tensor<?x2xf32>
    %13 = "tf.Identity"(%12) {device = ""} : (tensor<?x2xf32>) -> tensor<?x2xf32>
    %14 = "tf.TensorListLength"(%11) {device = ""} : (tensor<!tf_type.variant<tensor<2xf32>>>) -> tensor<i32>
    %15 = "tf.Identity"(%14) {device = ""} : (tensor<i32>) -> tensor<i32>
    return %10, %7, %5, %13, %15 : tensor<3x2xf32>, tensor<3x2xf32>, tensor<2xf32>, tensor<?x2xf32>, tensor<i32>
  }
}
