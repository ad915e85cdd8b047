// RUN: weft-opt %s --verify-roundtrip
// RUN: weft-translate --mlir-to-llvmir %s

module attributes {
  dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<index, 32>, "dlti.endianness" = "big", !llvm.ptr = dense<32> : vector<3xi64>>,
  llvm.ident = "weft \"test\"",
  llvm.module_asm = [".text"],
  llvm.target_triple = "powerpc-unknown-linux-gnu"
} {
  llvm.comdat @groups {
    llvm.comdat_selector @shared largest
  }
  llvm.mlir.global private unnamed_addr constant @"a name\0A"("say \"hi\"\\\00")
  llvm.mlir.global linkonce_odr hidden thread_local @count(3 : i32) comdat(@groups::@shared) {alignment = 8, section = ".data.x"} : i32
  llvm.mlir.global @elsewhere() {addr_space = 2 : i32} : !llvm.struct<"node", (i32, struct<"inner", packed (i8, f32)>)>
  llvm.mlir.global common @zeroed() : f64
  llvm.mlir.alias weak @second_byte : i8 {
    %0 = llvm.mlir.addressof @zeroed : !llvm.ptr
    %1 = llvm.getelementptr %0[1] : (!llvm.ptr) -> !llvm.ptr, i8
    llvm.return %1 : !llvm.ptr
  }
  llvm.mlir.ifunc @picked : !llvm.func<void ()>, !llvm.ptr @pick
  llvm.mlir.global_ctors ctors = [@start], priorities = [7 : i32], data = [#llvm.zero]
  llvm.mlir.global_ctors ctors = [@start], priorities = [8 : i32], data = [@zeroed]
  llvm.linker_options ["-lm"]
  llvm.module_flags [#llvm.mlir.module_flag<max, "PIC Level", 2 : i32>]

  llvm.func @pick() -> !llvm.ptr {
    %0 = llvm.mlir.addressof @start : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.func protected local_unnamed_addr @start() vscale_range(1, 4) attributes {
    frame_pointer = #llvm.framePointerKind<"non-leaf">, no_unwind, target_features = #llvm.target_features<["+altivec"]>,
    passthrough = ["cold", ["alignstack", "16"], ["key\"", "value"]], uwtable_kind = #llvm.uwtableKind<sync>
  } {
    llvm.return
  }
}
