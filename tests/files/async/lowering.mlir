// An await and an assertion inside a loop become exits of the coroutine. The other loop keeps its form.
// RUN: weft-opt %s --async-to-async-runtime

func.func @twice_after(%t: !async.token, %n: index, %ok: i1, %out: memref<?xindex>) -> !async.value<index> {
  %c1 = arith.constant 1 : index
  %done, %result = async.execute [%t, %t] -> !async.value<index> {
    scf.for %i = %c1 to %n step %c1 {
      memref.store %i, %out[%i] : memref<?xindex>
    }
    scf.for %i = %c1 to %n step %c1 {
      cf.assert %ok, "not ok"
      async.await %t : !async.token
    }
    async.yield %n : index
  }
  return %result : !async.value<index>
}
