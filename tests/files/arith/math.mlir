// RUN: weft-run %s

// Each op that has no intrinsic, on values that nothing folds.
func.func @show(%x: vector<2xf64>, %tiny: f32, %base: vector<2xi16>, %exponent: vector<2xi16>) {
  %0 = math.erf %x : vector<2xf64>
  vector.print %0 : vector<2xf64>
  %1 = math.asinh %x : vector<2xf64>
  vector.print %1 : vector<2xf64>
  %2 = math.fpowi %x, %exponent : vector<2xf64>, vector<2xi16>
  vector.print %2 : vector<2xf64>
  %3 = math.ipowi %base, %exponent : vector<2xi16>
  vector.print %3 : vector<2xi16>
  %4 = math.clampf %x to [%0, %1] : vector<2xf64>
  vector.print %4 : vector<2xf64>
  %5 = math.expm1 %tiny : f32
  vector.print %5 : f32
  %6 = math.log1p %tiny : f32
  vector.print %6 : f32
  return
}

func.func @main() {
  %x = arith.constant dense<[2.0, -0.5]> : vector<2xf64>
  %tiny = arith.constant 1.0e-20 : f32
  %base = arith.constant dense<[3, -1]> : vector<2xi16>
  %exponent = arith.constant dense<[5, -3]> : vector<2xi16>
  call @show(%x, %tiny, %base, %exponent) : (vector<2xf64>, f32, vector<2xi16>, vector<2xi16>) -> ()
  return
}
