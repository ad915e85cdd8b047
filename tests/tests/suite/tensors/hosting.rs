//! Running models from Rust: kernels of one's own, errors, state and arguments.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use weft::jit::Model;
use weft::jit::tensor::{Error, Kernels, NodeDef, Tensor, kernel};
use weft::prelude::*;

use super::{assert_no_leak, compile, tensor};
use crate::support::read;

const CUSTOM: &str = r#"
  func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
    %y = "tf.Scale"(%x) {factor = 2.5 : f32} : (tensor<?xf32>) -> tensor<?xf32>
    return %y : tensor<?xf32>
  }"#;

fn with_kernels(text: &str, kernels: Kernels) -> Result<Model> {
    let (mut ir, module) = read(text);
    Jit::builder().threads(2).compile_model(&mut ir, module, kernels)
}

#[test]
fn a_kernel_of_ones_own_runs_fails_and_panics() {
    let mut kernels = Kernels::standard();
    kernels.register("Scale", |node| {
        let factor = node.float("factor")?.unwrap();
        kernel(move |[x]| match x.elements::<f32>()? {
            [] => Err(Error::new("nothing to scale")),
            [_] => panic!("too short"),
            elements => Ok(Tensor::vector(elements.iter().map(|x| x * factor).collect())),
        })
    });
    let mut model = with_kernels(CUSTOM, kernels).unwrap();
    let mut call = |elements: &[f32]| model.call("main", vec![Tensor::vector(elements.to_vec())]);

    let error = call(&[]).unwrap_err();
    assert_eq!(error.message(), "'tf.Scale' op (node 'Scale_0') failed: nothing to scale");
    assert_eq!(error.position().unwrap().line, 3);
    assert!(call(&[1.0]).unwrap_err().message().ends_with("its kernel panicked: too short"));
    assert_eq!(call(&[2.0, -4.0]).unwrap(), [Tensor::vector(vec![5.0_f32, -10.0])]);
    assert_no_leak(model);
}

#[test]
fn an_op_without_a_kernel_is_refused_before_any_call() {
    let error = with_kernels(CUSTOM, Kernels::standard()).err().unwrap();
    assert_eq!(error.message(), "'tf.Scale' op (node 'Scale_0') has no kernel");
}

#[test]
fn a_tensor_is_freed_or_reused_after_its_last_use() {
    let shared = Arc::new(AtomicUsize::new(0));
    let (mut kernels, counter) = (Kernels::standard(), shared.clone());
    kernels.register("Probe", move |_| {
        let counter = counter.clone();
        kernel(move |[mut x]| {
            counter.fetch_add(
                usize::from(weft::jit::tensor::SharedTensor::get_mut(&mut x).is_none()),
                Ordering::Relaxed,
            );
            Ok(Tensor::clone(&x))
        })
    });
    let text = r#"
      !t = tensor<i32>
      func.func @main(%a: !t) -> !t {
        %b = "tf.Probe"(%a) : (!t) -> !t
        %c = "tf.Probe"(%b) : (!t) -> !t
        %d = "tf.Sub"(%c, %b) : (!t, !t) -> !t
        %e = "tf.Probe"(%d) : (!t) -> !t
        return %e : !t
      }"#;
    let mut model = with_kernels(text, kernels).unwrap();
    assert_eq!(model.call("main", vec![Tensor::scalar(7)]).unwrap(), [Tensor::scalar(0)]);
    assert_eq!(shared.load(Ordering::Relaxed), 1, "only %b is still needed when it is probed");
}

#[test]
fn variables_last_from_call_to_call() {
    let text = r#"
      !t = tensor<i64>
      !h = tensor<!tf_type.resource>
      func.func @reset(%x: !t) {
        %h = "tf.VarHandleOp"() {shared_name = "total"} : () -> !h
        "tf.AssignVariableOp"(%h, %x) : (!h, !t) -> ()
        return
      }
      func.func @add(%x: !t) -> !t {
        %h = "tf.VarHandleOp"() {shared_name = "total"} : () -> !h
        "tf.AssignAddVariableOp"(%h, %x) : (!h, !t) -> ()
        %sum = "tf.ReadVariableOp"(%h) : (!h) -> !t
        return %sum : !t
      }"#;
    let mut model = compile(text, "tf-mlrt-pipeline", 4);
    let mut call = |name, number: i64| model.call(name, vec![Tensor::scalar(number)]);
    assert!(call("add", 1).unwrap_err().message().ends_with("the variable 'total' has no value"));
    assert_eq!(call("reset", 10).unwrap(), []);
    assert_eq!(call("add", 1).unwrap(), [Tensor::scalar(11_i64)]);
    assert_eq!(call("add", 5).unwrap(), [Tensor::scalar(16_i64)]);
    assert_no_leak(model);
}

#[test]
fn a_failure_anywhere_ends_the_call_without_a_leak() {
    let text = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tensorflow/models/while_recurrence.mlir"
    ))
    .unwrap();
    for threads in [1, 4] {
        let (mut kernels, countdown) = (Kernels::standard(), Arc::new(AtomicUsize::new(0)));
        let remaining = countdown.clone();
        kernels.register("Identity", move |_| {
            let remaining = remaining.clone();
            kernel(move |[x]| {
                if remaining.fetch_sub(1, Ordering::Relaxed) == 0 { Err(Error::new("now")) } else { Ok(x) }
            })
        });
        let (mut ir, module) = read(&text);
        let pipeline =
            Pipeline::parse("tf-mlrt-pipeline{enable-while-parallel-iterations=true}", &passes::all());
        pipeline.unwrap().run(module, &mut ir.rewriter()).unwrap();
        let mut model = Jit::builder().threads(threads).compile_model(&mut ir, module, kernels).unwrap();
        let failures = (0..).take_while(|&successes| {
            countdown.store(successes, Ordering::Relaxed);
            model.call("main", Vec::new()).is_err_and(|error| error.message().ends_with("failed: now"))
        });
        assert!(failures.count() > 40);
        countdown.store(usize::MAX, Ordering::Relaxed);
        assert_eq!(model.call("main", Vec::new()).unwrap()[0], Tensor::scalar(5));
        assert_no_leak(model);
    }
}

