// RUN: weft-opt %s --async-runtime-ref-counting-opt --verify-ref-counts

// Once the box is dropped, the second addition is all that keeps its payload alive.
func.func @lent(%box: !async.value<!async.token>) {
  %t = async.runtime.load %box : !async.value<!async.token>
  async.runtime.add_ref %t {count = 1 : i64} : !async.token
  async.runtime.drop_ref %t {count = 1 : i64} : !async.token
  async.runtime.add_ref %t {count = 1 : i64} : !async.token
  async.runtime.drop_ref %box {count = 1 : i64} : !async.value<!async.token>
  async.runtime.await %t : !async.token
  async.runtime.drop_ref %t {count = 1 : i64} : !async.token
  return
}
