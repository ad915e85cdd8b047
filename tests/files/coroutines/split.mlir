// RUN: weft-opt %s --split-coroutines
// RUN: weft-run %s

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @printI64(i64)
llvm.func @printNewline()

llvm.func @show(%value: i64) {
  llvm.call @printI64(%value) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}

// Yields 1 to %count through its promise. %square is dead before the loop starts, so it shares a
// slot. The buffer of run-time size moves to the heap.
llvm.func @counter(%count: i64) -> !llvm.ptr attributes {passthrough = ["presplitcoroutine"]} {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i64) : i64
  %false = llvm.mlir.constant(false) : i1
  %null = llvm.mlir.zero : !llvm.ptr
  %none = llvm.mlir.none : !llvm.token
  %promise = llvm.alloca %one x i64 : (i64) -> !llvm.ptr
  %id = llvm.intr.coro.id %zero, %promise, %null, %null : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
  %size = llvm.intr.coro.size : i64
  %memory = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %handle = llvm.intr.coro.begin %id, %memory : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  %buffer = llvm.alloca %count x i64 : (i64) -> !llvm.ptr
  llvm.store %count, %buffer : i64, !llvm.ptr
  %square = llvm.mul %count, %count : i64
  %first = llvm.intr.coro.suspend %none, %false : i8
  llvm.switch %first : i8, ^end [0: ^start, 1: ^cleanup]
^start:
  llvm.call @show(%square) : (i64) -> ()
  llvm.br ^loop(%one : i64)
^loop(%next: i64):
  llvm.store %next, %promise : i64, !llvm.ptr
  %outcome = llvm.intr.coro.suspend %none, %false : i8
  %wide = llvm.sext %outcome : i8 to i32
  llvm.switch %wide : i32, ^end [0: ^again, 1: ^cleanup]
^again:
  %limit = llvm.load %buffer : !llvm.ptr -> i64
  %more = llvm.icmp "slt" %next, %limit : i64
  %after = llvm.add %next, %one : i64
  llvm.cond_br %more, ^loop(%after : i64), ^cleanup
^cleanup:
  %frame = llvm.intr.coro.free %id, %handle : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  llvm.call @free(%frame) : (!llvm.ptr) -> ()
  llvm.br ^end
^end:
  %0 = llvm.intr.coro.end %handle, %false, %none : (!llvm.ptr, i1, !llvm.token) -> i1
  llvm.return %handle : !llvm.ptr
}

llvm.func @step(%handle: !llvm.ptr) {
  %eight = llvm.mlir.constant(8 : i32) : i32
  %false = llvm.mlir.constant(false) : i1
  llvm.intr.coro.resume %handle : !llvm.ptr
  %promise = llvm.intr.coro.promise %handle, %eight, %false : (!llvm.ptr, i32, i1) -> !llvm.ptr
  %value = llvm.load %promise : !llvm.ptr -> i64
  llvm.call @show(%value) : (i64) -> ()
  llvm.return
}

llvm.func @main() {
  %three = llvm.mlir.constant(3 : i64) : i64
  %handle = llvm.call @counter(%three) : (i64) -> !llvm.ptr
  llvm.call @step(%handle) : (!llvm.ptr) -> ()
  llvm.call @step(%handle) : (!llvm.ptr) -> ()
  llvm.call @step(%handle) : (!llvm.ptr) -> ()
  llvm.intr.coro.resume %handle : !llvm.ptr
  llvm.return
}
