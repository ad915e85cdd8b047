//! Inlining an `llvm.func`: when it may be done, and what the copy of the body needs.

mod aliasing;
mod stack;

use weft::LocationKind;
use weft::declare::Param;
use weft::prelude::*;

use crate::llvm::*;

/// LLVM's attributes of functions whose bodies must stay where they are.
const PINNING: [&str; 5] = ["noduplicate", "noinline", "optnone", "returns_twice", "strictfp"];

impl Inlinable for Func {
    fn is_exact(self, ir: &Ir) -> bool {
        !matches!(self.linkage(ir), Linkage::Weak | Linkage::Linkonce | Linkage::ExternWeak | Linkage::Common)
    }

    fn may_inline(self, ir: &Ir, call: Op) -> bool {
        let is_pinning = |entry: &Attribute| {
            entry.cast::<StringAttr>(ir).is_some_and(|name| PINNING.contains(&name.value(ir)))
        };
        let can_pass = |index: usize| {
            let copied = parameter_attribute(self, ir, index, "llvm.byval");
            parameter_attribute(self, ir, index, "llvm.inalloca").is_none()
                && copied.is_none_or(|_| stack::copied_layout(self, ir, index).is_some())
        };
        // These ops mean something only in their own function.
        let is_bound = |op: Op| {
            op.is::<VaStart>(ir)
                || op.cast::<Call>(ir).is_some_and(|call| call.tail_call_kind(ir) == TailCallKind::Musttail)
        };
        call.cast::<Call>(ir)
            .is_some_and(|call| !call.no_inline(ir) && call.op_bundle_operands(ir).is_empty())
            && !self.no_inline(ir)
            && !self.function_type(ir).is_variadic(ir)
            && self.personality(ir).is_none()
            && !self.passthrough(ir).is_some_and(|entries| entries.elements(ir).iter().any(is_pinning))
            && (0..self.parameter_types(ir).len()).all(can_pass)
            && !self.walk(ir).any(is_bound)
            && crate::async_::allows_inlining(*self, ir, call)
    }

    fn can_branch(self, _: &Ir) -> bool {
        true
    }

    fn build_branch(self, rw: &mut Rewriter, target: Block, values: &[Value]) {
        Br::build(rw, target, values);
    }

    fn pass_argument(self, rw: &mut Rewriter, call: Op, index: usize, argument: Value) -> Value {
        stack::pass_by_value(self, rw, call, index, argument).unwrap_or(argument)
    }

    fn adjust_copy(self, rw: &mut Rewriter, call: Op, blocks: &[Block]) {
        let copies: Vec<Op> = blocks.iter().flat_map(|block| block.walk(rw)).collect();
        aliasing::renew_scopes(rw, &copies);
        aliasing::add_parameter_scopes(self, rw.before(call), &copies);
        for &op in &copies {
            for list in ["alias_scopes", "noalias_scopes", "access_groups"] {
                let inherited = aliasing::listed(rw, call, list);
                aliasing::append(rw, op, list, inherited);
            }
            // `tail` promises to leave the caller's stack alone, and the caller is now another.
            if let Some(inner) =
                op.cast::<Call>(rw).filter(|inner| inner.tail_call_kind(rw) == TailCallKind::Tail)
            {
                inner.set_tail_call_kind(rw, TailCallKind::None);
            }
            move_loop_locations(rw, call, op);
        }
        stack::settle_slots(rw, call, blocks);
    }
}

fn parameter_attribute(function: Func, ir: &Ir, index: usize, name: &str) -> Option<Attribute> {
    function.cast::<FunctionOp>(ir)?.parameter_attributes(ir, index)?.lookup(ir, name)
}

/// Makes the start and end of the loop that `branch` closes say that they were called from `call`.
fn move_loop_locations(rw: &mut Rewriter, call: Op, branch: Op) -> Option<()> {
    let annotation = branch.attribute(rw, "loop_annotation")?.item(rw)?;
    let scope = DISubprogramAttr::at(rw, call.enclosing::<Func>(rw)?.location(rw))?;
    let moved = annotation.params.iter().map(|param| match *param {
        Param::Attribute(attribute) if let Some(location) = Location::from_attribute(rw, attribute) => {
            let site = Location::get(rw, LocationKind::CallSite(location, call.location(rw)));
            Param::Attribute(Location::fused(rw, [site], Some(scope.into())).attribute(rw))
        }
        _ => param.clone(),
    });
    let annotation = annotation.def.instantiate(rw, moved.collect()).as_attribute()?;
    rw.set_attribute(branch, "loop_annotation", annotation);
    Some(())
}
