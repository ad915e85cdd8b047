// RUN: weft-opt %s --allow-unregistered-dialect --verify-roundtrip

"x.integers"() {a = 255 : i8, b = 255 : ui8, c = -1 : i1, d = 0x7fffffffffffffff : index,
                e = 340282366920938463463374607431768211455 : ui128, f = [1, 1 : i32, true]} : () -> ()
"x.floats"() {a = 0.1 : f32, b = -0.0, c = 0x7FC00123 : f32, d = 16777216.0 : f32, e = 1.0e-310,
              f = 3.14159265358979 : f16, g = 1000.0 : f8E4M3FN, h = [2.5, 0xFFF0000000000000 : f64]} : () -> ()
"x.names"() {"two words" = "tab\t\"quote\" \\ \FF", typed = "s" : i8, flag, ref = @a::@"b c"} : () -> ()
"x.arrays"() {a = array<i1: true, false>, b = array<i8: 200>, c = array<i64>, d = array<f32: 1.5>} : () -> ()
"x.dense"() {
  empty = dense<> : tensor<0x3xi32>,
  nested = dense<[[[1], [-2]], [[3], [255]]]> : tensor<2x2x1xi8>,
  uniform = dense<[7, 7, 7]> : vector<3xi65>,
  complex = dense<[(1.0, -2.0), (0.0, 0.5)]> : tensor<2xcomplex<f32>>,
  hex = dense<"0x0100FFFF"> : tensor<2xi16>,
  bits = dense<"0x05"> : tensor<3xi1>,
  strings = dense<["a>", "b"]> : tensor<2x!x.string>,
  huge = dense<1> : tensor<1000000x1000000xi32>} : () -> ()
"x.sparse"() {a = sparse<[[0, 1], [2, 0]], [1.0, 2.0]> : tensor<3x2xf32>, b = sparse<> : tensor<9xi8>,
              c = sparse<[[1, 1], [1, 1]], [2, 3]> : tensor<2x2xi8>} : () -> ()
"x.distinct"() {a = distinct[9]<>, b = distinct[4]<>, c = distinct[9]<>, d = distinct[2]<"payload">} : () -> ()
"x.affine"() {
  a = affine_map<(i, j)[n] -> (2 + j + i - 2, (i * 8 + j) floordiv 4, i - (i floordiv 3) * 3, -(n - 1) * i)>,
  b = affine_map<(mod) -> (mod mod 12 mod 4, -7 ceildiv 2, -7 floordiv 2, -7 mod 2)>,
  c = affine_set<(i)[n] : (i <= n, i * 2 == 6)>,
  d = affine_set<() : ()>} : () -> ()
