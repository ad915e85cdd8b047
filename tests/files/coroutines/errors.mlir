// RUN: weft-opt %s --split-coroutines --split-input-file --verify-diagnostics

// expected-error @below {{never reaches 'llvm.intr.coro.begin'}}
llvm.func @no_frame(%save: !llvm.token, %final: i1) {
  %0 = llvm.intr.coro.suspend %save, %final : i8
  llvm.return
}

// -----

llvm.func @outcome_escapes(%id: !llvm.token, %memory: !llvm.ptr, %final: i1) -> i8 {
  %handle = llvm.intr.coro.begin %id, %memory : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  // expected-error @below {{must be followed at once by an 'llvm.switch' on its result}}
  %0 = llvm.intr.coro.suspend %id, %final : i8
  llvm.return %0 : i8
}

// -----

llvm.func @two_frames(%id: !llvm.token, %memory: !llvm.ptr) {
  %0 = llvm.intr.coro.begin %id, %memory : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  // expected-error @below {{is the second in its function}}
  %1 = llvm.intr.coro.begin %id, %memory : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @destroys(%handle: !llvm.ptr) {
  // expected-error @below {{only LLVM's own splitting supports}}
  llvm.call_intrinsic "llvm.coro.destroy"(%handle) : (!llvm.ptr) -> ()
  llvm.return
}
