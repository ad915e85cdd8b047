// RUN: weft-translate --mlir-to-llvmir %s --verify-diagnostics

#root = #llvm.tbaa_root<id = "root">
#int = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#long = #llvm.tbaa_type_desc<id = "long", members = {<#root, 0>}>
#as_int = #llvm.tbaa_tag<base_type = #int, access_type = #int, offset = 0>
#as_long = #llvm.tbaa_tag<base_type = #long, access_type = #long, offset = 0>

llvm.func @copy(%from: !llvm.ptr, %to: !llvm.ptr) {
  // expected-warning @below {{TBAA access tags were not translated}}
  %0 = llvm.load %from {tbaa = [#as_int, #as_long]} : !llvm.ptr -> i32
  llvm.store %0, %to {tbaa = []} : i32, !llvm.ptr
  llvm.return
}
