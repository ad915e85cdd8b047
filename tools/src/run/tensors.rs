//! What `weft-run` does with a module of tensor ops.

use std::time::Instant;

use clap::builder::RangedU64ValueParser;
use clap::{Arg, ArgAction};
use weft_backend::jit::tensor::{Kernels, Tensor};
use weft_backend::jit::{JitBuilder, Model, tensor_of_attribute};
use weft_dialects::func::Func;
use weft_dialects::tf_mlrt::INITIALIZER;
use weft_passes::mlrt::LOADER;
use weft_passes::prelude::*;
use weft_passes::transforms::SymbolDCE;

use crate::flags::{Flags, option};

pub(super) fn flags() -> [Arg; 2] {
    [
        option(
            "arg",
            "TENSOR",
            "The next argument of a function of tensors: a dense attribute or a .npy file",
        )
        .action(ArgAction::Append),
        option("time-calls", "N", "Call a function of tensors N more times, and report the time of one call")
            .value_parser(RangedU64ValueParser::<usize>::new().range(1..=1 << 24)),
    ]
}

/// Compiles `module`, calls the function `name`, and returns the text of each result.
pub(super) fn execute(
    builder: JitBuilder,
    ir: &mut Ir,
    module: Module,
    name: &str,
    flags: &Flags,
) -> Result<Vec<String>> {
    let arguments =
        flags.texts("arg").iter().map(|text| read_argument(ir, text)).collect::<Result<Vec<_>>>()?;
    keep_only_entry(&mut ir.rewriter(), module, name)?;
    let mut model = builder.compile_model(ir, module, Kernels::standard())?;
    let lines = if model.has_tensor_function(name) || !arguments.is_empty() {
        let expected = flags.text("entry-point-result");
        if let Some(expected) = expected.filter(|&expected| expected != "void") {
            return Err(Diagnostic::new(format_args!(
                "'{name}' gives tensors, but `--entry-point-result` asks for {expected}"
            )));
        }
        let results = model.call(name, arguments.clone())?;
        if let Some(&count) = flags.get("time-calls") {
            time_calls(&mut model, name, &arguments, count)?;
        }
        results.iter().filter(|_| expected.is_none()).map(Tensor::to_string).collect()
    } else {
        model.with_jit(|jit| super::call(jit, name, flags))?
    };
    super::finish(model.release(), flags).map(|()| lines)
}

fn read_argument(cx: &Context, text: &str) -> Result<Tensor> {
    if text.ends_with(".npy") {
        let file = std::fs::read(text).map_err(|error| error.to_string());
        let tensor = file.and_then(|file| Tensor::from_npy(&file).map_err(|error| error.to_string()));
        return tensor.map_err(|reason| Diagnostic::new(format_args!("cannot read '{text}': {reason}")));
    }
    let tensor =
        weft_parser::parse_attribute(cx, text).and_then(|attribute| tensor_of_attribute(cx, attribute));
    tensor.map_err(|error| {
        Diagnostic::new(format_args!("cannot read the argument '{text}': {}", error.message()))
    })
}

/// Erases the functions that the entry cannot reach, so that their ops need no kernels.
fn keep_only_entry(rw: &mut Rewriter, module: Module, name: &str) -> Result {
    let Some(entry) = module.lookup::<Func>(rw, name).filter(|_| module.lookup::<Op>(rw, LOADER).is_none())
    else {
        return Ok(());
    };
    for func in module.body(rw).ops(rw).filter_map(|op| op.cast::<Func>(rw)).collect::<Vec<_>>() {
        if func.entry(rw).is_some() && (func == entry || func.sym_name(rw).value(rw) == INITIALIZER) {
            rw.remove_attribute(func, "sym_visibility");
        } else {
            func.make_private(rw);
        }
    }
    SymbolDCE::default().run(*module, rw)
}

fn time_calls(model: &mut Model, name: &str, arguments: &[Tensor], count: usize) -> Result {
    let time_one = |_| {
        let (arguments, start) = (arguments.to_vec(), Instant::now());
        model.call(name, arguments).map(|_| start.elapsed().as_secs_f64() * 1e6)
    };
    let mut times = (0..count).map(time_one).collect::<Result<Vec<f64>>>()?;
    times.sort_by(f64::total_cmp);
    crate::report::say(format!(
        "{count} calls: median {:.1} us, fastest {:.1} us",
        times[count / 2],
        times[0]
    ));
    Ok(())
}
