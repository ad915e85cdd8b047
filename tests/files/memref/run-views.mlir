// RUN: weft-run %s
// RUN: weft-opt %s --inline --canonicalize | weft-run

memref.global "private" constant @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]>

!any = memref<?x?xi32, strided<[?, ?], offset: ?>>

// Prints the rows on one line, each in parentheses.
func.func private @show(%unranked: memref<*xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %unranked, %c0 : memref<*xi32>
  %columns = memref.dim %unranked, %c1 : memref<*xi32>
  %m = memref.cast %unranked : memref<*xi32> to !any
  scf.for %i = %c0 to %rows step %c1 {
    vector.print punctuation <open>
    scf.for %j = %c0 to %columns step %c1 {
      %x = memref.load %m[%i, %j] : !any
      vector.print %x : i32 punctuation <comma>
    }
    vector.print punctuation <close>
  }
  vector.print
  return
}

func.func private @slices(%m: !any, %one: index, %minus_one: index) {
  %mirrored = memref.subview %m[%one, 3] [2, 3] [1, %minus_one] : !any to memref<2x3xi32, strided<[?, ?], offset: ?>>
  %0 = memref.cast %mirrored : memref<2x3xi32, strided<[?, ?], offset: ?>> to memref<*xi32>
  call @show(%0) : (memref<*xi32>) -> ()

  %flipped = memref.transpose %mirrored (i, j) -> (j, i)
      : memref<2x3xi32, strided<[?, ?], offset: ?>> to memref<3x2xi32, strided<[?, ?], offset: ?>>
  %dense = memref.alloca() : memref<3x2xi32>
  memref.copy %flipped, %dense : memref<3x2xi32, strided<[?, ?], offset: ?>> to memref<3x2xi32>
  %1 = memref.cast %dense : memref<3x2xi32> to memref<*xi32>
  call @show(%1) : (memref<*xi32>) -> ()

  // The column's inner size is 1 only at run time, and its stride then does not count.
  %column = memref.subview %m[0, 2] [3, %one] [1, 1] : !any to memref<3x?xi32, strided<[?, ?], offset: ?>>
  %line = memref.collapse_shape %column [[0, 1]]
      : memref<3x?xi32, strided<[?, ?], offset: ?>> into memref<?xi32, strided<[?], offset: ?>>
  %row = memref.expand_shape %line [[0, 1]] output_shape [%one, 3]
      : memref<?xi32, strided<[?], offset: ?>> into memref<?x3xi32, strided<[?, ?], offset: ?>>
  %2 = memref.cast %row : memref<?x3xi32, strided<[?, ?], offset: ?>> to memref<*xi32>
  call @show(%2) : (memref<*xi32>) -> ()
  return
}

func.func private @reshapes(%m: memref<3x4xi32>, %rank: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %two = arith.constant 2 : i8
  %six = arith.constant 6 : i8
  %shape = memref.alloca(%rank) : memref<?xi8>
  memref.store %two, %shape[%c0] : memref<?xi8>
  memref.store %six, %shape[%c1] : memref<?xi8>
  %0 = memref.reshape %m(%shape) : (memref<3x4xi32>, memref<?xi8>) -> memref<*xi32>
  call @show(%0) : (memref<*xi32>) -> ()

  %pair = memref.cast %shape : memref<?xi8> to memref<2xi8>
  %ranked = memref.reshape %0(%pair) : (memref<*xi32>, memref<2xi8>) -> memref<?x?xi32>
  %1 = memref.cast %ranked : memref<?x?xi32> to memref<*xi32>
  call @show(%1) : (memref<*xi32>) -> ()

  %diagonal = memref.reinterpret_cast %1 to offset: [1], sizes: [1, 3], strides: [0, 5]
      : memref<*xi32> to memref<1x3xi32, strided<[0, 5], offset: 1>>
  %2 = memref.cast %diagonal : memref<1x3xi32, strided<[0, 5], offset: 1>> to memref<*xi32>
  call @show(%2) : (memref<*xi32>) -> ()
  return
}

func.func @main() {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %minus_one = arith.constant -1 : index
  %grid = memref.get_global @grid : memref<3x4xi32>
  %any = memref.cast %grid : memref<3x4xi32> to !any
  call @slices(%any, %one, %minus_one) : (!any, index, index) -> ()
  call @reshapes(%grid, %two) : (memref<3x4xi32>, index) -> ()
  return
}
