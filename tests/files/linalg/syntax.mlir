// RUN: weft-opt %s --mlir-print-op-generic | weft-opt

func.func @ops(%x: f32, %m: memref<4xf32>, %bytes: memref<4xi8>, %t: tensor<4xf32>) {
  linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%bytes : memref<4xi8>) outs(%m : memref<4xf32>)
  %0 = linalg.generic {doc = "scale", indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : f32) outs(%t : tensor<4xf32>) attrs = {note.kept} {
  ^bb0(%a: f32, %b: f32):
    %i = linalg.index 0 : index
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return
}
