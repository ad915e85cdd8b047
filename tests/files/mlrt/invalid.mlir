// RUN: weft-opt %s --split-input-file --verify-diagnostics --tf-to-mlrt --convert-mlrt-to-async -o /dev/null

// expected-error @+1 {{unknown type: past}}
func.func private @f(!mlrt.past)

// -----

// expected-error @+1 {{expected 'x' or '>'}}
func.func private @f() attributes {tf.shape = #tf_type.shape<2, 3>}

// -----

func.func @f() {
  // expected-error @+1 {{refers to @missing, which is not a function}}
  %h = mlrt.async() {callee = @missing} : () -> !mlrt.async_handle
  return
}

// -----

func.func @f(%c: i1, %x: i32) {
  // expected-error @+1 {{needs @f to have type (i32) -> (), but it has (i1, i32) -> ()}}
  mlrt.cond %c @f @f(%x) : (i32) -> ()
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{needs at least one branch}}
  mlrt.case %i []() : () -> ()
  return
}

// -----

func.func @f(%c: i1, %x: i32) {
  // expected-error @+1 {{needs a result for each value, then an i1}}
  %r = mlrt.while %c @f(%x) : (i32) -> (i32)
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{allocates 2 cells, but has 1 promises and 1 futures}}
  %p, %f = "tf_mlrt.allocate_futures"() {num_futures = 2 : i32, resultSegmentSizes = array<i32: 1, 1>} : () -> (!mlrt.promise, !mlrt.future)
  return
}

// -----

func.func @f(%x: !tf_mlrt.tensor) {
  // expected-error @+1 {{cannot have 1 invariants among 0 values}}
  %r = tf_mlrt.async_while @f(%x) {invariant_size = 1 : i32} : (!tf_mlrt.tensor) -> (!mlrt.future)
  return
}

// -----

func.func @f(%x: tensor<f32>) {
  // expected-error @+1 {{does not have op_key defined}}
  %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%x: tensor<f32>) {
  // expected-note @+1 {{has the same key}}
  %y = "tf.Neg"(%x) {__op_key = 3} : (tensor<f32>) -> tensor<f32>
  // expected-error @+1 {{Key 3 already registered.}}
  %z = "tf.Abs"(%x) {__op_key = 3} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

// expected-error @+1 {{has the reference type tensor<!tf_type.f32ref>}}
func.func private @f(tensor<!tf_type.f32ref>)

// -----

func.func @f() {
  // expected-error @+1 {{must be compiled by XLA}}
  "tf.StatefulPartitionedCall"() {f = @f, _XlaMustCompile = true} : () -> ()
  return
}

// -----

func.func @f(%x: !tf_mlrt.tensor) {
  // expected-error @+1 {{has the key 9, which no 'tf_mlrt.createop' has}}
  tf_mlrt.executeop(%x) {node_def = "op: 'NoOp'", op_key = 9 : i32} : (!tf_mlrt.tensor) -> ()
  return
}

// -----

func.func @f(%x: !tf_mlrt.tensor) {
  // expected-error @+1 {{cannot run, since devices and IFRT are not supported}}
  %key, %tensor = "tf_mlrt.ifrt_load_variable"(%x) : (!tf_mlrt.tensor) -> (!tf_mlrt.tensor, !mlrt.future)
  return
}
