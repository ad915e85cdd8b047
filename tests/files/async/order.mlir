// Whatever is lowered first, the assertion fails its task and the program goes on.
// RUN: weft-opt %s --convert-scf-to-cf --convert-scf-to-cf | weft-run --check-leaks
// RUN: weft-opt %s --convert-cf-to-llvm | weft-run --check-leaks
// RUN: weft-opt %s --async-to-async-runtime --async-func-to-async-runtime --inline --canonicalize | weft-run --check-leaks

async.func private @below(%n: index, %limit: index) -> !async.token {
  %is_below = arith.cmpi ult, %n, %limit : index
  cf.assert %is_below, "too large"
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c9 = arith.constant 9 : index
  %t = async.execute {
    scf.for %i = %c1 to %c9 step %c1 {
      %checked = async.call @below(%i, %c3) : (index, index) -> !async.token
      async.await %checked : !async.token
      vector.print %i : index
    }
    async.yield
  }
  async.runtime.await %t : !async.token
  %failed = async.runtime.is_error %t : !async.token
  vector.print %failed : i1
  return
}
