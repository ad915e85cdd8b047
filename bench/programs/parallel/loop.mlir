// A compute-bound parallel loop, to time on one thread and on two.
module {
  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %n = arith.constant 64 : index
    %m = arith.constant 3000000 : index
    %buf = memref.alloc() : memref<64xf64>
    %h = arith.constant 5.000000e-01 : f64
    scf.parallel (%i) = (%c0) to (%n) step (%c1) {
      %r = scf.for %j = %c0 to %m step %c1 iter_args(%a = %h) -> (f64) {
        %x = arith.mulf %a, %h : f64
        %y = arith.addf %x, %h : f64
        scf.yield %y : f64
      }
      memref.store %r, %buf[%i] : memref<64xf64>
      scf.reduce 
    }
    %v = memref.load %buf[%c1] : memref<64xf64>
    vector.print %v : f64
    return
  }
}
