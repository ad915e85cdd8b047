//! Fitting the two functions of a `tf.While` to the one of an `mlrt.while`.

use weft_dialects::func::{self, Func};
use weft_dialects::{mlrt, tf, tf_mlrt};

use crate::mlrt::functions::{Deriver, function, reference};
use crate::prelude::*;

/// The wrappers made so far, which loops with the same functions share.
pub(super) struct WhileWrappers {
    deriver: Deriver,
    predicates: Map<Func, Func>,
    bodies: Map<(Func, Func), Func>,
}

impl WhileWrappers {
    pub fn new(module: Module) -> Self {
        Self { deriver: Deriver::new(module), predicates: Map::default(), bodies: Map::default() }
    }

    /// Builds the loop that does what `op` does. It has one more result.
    pub fn convert(&mut self, rw: &mut Rewriter, op: tf::While) -> Result<mlrt::While> {
        let find =
            |name| function(rw, *op, name).ok_or_else(|| Diagnostic::new("must refer to 'func.func' ops"));
        let (condition, body) = (find(op.cond(rw))?, find(op.body(rw))?);
        let holder = op.enclosing::<Func>(rw).expect("only the ops of functions are converted");
        let carried: Types = op.operand_types(rw).collect();
        let results: Types = carried.iter().copied().chain([Type::I1]).collect();
        let deriver = &mut self.deriver;

        let predicate = *self.predicates.entry(condition).or_insert_with(|| {
            let wrapper =
                deriver.define(rw.after(holder), condition, "/tf_mlrt_predicate", &carried, &[Type::I1]);
            let verdict = call_with_arguments(rw, condition)[0];
            let flag = tf_mlrt::Predicate::build(rw, verdict).result(rw);
            func::Return::build(rw, &[flag]);
            wrapper
        });
        let step = *self.bodies.entry((condition, body)).or_insert_with(|| {
            let wrapper = deriver.define(rw.after(holder), body, "/tf_mlrt_body", &carried, &results);
            let mut values = call_with_arguments(rw, body);
            values.push(func::Call::to(rw, predicate, &values).result_at(rw, 0));
            func::Return::build(rw, &values);
            wrapper
        });
        let values = op.inputs(rw);
        let go = func::Call::to(rw.before(op), predicate, &values).result_at(rw, 0);
        Ok(mlrt::While::build(rw, go, &values, reference(rw, step), &results))
    }
}

fn call_with_arguments(rw: &mut Rewriter, callee: Func) -> Values {
    let arguments: Values = rw.current_block().arguments(rw).collect();
    func::Call::to(rw, callee, &arguments).outputs(rw)
}
