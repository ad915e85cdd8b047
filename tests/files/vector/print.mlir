// RUN: weft-run %s

func.func @main() {
  %true = arith.constant true
  %small = arith.constant -3 : i5
  %half = arith.constant 1.5 : f16
  %scalar = arith.constant dense<2.5> : vector<f64>
  %rows = arith.constant dense<[[1, -2, 3], [4, 5, 6]]> : vector<2x3xi16>
  vector.print %true : i1
  vector.print %small : i5
  vector.print %half : f16
  vector.print %scalar : vector<f64>
  vector.print %rows : vector<2x3xi16> punctuation <no_punctuation>
  vector.print str " \"and\" a\ttab\n"
  return
}
