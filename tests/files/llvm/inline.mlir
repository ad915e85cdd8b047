// RUN: weft-opt %s --inline

llvm.func @use(!llvm.ptr)

llvm.func @with_slots(%count: i32, %copy: !llvm.ptr {llvm.byval = i64}) attributes {sym_visibility = "private"} {
  %one = llvm.mlir.constant(1 : i32) : i32
  %fixed = llvm.alloca %one x i8 : (i32) -> !llvm.ptr
  %dynamic = llvm.alloca %count x i16 : (i32) -> !llvm.ptr
  llvm.call tail @use(%copy) : (!llvm.ptr) -> ()
  llvm.store %fixed, %dynamic : !llvm.ptr, !llvm.ptr
  llvm.return
}

llvm.func @the_stack_does_not_grow_in_a_loop(%count: i32, %data: !llvm.ptr) {
  llvm.br ^loop
^loop:
  llvm.call @with_slots(%count, %data) : (i32, !llvm.ptr) -> ()
  llvm.br ^loop
}

// `%kept` escapes, so a later call may reach it.
llvm.func @exclusive(%own: !llvm.ptr {llvm.noalias}, %kept: !llvm.ptr {llvm.noalias}, %other: !llvm.ptr) attributes {sym_visibility = "private"} {
  llvm.store %kept, %own : !llvm.ptr, !llvm.ptr
  llvm.call @use(%other) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @each_call_has_its_own_scopes(%a: !llvm.ptr, %b: !llvm.ptr, %c: !llvm.ptr) {
  llvm.call @exclusive(%a, %b, %c) : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
  llvm.call @exclusive(%c, %b, %a) : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

llvm.func weak @replaceable() { llvm.return }
llvm.func @twice() attributes {passthrough = ["returns_twice"]} { llvm.return }
llvm.func @variadic(...) { llvm.return }

llvm.func @these_stay() {
  llvm.call @replaceable() : () -> ()
  llvm.call @twice() : () -> ()
  llvm.call @variadic() vararg(!llvm.func<void (...)>) : () -> ()
  llvm.return
}
