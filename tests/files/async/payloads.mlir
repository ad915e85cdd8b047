// Payloads that are more than their bits, and buffers that last across a suspension.
// RUN: weft-run %s --check-leaks --threads=1
// RUN: weft-run %s --check-leaks --threads=4

func.func @unranked() {
  %t, %v = async.execute -> !async.value<memref<*xi32>> {
    %seven = arith.constant 7 : i32
    %buffer = memref.alloc() : memref<3xi32>
    linalg.fill ins(%seven : i32) outs(%buffer : memref<3xi32>)
    %any = memref.cast %buffer : memref<3xi32> to memref<*xi32>
    async.yield %any : memref<*xi32>
  }
  %relayed, %w = async.execute (%v as %any: !async.value<memref<*xi32>>) -> !async.value<memref<*xi32>> {
    async.yield %any : memref<*xi32>
  }
  %any = async.await %w : !async.value<memref<*xi32>>
  %buffer = memref.cast %any : memref<*xi32> to memref<3xi32>
  %c2 = arith.constant 2 : index
  %last = memref.load %buffer[%c2] : memref<3xi32>
  vector.print %last : i32
  memref.dealloc %buffer : memref<3xi32>
  return
}

func.func @show(%v: !async.value<i32>) {
  %x = async.await %v : !async.value<i32>
  vector.print %x : i32
  return
}

func.func @function_and_group(%n: i32) {
  %c1 = arith.constant 1 : index
  %t, %f, %g, %v = async.execute -> (!async.value<(!async.value<i32>) -> ()>, !async.value<!async.group>, !async.value<i32>) {
    %show = func.constant @show : (!async.value<i32>) -> ()
    %group = async.create_group %c1 : !async.group
    async.yield %show, %group, %n : (!async.value<i32>) -> (), !async.group, i32
  }
  %group = async.await %g : !async.value<!async.group>
  %rank = async.add_to_group %v, %group : !async.value<i32>
  async.await_all %group
  %show = async.await %f : !async.value<(!async.value<i32>) -> ()>
  func.call_indirect %show(%v) : (!async.value<i32>) -> ()
  return
}

// Prints how far each buffer is from its alignment, and what it still holds after an await.
func.func @aligned_buffers(%size: index) {
  %c0 = arith.constant 0 : index
  %c4096 = arith.constant 4096 : index
  %t = async.execute {
    %fixed = memref.alloca() {alignment = 4096} : memref<4xindex>
    memref.alloca_scope {
      %sized = memref.alloca(%size) {alignment = 4096} : memref<?xindex>
      memref.store %size, %fixed[%c0] : memref<4xindex>
      memref.store %c4096, %sized[%c0] : memref<?xindex>
      %child = async.execute {
        async.yield
      }
      async.await %child : !async.token
      %a = memref.extract_aligned_pointer_as_index %fixed : memref<4xindex> -> index
      %b = memref.extract_aligned_pointer_as_index %sized : memref<?xindex> -> index
      %either = arith.ori %a, %b : index
      %excess = arith.remui %either, %c4096 : index
      vector.print %excess : index
      %x = memref.load %fixed[%c0] : memref<4xindex>
      %y = memref.load %sized[%c0] : memref<?xindex>
      %sum = arith.addi %x, %y : index
      vector.print %sum : index
    }
    async.yield
  }
  async.await %t : !async.token
  return
}

func.func @main() {
  %five = arith.constant 5 : i32
  %c9 = arith.constant 9 : index
  call @unranked() : () -> ()
  call @function_and_group(%five) : (i32) -> ()
  call @aligned_buffers(%c9) : (index) -> ()
  return
}
