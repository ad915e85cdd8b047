// RUN: weft-opt %s --verify-roundtrip
// RUN: weft-translate --mlir-to-llvmir %s

llvm.func @log(!llvm.ptr {llvm.nonnull}, ...) -> (i32 {llvm.noundef})
llvm.func @personality(...) -> i32

llvm.func @arithmetic(%a: i32, %x: vector<2xf32>) {
  %0 = llvm.add %a, %a overflow<nuw, nsw> : i32
  %1 = llvm.sdiv exact %0, %a : i32
  %2 = llvm.or disjoint %1, %a : i32
  %3 = llvm.trunc %2 overflow<nuw> : i32 to i8
  %4 = llvm.uitofp nneg %3 : i8 to f64
  %5 = llvm.fmul %x, %x {fastmathFlags = #llvm.fastmath<nnan, contract>} : vector<2xf32>
  %6 = llvm.fcmp "_true" %5, %x : vector<2xf32>
  %7 = llvm.select %6, %5, %x : vector<2xi1>, vector<2xf32>
  %8 = llvm.shufflevector %7, %x [3, -1, 0] : vector<2xf32>
  %9 = llvm.extractelement %8[%a : i32] : vector<3xf32>
  llvm.return
}

llvm.func internal fastcc @memory(%n: i64, %v: i32) -> i32 {
  %p = llvm.alloca %n x !llvm.struct<(i8, array<4 x i32>)> {alignment = 16} : (i64) -> !llvm.ptr
  %q = llvm.getelementptr inbounds|nuw %p[0, 1, %n] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i8, array<4 x i32>)>
  llvm.store volatile %v, %q atomic syncscope("agent") release {alignment = 4} : i32, !llvm.ptr
  %r = llvm.load %q invariant dereferenceable<bytes = 8, mayBeNull = true> : !llvm.ptr -> !llvm.ptr
  %old = llvm.atomicrmw _xor %r, %v acq_rel : !llvm.ptr, i32
  %pair = llvm.cmpxchg weak %r, %old, %v seq_cst acquire : !llvm.ptr, i32
  llvm.fence seq_cst
  %seen = llvm.extractvalue %pair[0] : !llvm.struct<(i32, i1)>
  llvm.return %seen : i32
}

llvm.func @control(%c: i1, %a: i32, %p: !llvm.ptr) attributes {personality = @personality} {
  %null = llvm.mlir.zero : !llvm.ptr
  %there = llvm.blockaddress <function = @control, tag = <id = 7>> : !llvm.ptr
  llvm.cond_br %c weights([9, 1]), ^choose, ^call(%a : i32)
^choose:
  llvm.switch %a : i32, ^jump [-1: ^call(%a : i32), 4: ^jump]
^jump:
  llvm.blocktag <id = 7>
  llvm.indirectbr %there : !llvm.ptr, [^jump, ^call(%a : i32)]
^call(%b: i32):
  %0 = llvm.call tail @log(%p, %b) vararg(!llvm.func<i32 (ptr, ...)>) ["cold"(), "deopt"(%b : i32)] : (!llvm.ptr {llvm.nonnull}, i32) -> i32
  %1 = llvm.inline_asm has_side_effects asm_dialect = intel "inc $0", "=r,0" %0 : (i32) -> i32
  llvm.invoke coldcc %p(%1) to ^done unwind ^pad : !llvm.ptr, (i32) -> ()
^pad:
  %e = llvm.landingpad cleanup (catch %null : !llvm.ptr) : !llvm.struct<(ptr, i32)>
  llvm.resume %e : !llvm.struct<(ptr, i32)>
^done:
  llvm.unreachable
}

llvm.func @intrinsics(%x: f32, %p: !llvm.ptr, %v: vector<4xi32>, %m: vector<4xi1>, %n: i32) {
  %true = llvm.mlir.constant(true) : i1
  llvm.intr.assume %true ["align"(%p, %n : !llvm.ptr, i32)] : i1
  %0 = llvm.intr.fma(%x, %x, %x) : (f32, f32, f32) -> f32
  %1 = llvm.intr.expect.with.probability %n, %n, 0.25 : i32
  %2 = llvm.intr.experimental.constrained.fptrunc %x downward strict : f32 to f16
  %3 = llvm.intr.masked.load %p, %m, %v {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
  %4 = llvm.intr.vector.extract %3[2] : vector<2xi32> from vector<4xi32>
  %5 = "llvm.intr.vp.reduce.add"(%n, %v, %m, %n) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %6 = llvm.call_intrinsic "llvm.canonicalize"(%x) {fastmathFlags = #llvm.fastmath<fast>} : (f32) -> f32
  "llvm.intr.memcpy"(%p, %p, %n) <{isVolatile = true}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  llvm.intr.ubsantrap <{failureKind = 3 : i8}>
  llvm.return
}
