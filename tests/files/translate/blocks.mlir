// RUN: weft-translate --mlir-to-llvmir %s

// Two edges to one block with different values: the second goes through a block of its own.
llvm.func @both_edges(%c: i1, %a: i32, %b: i32) -> i32 {
  llvm.cond_br %c, ^join(%a : i32), ^join(%b : i32)
^join(%x: i32):
  llvm.return %x : i32
}

llvm.func @defined_further_down(%a: i32) -> i32 {
  llvm.br ^define
^use:
  %sum = llvm.add %twice, %one : i32
  llvm.return %sum : i32
^define:
  %one = llvm.mlir.constant(1 : i32) : i32
  %twice = llvm.add %a, %a : i32
  llvm.br ^use
}

llvm.func @tagged() {
  llvm.br ^first
^first:
  llvm.blocktag <id = 1>
  llvm.br ^second
^second:
  llvm.blocktag <id = 2>
  llvm.return
}

llvm.mlir.global @early() : !llvm.ptr {
  %0 = llvm.blockaddress <function = @tagged, tag = <id = 2>> : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// LLVM forgets a function's numbers at its end, so this block needs a name.
llvm.func @late() -> !llvm.ptr {
  %0 = llvm.blockaddress <function = @tagged, tag = <id = 1>> : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// LLVM has no cast to the same type.
llvm.func @casts_to_itself(%p: !llvm.ptr) -> !llvm.ptr {
  %0 = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr
  %1 = llvm.bitcast %0 : !llvm.ptr to !llvm.ptr
  llvm.call_intrinsic "llvm.fake.use"(%1) : (!llvm.ptr) -> ()
  llvm.return %1 : !llvm.ptr
^never:
  %2 = llvm.bitcast %3 : !llvm.ptr to !llvm.ptr
  %3 = llvm.bitcast %2 : !llvm.ptr to !llvm.ptr
  llvm.return %2 : !llvm.ptr
}
