// Atomics, the memory intrinsics, and stack buffers that are made in a loop.
// RUN: weft-run %s

llvm.func @printI64(i64)
llvm.func @printF64(f64)
llvm.func @printNewline()

llvm.func @show(%value: i64) {
  llvm.call @printI64(%value) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}

// Each turn makes a node that outlives it, and 64 KB that do not. Sums the list of nodes.
llvm.func @list(%count: i64) -> i64 {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %big = llvm.mlir.constant(65536 : i64) : i64
  %null = llvm.mlir.zero : !llvm.ptr
  llvm.br ^build(%count, %null : i64, !llvm.ptr)
^build(%left: i64, %head: !llvm.ptr):
  %node = llvm.alloca %one x !llvm.struct<(ptr, i64)> {alignment = 64} : (i64) -> !llvm.ptr
  %mark = llvm.intr.stacksave : !llvm.ptr
  %scratch = llvm.alloca %big x i8 : (i64) -> !llvm.ptr
  llvm.store volatile %left, %scratch : i64, !llvm.ptr
  llvm.intr.stackrestore %mark : !llvm.ptr
  llvm.store %head, %node : !llvm.ptr, !llvm.ptr
  %field = llvm.getelementptr %node[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(ptr, i64)>
  %misalignment = llvm.ptrtoint %node : !llvm.ptr to i6
  %extra = llvm.zext %misalignment : i6 to i64
  %held = llvm.add %left, %extra : i64
  llvm.store %held, %field : i64, !llvm.ptr
  %next = llvm.sub %left, %one : i64
  %more = llvm.icmp "ne" %next, %zero : i64
  llvm.cond_br %more, ^build(%next, %node : i64, !llvm.ptr), ^sum(%node, %zero : !llvm.ptr, i64)
^sum(%at: !llvm.ptr, %total: i64):
  %pair = llvm.load %at : !llvm.ptr -> !llvm.struct<(ptr, i64)>
  %rest = llvm.extractvalue %pair[0] : !llvm.struct<(ptr, i64)>
  %value = llvm.extractvalue %pair[1] : !llvm.struct<(ptr, i64)>
  %new_total = llvm.add %total, %value : i64
  %is_last = llvm.icmp "eq" %rest, %null : !llvm.ptr
  llvm.cond_br %is_last, ^done, ^sum(%rest, %new_total : !llvm.ptr, i64)
^done:
  llvm.return %new_total : i64
}

llvm.func @main() {
  %two = llvm.mlir.constant(2 : i64) : i64
  %three = llvm.mlir.constant(3 : i64) : i64
  %thousand = llvm.mlir.constant(1000 : i64) : i64
  %total = llvm.call @list(%thousand) : (i64) -> i64
  llvm.call @show(%total) : (i64) -> ()

  %cell = llvm.alloca %two x i64 {alignment = 8} : (i64) -> !llvm.ptr
  llvm.store %two, %cell atomic release {alignment = 8} : i64, !llvm.ptr
  %0 = llvm.atomicrmw add %cell, %three seq_cst : !llvm.ptr, i64
  %1 = llvm.atomicrmw udec_wrap %cell, %three seq_cst : !llvm.ptr, i64
  %2 = llvm.atomicrmw uinc_wrap %cell, %three seq_cst : !llvm.ptr, i64
  %3 = llvm.atomicrmw max %cell, %two seq_cst : !llvm.ptr, i64
  %4 = llvm.cmpxchg %cell, %three, %three seq_cst seq_cst : !llvm.ptr, i64
  %5 = llvm.cmpxchg %cell, %two, %thousand seq_cst seq_cst : !llvm.ptr, i64
  %6 = llvm.load %cell atomic acquire {alignment = 8} : !llvm.ptr -> i64
  llvm.call @show(%1) : (i64) -> ()
  llvm.call @show(%2) : (i64) -> ()
  llvm.call @show(%3) : (i64) -> ()
  llvm.call @show(%6) : (i64) -> ()

  %half = llvm.mlir.constant(0.5 : f64) : f64
  llvm.store %half, %cell : f64, !llvm.ptr
  %7 = llvm.atomicrmw fadd %cell, %half monotonic : !llvm.ptr, f64
  %8 = llvm.atomicrmw fmax %cell, %half monotonic : !llvm.ptr, f64
  %9 = llvm.load %cell : !llvm.ptr -> f64
  llvm.call @printF64(%9) : (f64) -> ()
  llvm.call @printNewline() : () -> ()

  %other = llvm.getelementptr %cell[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %nothing = llvm.mlir.constant(0 : i8) : i8
  %byte = llvm.mlir.constant(1 : i8) : i8
  "llvm.intr.memset.inline"(%cell, %nothing) <{len = 16 : i32, isVolatile = false}> : (!llvm.ptr, i8) -> ()
  "llvm.intr.memset"(%cell, %byte, %three) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  "llvm.intr.memcpy"(%other, %cell, %two) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %copied = llvm.load %other : !llvm.ptr -> i64
  llvm.call @show(%copied) : (i64) -> ()
  llvm.return
}
