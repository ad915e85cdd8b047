// RUN: weft-run %s --check-leaks --threads=1 -e cells --arg "dense<[1, 2]> : tensor<2xi32>"
// RUN: weft-run %s --check-leaks --threads=4 -e branches
// RUN: weft-run %s --check-leaks --threads=4 -e loops --arg "dense<100> : tensor<i32>"
// RUN: weft-run %s --check-leaks --threads=1 -e loops --arg "dense<0> : tensor<i32>"
// RUN: weft-run %s --check-leaks -e scalar
// RUN: weft-opt %s --lower-to-llvm | weft-run --check-leaks -e branches
// RUN: not weft-run %s -e loops --arg "dense<1.5> : tensor<f32>" 2>&1
// RUN: not weft-run %s -e loops 2>&1
// RUN: not weft-run %s -e broken_promise --threads=1 2>&1
// RUN: not weft-run %s -e recursion --arg "dense<1.5> : tensor<f32>" 2>&1

!t = !tf_mlrt.tensor
!f = !mlrt.future
!p = !mlrt.promise
!h = !mlrt.async_handle

// Resource 0 is the scalar 1.
func.func @_tfrt_fallback_init() {
  tf_mlrt.createop {node_def = "op: 'AddV2'", op_key = 0 : i32}
  tf_mlrt.createop {node_def = "op: 'Neg'", op_key = 1 : i32}
  tf_mlrt.createop {node_def = "name: 'test' op: 'Less'", op_key = 2 : i32}
  tf_mlrt.createop {node_def = "op: 'Unpack'", op_key = 3 : i32}
  %one = tf_mlrt.constop {tensor_proto = "\08\03\12\00\3A\01\01"}
  tf_mlrt.set_resource %one {index = 0}
  return
}

func.func private @negate(%x: !t) -> !t {
  %future = tf_mlrt.async_executeop(%x) {node_def = "", op_key = 1 : i32} : (!t) -> !f
  %y = tf_mlrt.await %future
  return %y : !t
}

func.func private @increment(%x: !t) -> !t {
  %one = tf_mlrt.get_resource {indices = [0]} : !t
  %y = tf_mlrt.executeop(%x, %one) {node_def = "", op_key = 0 : i32} : (!t, !t) -> !t
  return %y : !t
}

func.func private @is_less(%x: !t, %y: !t) -> !t {
  %less = tf_mlrt.executeop(%x, %y) {node_def = "", op_key = 2 : i32} : (!t, !t) -> !t
  return %less : !t
}

func.func private @relay(%start: !f, %in: !f, %out: !p) {
  mlrt.await_control %start
  %x = tf_mlrt.await %in
  %y = func.call @negate(%x) : (!t) -> !t
  tf_mlrt.promise_return %out, %y
}

func.func private @signal(%p: !p) {
  mlrt.promise_control %p
  return
}

