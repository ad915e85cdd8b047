//! Making the loads of restored variables asynchronous.

use weft_dialects::{tf, tf_mlrt};

use super::functions::first_user;
use crate::prelude::*;

/// Replaces each `tf.IfrtLoadVariable` by an op that gives a future, awaited where the tensor is first used.
#[pass(name = "tf-mlrt-rewrite-ifrt-load-variable")]
pub struct RewriteIfrtLoadVariable {}

impl Pass for RewriteIfrtLoadVariable {
    type Anchor = Module;

    fn run(&self, module: Module, rw: &mut Rewriter) -> Result {
        for old in module.find_all::<tf::IfrtLoadVariable>(rw) {
            let (variable, key, tensor) = (old.variable(rw), old.array_key(rw), old.tensor_future(rw));
            let key_type = key.ty(rw);
            let new = tf_mlrt::TfIfrtLoadVariable::build(rw.before(old), variable, key_type);
            new.set_used_by_host(rw, old.used_by_host(rw));
            rw.set_discardable_attributes(new, old.discardable_dictionary(rw));
            rw.replace_all_uses(key, new.array_key(rw));
            if !tensor.is_unused(rw) {
                rw.at(Point::Before(first_user(rw, tensor).unwrap_or(*old)));
                let awaited = tf_mlrt::TfAwait::build(rw, new.tensor_future(rw), tensor.ty(rw)).result(rw);
                rw.replace_all_uses(tensor, awaited);
            }
            rw.erase_op(old);
        }
        Ok(())
    }
}
