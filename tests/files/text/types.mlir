// RUN: weft-opt %s --allow-unregistered-dialect --verify-roundtrip

"x.scalars"() : () -> (i0, i1, si7, ui64, i16777215, index, none, bf16, tf32, f80, f128, f8E4M3FN, f4E2M1FN)
"x.composite"() : () -> (complex<i8>, tuple<>, tuple<i1, tuple<f32>>, () -> (), (i1) -> (() -> i1))
"x.vectors"() : () -> (vector<f32>, vector<2 x [4] x index>, vector<[1]x!x.lane>)
"x.tensors"() : () -> (tensor<*xf32>, tensor<0x4xf32>, tensor<?x0x?xcomplex<f16>, "packed">, tensor<f32, 7>)
"x.memrefs"() : () -> (memref<*xi8, 3>, memref<2xf32, 0>, memref<2xf32, 1 : i32>, memref<memref<i1>>)
"x.layouts"() : () -> (
  memref<4x?xf32, affine_map<(i, j) -> (i, j)>>,
  memref<4x?xf32, affine_map<(i, j)[n] -> (j * n + i)>, "shared">,
  memref<4x?xf32, strided<[?, -1], offset: 0>>,
  memref<4xf32, #x.tiled<2>, #x.space>)
"x.unknown"() : () -> (!x.plain, !x.nested<[(a) -> {b}], "q>\"">, !x<two words>, !x<"quoted">, !x<one<word>>)