func.func @cells(%x: !t) -> (!t, !t, !t, !t) {
  %p:3, %f:3 = "tf_mlrt.allocate_futures"() {num_futures = 3 : i32, resultSegmentSizes = array<i32: 3, 3>} : () -> (!p, !p, !p, !f, !f, !f)
  %go, %started = "mlrt.allocate_control_futures"() {num = 1 : i32, resultSegmentSizes = array<i32: 1, 1>} : () -> (!p, !f)
  tf_mlrt.promise_future %p#2, %f#1
  %h0 = mlrt.async(%started, %f#0, %p#1) {callee = @relay} : (!f, !f, !p) -> !h
  %h1 = mlrt.async(%go) {callee = @signal} : (!p) -> !h
  mlrt.await_all_handle %h1 : !h
  tf_mlrt.promise %p#0, %x
  %parts:2 = tf_mlrt.async_executeop(%x) {node_def = "", op_key = 3 : i32} : (!t) -> (!f, !f)
  %batch = tf_mlrt.batch_function(%x) {device = "", f = @increment, node_def = ""} : (!t) -> !f
  "tf_mlrt.cancel"() : () -> ()
  mlrt.await_all_control %started, %parts#0 : !f, !f
  %r:4 = tf_mlrt.await_all %f#0, %f#2, %parts#1, %batch : !t, !t, !t, !t
  mlrt.await_handle %h0
  return %r#0, %r#1, %r#2, %r#3 : !t, !t, !t, !t
}

func.func @branches() -> (!t, !t, !t, !t, !t) {
  %five = tf_mlrt.constop {tensor_proto = "\08\03\12\00\3A\01\05"}
  %empty = tf_mlrt.constop {tensor_proto = "\08\01\12\02\12\00"}
  %yes = tf_mlrt.predicate %five
  %no = tf_mlrt.predicate %empty
  %a = mlrt.cond %yes @negate @increment(%five) : (!t) -> (!t)
  %b = mlrt.cond %no @negate @increment(%five) : (!t) -> (!t)
  %negative = tf_mlrt.tensor_to_int32 %a
  %first = arith.constant 0 : i32
  %c = mlrt.case %negative [@negate, @negate, @increment](%b) : (!t) -> (!t)
  %d = mlrt.case %first [@negate, @increment](%c) : (!t) -> (!t)
  %e = tf_mlrt.bool_to_tensor %yes
  return %a, %b, %c, %d, %e : !t, !t, !t, !t, !t
}

func.func private @count(%i: !t, %n: !t) -> (!t, !t, i1) {
  %next = func.call @increment(%i) : (!t) -> !t
  %less = func.call @is_less(%next, %n) : (!t, !t) -> !t
  %go = tf_mlrt.predicate %less
  return %next, %n, %go : !t, !t, i1
}

func.func private @add_number(%in: !f, %out: !p, %i: !t, %same: !t) {
  %total = tf_mlrt.await %in
  %sum = tf_mlrt.executeop(%total, %i) {node_def = "", op_key = 0 : i32} : (!t, !t) -> !t
  tf_mlrt.promise_return %out, %sum
}

func.func private @count_and_add(%go: !p, %i_in: !f, %i_out: !p, %total_in: !f, %total_out: !p, %n: !t) {
  %i = tf_mlrt.await %i_in
  %next = func.call @increment(%i) : (!t) -> !t
  %less = func.call @is_less(%next, %n) : (!t, !t) -> !t
  tf_mlrt.promise %i_out, %next
  tf_mlrt.promise %go, %less
  func.call @add_number(%total_in, %total_out, %next, %next) : (!f, !p, !t, !t) -> ()
  return
}

// n, the sum of 0 to n - 1, false, the sum of 1 to n, and n.
func.func @loops(%n: !t) -> (!t, !t, !t, !t, !t) {
  %zero = tf_mlrt.constop {tensor_proto = "\08\03\12\00"}
  %less = func.call @is_less(%zero, %n) : (!t, !t) -> !t
  %go = tf_mlrt.predicate %less
  %a:3 = mlrt.while %go @count(%zero, %n) : (!t, !t) -> (!t, !t, i1)
  %b = tf_mlrt.map_fn(%n, %zero) {body_fn = @add_number, num_tensor_list_or_flow_in = 1 : i32} : (!t, !t) -> !t
  %c:4 = tf_mlrt.async_while @count_and_add(%less, %zero, %zero, %n) {invariant_size = 1 : i32} : (!t, !t, !t, !t) -> (!f, !f, !f, !f)
  %d:3 = tf_mlrt.await_all %c#0, %c#2, %c#3 : !t, !t, !t
  return %a#0, %b, %d#0, %d#1, %d#2 : !t, !t, !t, !t, !t
}

func.func @scalar() -> i32 {
  %one = tf_mlrt.get_resource {indices = [0]} : !t
  %negated = func.call @negate(%one) : (!t) -> !t
  %number = tf_mlrt.tensor_to_int32 %negated
  return %number : i32
}

func.func @broken_promise() -> !t {
  %p, %f = "tf_mlrt.allocate_futures"() {num_futures = 1 : i32, resultSegmentSizes = array<i32: 1, 1>} : () -> (!p, !f)
  %x = tf_mlrt.await %f
  return %x : !t
}

// The condition fails, and the branch for a false one would call itself for ever.
func.func @recursion(%x: !t) -> !t {
  %one = tf_mlrt.get_resource {indices = [0]} : !t
  %less = func.call @is_less(%x, %one) : (!t, !t) -> !t
  %done = tf_mlrt.predicate %less
  %y = mlrt.cond %done @negate @recursion(%x) : (!t) -> (!t)
  return %y : !t
}
