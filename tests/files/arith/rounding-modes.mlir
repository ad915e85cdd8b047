// RUN: weft-run %s

func.func @show(%exact: vector<6xf32>) {
  %to_nearest_even = arith.truncf %exact to_nearest_even : vector<6xf32> to vector<6xf16>
  vector.print %to_nearest_even : vector<6xf16>
  %upward = arith.truncf %exact upward : vector<6xf32> to vector<6xf16>
  vector.print %upward : vector<6xf16>
  %downward = arith.truncf %exact downward : vector<6xf32> to vector<6xf16>
  vector.print %downward : vector<6xf16>
  %toward_zero = arith.truncf %exact toward_zero : vector<6xf32> to vector<6xf16>
  vector.print %toward_zero : vector<6xf16>
  %to_nearest_away = arith.truncf %exact to_nearest_away : vector<6xf32> to vector<6xf16>
  vector.print %to_nearest_away : vector<6xf16>
  return
}

// Two ties, a number that is too large, one that is too small, one between two others, and an exact one.
func.func @main() {
  %exact = arith.constant dense<[2049.0, -2049.0, 1.0e6, -1.0e-20, 4099.0, 1.5]> : vector<6xf32>
  call @show(%exact) : (vector<6xf32>) -> ()
  return
}
