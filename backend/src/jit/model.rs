//! Running functions of tensors.

use weft_passes::mlrt::{LOADER, host_entry_name, tensor_proto};
use weft_passes::prelude::*;
use weft_runtime::tensor::{self, Canceller, Kernels, Session, Tensor};

use super::{Jit, JitBuilder};

/// A compiled module of `tf` ops, or of any later stage, with its kernels and variables.
///
/// ```
/// use weft_backend::jit::Jit;
/// use weft_ir::prelude::*;
/// use weft_runtime::tensor::{Kernels, Tensor};
///
/// let source = r#"
///   func.func @square(%x: tensor<?xi32>) -> tensor<?xi32> {
///     %y = "tf.Mul"(%x, %x) : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
///     return %y : tensor<?xi32>
///   }"#;
/// let mut ir = Ir::new(&Context::new(weft_dialects::all()));
/// let module = weft_parser::parse(&mut ir, source)?;
/// let mut model = Jit::builder().compile_model(&mut ir, module, Kernels::standard())?;
/// let results = model.call("square", vec![Tensor::vector(vec![2, 3])])?;
/// assert_eq!(results, [Tensor::vector(vec![4, 9])]);
/// # Ok::<(), Diagnostic>(())
/// ```
pub struct Model {
    jit: Jit,
    session: Session,
    /// The parameters of each function, as they were before the lowering erased their types.
    parameters: Map<String, Types>,
}

impl JitBuilder {
    /// As [`compile`](Self::compile), for a module of tensor ops. It builds each op's kernel and runs the
    /// module's initializer, so an op that has no kernel is an error here.
    pub fn compile_model(self, ir: &mut Ir, module: Module, kernels: Kernels) -> Result<Model> {
        let functions = module.body(ir).ops(ir).filter_map(|op| op.cast::<weft_dialects::func::Func>(ir));
        let parameters =
            functions.map(|func| (func.sym_name(ir).value(ir).into(), func.parameter_types(ir))).collect();
        let jit = self.compile(ir, module)?;
        let mut model = Model { session: Session::new(&jit.runtime, kernels), jit, parameters };
        if model.jit.entry(LOADER).is_ok() {
            model.run(Vec::new(), |jit| jit.call::<()>(LOADER, ()))?;
        }
        Ok(model)
    }
}

impl Model {
    /// Calls the public function `name`, which takes and gives only tensors.
    ///
    /// If a kernel fails, the error names its op, and the model can be called again.
    pub fn call(&mut self, name: &str, arguments: Vec<Tensor>) -> Result<Vec<Tensor>> {
        if !self.has_tensor_function(name) {
            self.jit.entry(name)?;
            return Err(Diagnostic::new(format_args!("'{name}' is not a public function of tensors")));
        }
        self.check_arguments(name, &arguments)?;
        Ok(self.run(arguments, |jit| jit.call::<()>(&host_entry_name(name), ()))?.1)
    }

    /// Whether [`call`](Self::call) can call `name`.
    pub fn has_tensor_function(&self, name: &str) -> bool {
        self.jit.executable.entries.contains_key(&host_entry_name(name))
    }

    /// Lets `work` use the module as a plain [`Jit`], as it must for a function of scalars. An error of a
    /// kernel becomes the error of the whole.
    pub fn with_jit<T>(&mut self, work: impl FnOnce(&mut Jit) -> Result<T>) -> Result<T> {
        Ok(self.run(Vec::new(), work)?.0)
    }

    /// A handle with which another thread can cancel a call.
    pub fn canceller(&self) -> Canceller {
        self.session.canceller()
    }

    /// Frees the constants and variables, and gives the module back, to count what has leaked.
    pub fn release(mut self) -> Jit {
        self.session.release(&mut self.jit.runtime);
        self.jit
    }

    fn run<T>(
        &mut self,
        arguments: Vec<Tensor>,
        work: impl FnOnce(&mut Jit) -> Result<T>,
    ) -> Result<(T, Vec<Tensor>)> {
        self.session.begin(&self.jit.runtime, arguments).map_err(|error| located(&self.jit.cx, &error))?;
        let outcome = work(&mut self.jit);
        let (cx, kernel_error) = (&self.jit.cx, self.session.take_error());
        let results = self.session.end(&self.jit.runtime);
        match (kernel_error, outcome) {
            (None, outcome) => Ok((outcome?, results.map_err(|error| located(cx, &error))?)),
            (Some(error), Ok(_)) => Err(located(cx, &error)),
            // Either may have caused the other.
            (Some(error), Err(failure)) => {
                Err(located(cx, &error).note(format_args!("the program stopped: {}", failure.message())))
            }
        }
    }

    fn check_arguments(&self, name: &str, arguments: &[Tensor]) -> Result {
        let (cx, Some(parameters)) = (&self.jit.cx, self.parameters.get(name)) else { return Ok(()) };
        let (wanted, given) = (parameters.len(), arguments.len());
        ensure!(wanted == given, "'{name}' takes {wanted} arguments, but was given {given}");
        for (position, (&ty, argument)) in parameters.iter().zip(arguments).enumerate() {
            let (data_type, shape) = (argument.data_type(), argument.shape());
            let agrees = |(&wanted, &size): (&i64, &usize)| wanted == DYNAMIC || wanted == size as i64;
            let fits = |sizes: &[i64]| sizes.len() == shape.len() && sizes.iter().zip(shape).all(agrees);
            ensure!(
                ty.element_type(cx)
                    .is_none_or(|element| element.display(cx).to_string() == data_type.to_string())
                    && ty.ranked_shape(cx).is_none_or(fits),
                "argument #{position} of '{name}' must be a {}, but has shape {shape:?} and elements of {data_type}",
                ty.display(cx)
            );
        }
        Ok(())
    }
}

/// The tensor that a `dense<...>` attribute holds.
pub fn tensor_of_attribute(cx: &Context, attribute: Attribute) -> Result<Tensor> {
    let elements = attribute.cast(cx).ok_or_else(|| Diagnostic::new("expected a dense attribute"))?;
    Tensor::from_proto(&tensor_proto(cx, elements)?).map_err(Diagnostic::new)
}

fn located(cx: &Context, error: &tensor::Error) -> Diagnostic {
    let location = error.location().and_then(|place| {
        let (place, column) = place.rsplit_once(':')?;
        let (file, line) = place.rsplit_once(':')?;
        Some(Location::file(cx, file, line.parse().ok()?, column.parse().ok()?))
    });
    let diagnostic = Diagnostic::new(error.message());
    location.into_iter().fold(diagnostic, |diagnostic, location| diagnostic.or_at(cx, location))
}
