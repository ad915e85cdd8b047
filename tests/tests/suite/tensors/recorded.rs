//! Weft's results against those of TensorFlow, which the scripts in `tests/tensorflow` recorded.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use weft::jit::tensor::{Kernels, Tensor};

use super::{assert_no_leak, compile, tensor};

fn recorded(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tensorflow").join(name)
}

fn agree(expected: &[Tensor], actual: &[Tensor]) -> bool {
    let floats = |tensor: &Tensor| match tensor.elements::<f32>() {
        Ok(narrow) => Some((narrow.iter().map(|&x| f64::from(x)).collect::<Vec<_>>(), 1e-5)),
        Err(_) => Some((tensor.elements::<f64>().ok()?.to_vec(), 1e-12)),
    };
    let one = |(expected, actual): (&Tensor, &Tensor)| match floats(expected).zip(floats(actual)) {
        Some(((wanted, tolerance), (found, _))) => {
            let is_close = |(x, y): (f64, f64)| match x.is_finite() {
                true => (x - y).abs() <= tolerance * (1.0 + x.abs()),
                false => x == y || (x.is_nan() && y.is_nan()),
            };
            (expected.shape(), expected.data_type()) == (actual.shape(), actual.data_type())
                && wanted.into_iter().zip(found).all(is_close)
        }
        None => expected == actual,
    };
    expected.len() == actual.len() && expected.iter().zip(actual).all(one)
}

/// One line of `kernels.txt`.
struct Case<'a> {
    line: &'a str,
    operands: Vec<Tensor>,
    /// `None` if TensorFlow refuses the operands.
    results: Option<Vec<Tensor>>,
    /// The signature and body of a function that runs the op on operands of any shape.
    function: String,
}

impl<'a> Case<'a> {
    fn read(line: &'a str) -> Self {
        let (application, outcome) = line.split_once(" => ").unwrap();
        let mut parts = application.split(" | ");
        let (op, attributes) = parts.next().unwrap().split_once(' ').unwrap();
        let operands: Vec<Tensor> = parts.map(tensor).collect();
        let results = (outcome != "error").then(|| outcome.split(" | ").map(tensor).collect::<Vec<_>>());

        let types =
            |tensors: &[Tensor]| tensors.iter().map(|it| format!("tensor<*x{}>", it.data_type())).collect();
        let (inputs, outputs): (Vec<_>, Vec<_>) =
            (types(&operands), types(results.as_deref().unwrap_or(&operands[..1])));
        let list =
            |count, each: &dyn Fn(usize) -> String| (0..count).map(each).collect::<Vec<_>>().join(", ");
        let parameters = list(inputs.len(), &|at| format!("%a{at}: {}", inputs[at]));
        let (arguments, values) =
            (list(inputs.len(), &|at| format!("%a{at}")), list(outputs.len(), &|at| format!("%r{at}")));
        let (inputs, outputs) = (inputs.join(", "), outputs.join(", "));
        let function = format!(
            "({parameters}) -> ({outputs}) {{
               {values} = \"tf.{op}\"({arguments}) {attributes} : ({inputs}) -> ({outputs})
               return {values} : {outputs}
             }}"
        );
        Self { line, operands, results, function }
    }
}

#[test]
fn kernels_agree_with_tensorflow() {
    let text = fs::read_to_string(recorded("kernels.txt")).unwrap();
    let mut cases: Vec<Case> = text.lines().map(Case::read).collect();
    cases.sort_by(|a, b| a.function.cmp(&b.function));
    let groups: Vec<&[Case]> = cases.chunk_by(|a, b| a.function == b.function).collect();
    let mut module = String::new();
    for (number, group) in groups.iter().enumerate() {
        writeln!(module, "func.func @f{number}{}", group[0].function).unwrap();
    }
    let mut model = compile(&module, "tf-mlrt-assign-op-key, tf-to-mlrt", 1);
    let mut faults = String::new();
    for (number, group) in groups.iter().enumerate() {
        for case in *group {
            let is_refusal = |message: &str| message.contains(" failed: ") && !message.contains("its kernel");
            match (&case.results, model.call(&format!("f{number}"), case.operands.clone())) {
                (Some(expected), Ok(actual)) if agree(expected, &actual) => {}
                (None, Err(error)) if is_refusal(error.message()) => {}
                (_, Ok(actual)) => writeln!(faults, "{}\n  gave {}", case.line, actual[0]).unwrap(),
                (_, Err(error)) => writeln!(faults, "{}\n  gave {}", case.line, error.message()).unwrap(),
            }
        }
    }
    assert!(faults.is_empty(), "{faults}");
    assert_no_leak(model);
}

#[test]
fn models_agree_with_tensorflow() {
    let settings = [
        ("lower-mlrt", 1),
        ("tf-mlrt-pipeline", 4),
        ("tf-mlrt-pipeline{tfrt-cost-threshold=16 enable-while-parallel-iterations=true}", 2),
    ];
    let mut paths: Vec<PathBuf> =
        fs::read_dir(recorded("models")).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "mlir"));
    assert!(!paths.is_empty());
    for path in paths {
        let expected: Vec<Tensor> =
            fs::read_to_string(path.with_extension("expected")).unwrap().lines().map(tensor).collect();
        for (pipeline, threads) in settings {
            let mut model = compile(&fs::read_to_string(&path).unwrap(), pipeline, threads);
            let actual = model.call("main", Vec::new()).unwrap();
            assert!(agree(&expected, &actual), "{} after {pipeline} gave {actual:?}", path.display());
            assert_no_leak(model);
        }
    }
}

/// An op that the dialect does not know would be ordered against every other op with effects.
#[test]
fn the_dialect_knows_the_effects_of_every_kernel() {
    let cx = weft::Context::new([weft::dialects::tf::DIALECT]);
    let kernels = Kernels::standard();
    let unknown: Vec<&str> =
        kernels.ops().into_iter().filter(|op| cx.op_def(format!("tf.{op}")).is_none()).collect();
    assert_eq!(unknown, [] as [&str; 0]);
}
