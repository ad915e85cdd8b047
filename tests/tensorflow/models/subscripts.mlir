module attributes {tf.versions = {bad_consumers = [], min_consumer = 0 : i32, producer = 2474 : i32}} {
  func.func @main() -> (tensor<3x2x2xf32>, tensor<2x3xf32>, tensor<2x3xi64>, tensor<3x4xi1>) {
    %cst = "tf.Const"() <{value = dense<[[[-1.000000e+00, -6.250000e-01, -5.000000e-01, -8.750000e-01], [5.000000e-01, -5.000000e-01, 2.500000e-01, 5.000000e-01], [5.000000e-01, 2.500000e-01, -5.000000e-01, 5.000000e-01]], [[-8.750000e-01, -5.000000e-01, -6.250000e-01, -1.000000e+00], [3.750000e-01, -6.250000e-01, 0.000000e+00, 3.750000e-01], [2.500000e-01, -1.250000e-01, -8.750000e-01, 1.250000e-01]]]> : tensor<2x3x4xf32>}> {device = ""} : () -> tensor<2x3x4xf32>
    %cst_0 = "tf.Const"() <{value = dense<[[0, 2, 1], [1, 0, 0]]> : tensor<2x3xi32>}> {device = ""} : () -> tensor<2x3xi32>
    %cst_1 = "tf.Const"() <{value = dense<[0.000000e+00, 1.000000e+00, 2.000000e+00]> : tensor<3xf32>}> : () -> tensor<3xf32>
    %cst_2 = "tf.Const"() <{value = dense<[1, 0, 2]> : tensor<3xi32>}> {device = ""} : () -> tensor<3xi32>
    %cst_3 = "tf.Const"() <{value = dense<[-1, 1]> : tensor<2xi32>}> {device = ""} : () -> tensor<2xi32>
    %cst_4 = "tf.Const"() <{value = dense<[0, 1]> : tensor<2xi32>}> {device = ""} : () -> tensor<2xi32>
    %cst_5 = "tf.Const"() <{value = dense<1> : tensor<2xi32>}> {device = ""} : () -> tensor<2xi32>
    %cst_6 = "tf.Const"() <{value = dense<0> : tensor<2xi32>}> {device = ""} : () -> tensor<2xi32>
    %cst_7 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> {device = ""} : () -> tensor<f32>
    %cst_8 = "tf.Const"() <{value = dense<3> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_9 = "tf.Const"() <{value = dense<-1> : tensor<1xi32>}> {device = ""} : () -> tensor<1xi32>
    %cst_10 = "tf.Const"() <{value = dense<0> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_11 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_12 = "tf.Const"() <{value = dense<[6.250000e-01, -1.250000e-01, 1.000000e+00, -3.750000e-01]> : tensor<4xf32>}> {device = ""} : () -> tensor<4xf32>
    %cst_13 = "tf.Const"() <{value = dense<0.707106769> : tensor<f32>}> {device = ""} : () -> tensor<f32>
    %cst_14 = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}> {device = ""} : () -> tensor<f32>
    %cst_15 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> {device = ""} : () -> tensor<f32>
    %cst_16 = "tf.Const"() <{value = dense<1> : tensor<i32>}> {device = ""} : () -> tensor<i32>
    %cst_17 = "tf.Const"() <{value = dense<1.000000e-03> : tensor<f32>}> {device = ""} : () -> tensor<f32>
    %0 = "tf.Equal"(%cst_0, %cst_10) <{incompatible_shape_error = true}> {device = ""} : (tensor<2x3xi32>, tensor<i32>) -> tensor<2x3xi1>
    %1 = "tf.OneHot"(%cst_0, %cst_8, %cst_15, %cst_7) <{axis = -1 : i64}> {device = ""} : (tensor<2x3xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<2x3x3xf32>
    %2 = "tf.Max"(%1, %cst_16) <{keep_dims = false}> {device = ""} : (tensor<2x3x3xf32>, tensor<i32>) -> tensor<2x3xf32>
    %3 = "tf.AddV2"(%2, %cst_1) {device = ""} : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %4 = "tf.Identity"(%3) {device = ""} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %5 = "tf.StridedSlice"(%0, %cst_6, %cst_6, %cst_5) <{begin_mask = 0 : i64, ellipsis_mask = 1 : i64, end_mask = 0 : i64, new_axis_mask = 2 : i64, shrink_axis_mask = 0 : i64}> {device = ""} : (tensor<2x3xi1>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x3x1xi1>
    %6 = "tf.BatchMatMulV2"(%cst, %cst) <{adj_x = false, adj_y = true, grad_x = false, grad_y = false}> {device = ""} : (tensor<2x3x4xf32>, tensor<2x3x4xf32>) -> tensor<2x3x3xf32>
    %7 = "tf.Mul"(%6, %cst_14) {device = ""} : (tensor<2x3x3xf32>, tensor<f32>) -> tensor<2x3x3xf32>
    %8 = "tf.Softmax"(%7) {device = ""} : (tensor<2x3x3xf32>) -> tensor<2x3x3xf32>
    %9 = "tf.BatchMatMulV2"(%8, %cst) <{adj_x = false, adj_y = false, grad_x = false, grad_y = false}> {device = ""} : (tensor<2x3x3xf32>, tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
    %10 = "tf.BiasAdd"(%9, %cst_12) <{data_format = "NHWC"}> {device = ""} : (tensor<2x3x4xf32>, tensor<4xf32>) -> tensor<2x3x4xf32>
    %11 = "tf.Mean"(%10, %cst_9) <{keep_dims = true}> {device = ""} : (tensor<2x3x4xf32>, tensor<1xi32>) -> tensor<2x3x1xf32>
    %12 = "tf.StopGradient"(%11) {device = ""} : (tensor<2x3x1xf32>) -> tensor<2x3x1xf32>
    %13 = "tf.Sub"(%10, %12) {device = ""} : (tensor<2x3x4xf32>, tensor<2x3x1xf32>) -> tensor<2x3x4xf32>
    %14 = "tf.Mean"(%13, %cst_9) <{keep_dims = true}> {device = ""} : (tensor<2x3x4xf32>, tensor<1xi32>) -> tensor<2x3x1xf32>
    %15 = "tf.Square"(%14) {device = ""} : (tensor<2x3x1xf32>) -> tensor<2x3x1xf32>
    %16 = "tf.SquaredDifference"(%10, %12) {device = ""} : (tensor<2x3x4xf32>, tensor<2x3x1xf32>) -> tensor<2x3x4xf32>
    %17 = "tf.Mean"(%16, %cst_9) <{keep_dims = true}> {device = ""} : (tensor<2x3x4xf32>, tensor<1xi32>) -> tensor<2x3x1xf32>
    %18 = "tf.Sub"(%17, %15) {device = ""} : (tensor<2x3x1xf32>, tensor<2x3x1xf32>) -> tensor<2x3x1xf32>
    %19 = "tf.Relu"(%18) {device = ""} : (tensor<2x3x1xf32>) -> tensor<2x3x1xf32>
    %20 = "tf.AddV2"(%19, %cst_17) {device = ""} : (tensor<2x3x1xf32>, tensor<f32>) -> tensor<2x3x1xf32>
    %21 = "tf.Rsqrt"(%20) {device = ""} : (tensor<2x3x1xf32>) -> tensor<2x3x1xf32>
    %22 = "tf.Sub"(%10, %11) {device = ""} : (tensor<2x3x4xf32>, tensor<2x3x1xf32>) -> tensor<2x3x4xf32>
    %23 = "tf.Mul"(%22, %21) {device = ""} : (tensor<2x3x4xf32>, tensor<2x3x1xf32>) -> tensor<2x3x4xf32>
    %24 = "tf.Neg"(%23) {device = ""} : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
    %25 = "tf.Mul"(%24, %cst_13) {device = ""} : (tensor<2x3x4xf32>, tensor<f32>) -> tensor<2x3x4xf32>
    %26 = "tf.Erfc"(%25) {device = ""} : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
    %27 = "tf.Mul"(%23, %cst_14) {device = ""} : (tensor<2x3x4xf32>, tensor<f32>) -> tensor<2x3x4xf32>
    %28 = "tf.Mul"(%27, %26) {device = ""} : (tensor<2x3x4xf32>, tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
    %29 = "tf.Neg"(%28) {device = ""} : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
    %30 = "tf.Exp"(%29) {device = ""} : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
    %31 = "tf.Sigmoid"(%28) {device = ""} : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
    %32 = "tf.SelectV2"(%5, %31, %30) {device = ""} : (tensor<2x3x1xi1>, tensor<2x3x4xf32>, tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
    %33 = "tf.ArgMax"(%32, %cst_11) {device = ""} : (tensor<2x3x4xf32>, tensor<i32>) -> tensor<2x3xi64>
    %34 = "tf.Identity"(%33) {device = ""} : (tensor<2x3xi64>) -> tensor<2x3xi64>
    %35 = "tf.Greater"(%32, %cst_15) {device = ""} : (tensor<2x3x4xf32>, tensor<f32>) -> tensor<2x3x4xi1>
    %36 = "tf.Any"(%35, %cst_10) <{keep_dims = false}> {device = ""} : (tensor<2x3x4xi1>, tensor<i32>) -> tensor<3x4xi1>
    %37 = "tf.Identity"(%36) {device = ""} : (tensor<3x4xi1>) -> tensor<3x4xi1>
    %38 = "tf.Transpose"(%32, %cst_2) {device = ""} : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<3x2x4xf32>
    %39:2 = "tf.Split"(%cst_11, %38) {device = ""} : (tensor<i32>, tensor<3x2x4xf32>) -> (tensor<3x2x2xf32>, tensor<3x2x2xf32>)
    %40 = "tf.StridedSlice"(%39#0, %cst_6, %cst_4, %cst_3) <{begin_mask = 1 : i64, ellipsis_mask = 0 : i64, end_mask = 1 : i64, new_axis_mask = 0 : i64, shrink_axis_mask = 2 : i64}> {device = ""} : (tensor<3x2x2xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<3x2xf32>
    %41 = "tf.StridedSlice"(%39#1, %cst_4, %cst_6, %cst_5) <{begin_mask = 1 : i64, ellipsis_mask = 0 : i64, end_mask = 3 : i64, new_axis_mask = 0 : i64, shrink_axis_mask = 0 : i64}> {device = ""} : (tensor<3x2x2xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<3x1x2xf32>
    %42 = "tf.Squeeze"(%41) <{squeeze_dims = [1]}> {device = ""} : (tensor<3x1x2xf32>) -> tensor<3x2xf32>
    %43 = "tf.Pack"(%40, %42) <{axis = -1 : i64}> {device = ""} : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2x2xf32>
    %44 = "tf.Identity"(%43) {device = ""} : (tensor<3x2x2xf32>) -> tensor<3x2x2xf32>
    return %44, %4, %34, %37 : tensor<3x2x2xf32>, tensor<2x3xf32>, tensor<2x3xi64>, tensor<3x4xi1>
  }
}
