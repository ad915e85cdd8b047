// RUN: weft-opt %s --verify-roundtrip

func.func @names() {
  %0 = arith.constant -3 : i8
  %1 = arith.constant 7 : index
  %2 = arith.constant true
  %3 = arith.constant 170141183460469231731687303715884105727 : i128
  %4 = arith.constant dense<1.5> : vector<[4]xf16>
  %5:2 = arith.addui_extended %0, %0 : i8, i1
  %6:2 = arith.mulsi_extended %1, %1 : index
  %7 = ub.poison <#ub.poison> : tensor<?xf32>
  ub.unreachable
}

func.func @flags(%i: i32, %x: vector<2xf32>, %scale: vector<2xf8E8M0FNU>) {
  %0 = arith.addi %i, %i overflow<nuw, nsw> : i32
  %1 = arith.shli %i, %i overflow<none> : i32
  %2 = arith.divsi %i, %i exact : i32
  %3 = arith.trunci %i overflow<nsw> : i32 to i8
  %4 = arith.mulf %x, %x fastmath<ninf, nnan> {note} : vector<2xf32>
  %5 = arith.cmpf true, %x, %x fastmath<fast> : vector<2xf32>
  %6 = arith.select %5, %x, %4 : vector<2xi1>, vector<2xf32>
  %7 = arith.truncf %x toward_zero fastmath<contract> : vector<2xf32> to vector<2xbf16>
  %8 = arith.scaling_truncf %x, %scale upward : vector<2xf32>, vector<2xf8E8M0FNU> to vector<2xf4E2M1FN>
  %9 = arith.scaling_extf %8, %scale : vector<2xf4E2M1FN>, vector<2xf8E8M0FNU> to vector<2xf32>
  return
}

func.func @neighbours(%n: index, %x: f64) {
  %0 = index.constant -4
  %1 = index.bool.constant false
  %2 = index.cmp ule(%n, %0)
  %3 = index.castu %n : index to si8
  %4 = "index.cmp"(%n, %n) <{pred = #index<cmp_predicate sgt>}> : (index, index) -> i1
  %5:2 = math.sincos %x fastmath<afn> : f64
  %6 = math.clampf %x to [%5#0, %5#1] : f64
  %7 = math.fpowi %x, %n : f64, index
  return
}
