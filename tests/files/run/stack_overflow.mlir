// RUN: not weft-run %s 2>&1
// RUN: not weft-run %s -e in_tasks --threads=1 2>&1
// RUN: not weft-run %s -e in_tasks --threads=4 2>&1
// RUN: not weft-run %s -e awaiting --threads=1 2>&1

func.func @descend(%depth: i64) -> i64 {
  %below = call @descend(%depth) : (i64) -> i64
  %sum = arith.addi %below, %depth : i64
  return %sum : i64
}

// What was printed before is not lost.
func.func @main() -> i64 {
  %one = arith.constant 1 : i64
  vector.print %one : i64
  %sum = call @descend(%one) : (i64) -> i64
  return %sum : i64
}

func.func @in_tasks() {
  %one = arith.constant 1 : i64
  %first = async.execute {
    %sum = func.call @descend(%one) : (i64) -> i64
    async.yield
  }
  %second = async.execute {
    %sum = func.call @descend(%one) : (i64) -> i64
    async.yield
  }
  async.await %first : !async.token
  async.await %second : !async.token
  return
}

// The deepest frames are those of the scheduler.
func.func @awaiting() {
  %large = memref.alloca() : memref<256xi8>
  %token = async.execute {
    %first = arith.constant 0 : index
    %zero = arith.constant 0 : i8
    memref.store %zero, %large[%first] : memref<256xi8>
    async.yield
  }
  async.await %token : !async.token
  call @awaiting() : () -> ()
  return
}
