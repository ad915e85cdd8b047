// RUN: weft-run %s

memref.global "private" constant @bytes : memref<2x3xi8> = dense<[[1, 2, 3], [4, 5, -6]]>
memref.global "private" constant @digits : memref<4xindex> = dense<[7, 8, 9, 5]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %half = arith.constant 0.5 : f32
  %bytes = memref.get_global @bytes : memref<2x3xi8>
  %floats = memref.alloca(%c2) : memref<?x3xf32>
  %sums = memref.alloca() : memref<2xf32>
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%bytes : memref<2x3xi8>) outs(%floats : memref<?x3xf32>)
  linalg.fill ins(%half : f32) outs(%sums : memref<2xf32>)
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%floats : memref<?x3xf32>) outs(%sums : memref<2xf32>) {
  ^bb0(%x: f32, %sum: f32):
    %next = arith.addf %sum, %x : f32
    linalg.yield %next : f32
  }
  scf.for %i = %c0 to %c2 step %c1 {
    %sum = memref.load %sums[%i] : memref<2xf32>
    vector.print %sum : f32
  }

  // The divisions round toward an infinity even where their dividend is negative.
  %digits = memref.get_global @digits : memref<4xindex>
  %out = memref.alloca() : memref<4xindex>
  linalg.generic {indexing_maps = [affine_map<(i) -> ((i - 3) mod 4)>, affine_map<(i) -> ((i - 3) floordiv 2 + 2)>,
                                   affine_map<(i) -> ((i - 3) ceildiv 2 + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%digits, %digits, %digits : memref<4xindex>, memref<4xindex>, memref<4xindex>) outs(%out : memref<4xindex>) {
  ^bb0(%a: index, %b: index, %c: index, %unused: index):
    %i = linalg.index 0 : index
    vector.print %a : index punctuation <comma>
    vector.print %b : index punctuation <comma>
    vector.print %c : index punctuation <comma>
    vector.print %i : index
    linalg.yield %i : index
  }
  return
}
