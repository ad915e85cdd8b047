// RUN: weft-opt %s --verify-roundtrip
// RUN: weft-translate --mlir-to-llvmir %s

#root = #llvm.tbaa_root<id = "language">
#int = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#tag = #llvm.tbaa_tag<base_type = #int, access_type = #int, offset = 0, constant = true>
#domain = #llvm.alias_scope_domain<id = distinct[0]<>, description = "copy">
#source = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
#target = #llvm.alias_scope<id = "target", domain = #domain>
#group = #llvm.access_group<id = distinct[2]<>>
#again = #llvm.loop_annotation<mustProgress = true>
#loop = #llvm.loop_annotation<vectorize = <disable = false, width = 8 : i32, followupAll = #again>,
                              unroll = <disable = true>, parallelAccesses = #group>

llvm.func @copy(%from: !llvm.ptr, %to: !llvm.ptr, %more: i1) {
  llvm.intr.experimental.noalias.scope.decl #source
  llvm.br ^body
^body:
  %0 = llvm.load %from {access_groups = [#group], alias_scopes = [#source], tbaa = [#tag]} : !llvm.ptr -> i32
  llvm.store %0, %to {noalias_scopes = [#source, #target], nontemporal} : i32, !llvm.ptr
  llvm.cond_br %more, ^body, ^end {loop_annotation = #loop}
^end:
  llvm.return
}