#[test]
fn a_cancelled_call_fails_at_its_next_check() {
    let mut model = compile(r#"func.func @main() { "tf_mlrt.cancel"() : () -> () return }"#, "lower-mlrt", 1);
    model.canceller().cancel();
    assert_eq!(model.call("main", Vec::new()).unwrap_err().message(), "the call was cancelled");
    assert_eq!(model.call("main", Vec::new()).unwrap(), []);
}

#[test]
fn a_kernels_error_is_reported_when_an_assertion_then_stops_the_program() {
    let text = r#"
      func.func @main(%x: !tf_mlrt.tensor) {
        %flag = tf_mlrt.get_resource {indices = [7]} : !tf_mlrt.tensor
        %holds = tf_mlrt.predicate %flag
        cf.assert %holds, "the flag is off"
        return
      }"#;
    let (mut ir, module) = read(text);
    let mut model =
        Jit::builder().capture_output().compile_model(&mut ir, module, Kernels::standard()).unwrap();
    let error = model.call("main", vec![Tensor::scalar(1)]).unwrap_err().to_string();
    assert!(error.contains("nothing was set at index 7"), "{error}");
    assert!(error.contains("the program stopped: assertion failed: the flag is off"), "{error}");
}

#[test]
fn tensors_print_as_attributes_that_read_back() {
    for text in [
        "dense<[[1.000000e+00, -3.3333334e-01], [0x7F800000, 1.000000e-45]]> : tensor<2x2xf32>",
        "dense<[[[7], [7]]]> : tensor<1x2x1xi64>",
        "dense<-0.000000e+00> : tensor<f64>",
        "dense<[[], []]> : tensor<2x0xi1>",
        "dense<> : tensor<0x3xi32>",
        r#"dense<["a\22\FF", ""]> : tensor<2x!tf_type.string>"#,
    ] {
        assert_eq!(tensor(text).to_string(), text);
    }
}

#[test]
fn npy_files_are_read_in_any_order_of_bytes_and_axes() {
    let file = |header: &str, data: &[u8]| {
        [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), data].concat()
    };
    let read = |header, data: &[u8]| Tensor::from_npy(&file(header, data)).map_err(|error| error.to_string());
    let data: Vec<u8> = (0..6_i32).flat_map(i32::to_be_bytes).collect();
    let by_columns = read("{'descr': '>i4', 'fortran_order': True, 'shape': (2, 3), }", &data);
    assert_eq!(by_columns, Ok(tensor("dense<[[0, 2, 4], [1, 3, 5]]> : tensor<2x3xi32>")));
    let scalar = read("{'descr': '<f8', 'fortran_order': False, 'shape': (), }", &1.5_f64.to_le_bytes());
    assert_eq!(scalar, Ok(Tensor::scalar(1.5)));
    let short = read("{'descr': '|b1', 'fortran_order': False, 'shape': (3,), }", &[1, 0]);
    assert_eq!(short, Err("the shape [3] needs 3 elements, not 2".into()));
    let complex = read("{'descr': '<c8', 'fortran_order': False, 'shape': (), }", &[]);
    assert_eq!(complex, Err("NumPy's element type '<c8' is not supported".into()));
    assert!(Tensor::from_npy(b"\x93NUMPY\x01\x00\xff\xff{").is_err());
}

#[test]
fn node_defs_are_read_in_every_spelling_of_protobuf_text() {
    let text = br#"op: 'Sq' "ueeze"; # a comment
      attr: < key: "dims", value { list { i: [1, -2] i: 3 } } >
      attr { key: "text" value { s: "\101\x42\n\"" } }"#;
    let node = NodeDef::parse(text).unwrap();
    assert_eq!(node.op(), "Squeeze");
    assert_eq!(node.integers("dims"), Ok(Some(vec![1, -2, 3])));
    assert_eq!(node.string("text"), Ok(Some("AB\n\"".into())));
    assert_eq!(node.flag("absent"), Ok(None));
    assert!(node.flag("dims").is_err());
    for length in 0..text.len() {
        assert!(NodeDef::parse(&text[..length]).is_err() || !text[..length].ends_with(b"{"));
    }
    assert!(NodeDef::parse("a {".repeat(100_000).as_bytes()).is_err());
}

/// The runtime that serves programs compiled ahead of time catches `SIGABRT`, which a host must not inherit.
#[test]
#[cfg(target_os = "linux")]
fn dropping_a_model_leaves_the_hosts_signals_alone() {
    const SIGABRT: u32 = 6;
    let text = r#"func.func @main() -> tensor<i32> {
      %x = "tf.Const"() {value = dense<7> : tensor<i32>} : () -> tensor<i32>
      return %x : tensor<i32>
    }"#;
    let mut model = with_kernels(text, Kernels::standard()).unwrap();
    assert_eq!(model.call("main", Vec::new()).unwrap(), [tensor("dense<7> : tensor<i32>")]);
    drop(model);
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
    assert_eq!(u64::from_str_radix(caught.trim(), 16).unwrap() >> (SIGABRT - 1) & 1, 0);
}
