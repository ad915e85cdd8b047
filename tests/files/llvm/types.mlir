// RUN: weft-opt %s --verify-roundtrip

llvm.func @scalars(!llvm.ptr, !llvm.ptr<3>, !llvm.token, !llvm.metadata, !llvm.x86_amx, !llvm.ppc_fp128)
llvm.func @vectors(vector<4xf16>, vector<[2]x!llvm.ptr>, !llvm.array<2x!llvm.array<0 x vector<3xi1>>>)
llvm.func @literal(!llvm.struct<()>, !llvm.struct<packed (i8, struct<(ptr<1>, f80)>)>)
llvm.func @identified(!llvm.struct<"pair", (i32, i32)>, !llvm.struct<"a \"b\"", opaque>)
llvm.func @target(!llvm.target<"spirv.Image", f32, 1, 0>, !llvm.target<"spirv.Event">)

// A struct that mentions itself is spelled out once.
module attributes {
  x.signature = !llvm.func<void (i32, ...)>,
  x.tree = !llvm.struct<"tree", (array<0 x struct<"forest", (array<0 x struct<"tree">>)>>)>
} {}
