// An error that reaches a blocking await ends the program, and names the assertion that caused it.
// RUN: not weft-run %s 2>&1

func.func @main() {
  %one = arith.constant 1 : i32
  %no = arith.constant false
  vector.print %one : i32
  %first = async.execute {
    cf.assert %no, "the input is too long"
    async.yield
  }
  %second = async.execute [%first] {
    vector.print %one : i32
    async.yield
  }
  async.await %second : !async.token
  vector.print %one : i32
  return
}
