//! Moving the body of an op into a function of its own.

use weft_dialects::{async_, func};

use crate::prelude::*;

/// Makes private functions with fresh names, at the end of the symbol table around an op.
#[derive(Default)]
pub(super) struct Outliner {
    /// The next suffix for each name in each symbol table.
    suffixes: Map<(Op, &'static str), usize>,
}

impl Outliner {
    /// Creates a function for what `op` does, and moves the rewriter into its empty entry block.
    pub fn function(
        &mut self,
        rw: &mut Rewriter,
        op: Op,
        stem: &'static str,
        parameters: &[Type],
        results: &[Type],
    ) -> Result<func::Func> {
        let table =
            op.nearest_symbol_table(rw).ok_or_else(|| op.error(rw, "must be inside a symbol table"))?;
        let name = table.fresh_symbol_name(rw, stem, self.suffixes.entry((table, stem)).or_default());
        let ty = FunctionType::get(rw, parameters, results);
        let function = rw
            .before(op)
            .declare_symbol(op, name, Placement::End, |rw| func::Func::build(rw, name, ty).make_private(rw));
        let entry = rw.append_block(function.region(rw, 0), parameters);
        rw.at(Point::End(entry));
        Ok(function.cast(rw).expect("the name is fresh, so the symbol is the new function"))
    }

    /// Replaces `task` with a call of a function that awaits its inputs and runs its body. The function
    /// still ends in the task's yield, for [`make_coroutine`](super::coroutine::make_coroutine) to replace.
    pub fn task(&mut self, rw: &mut Rewriter, task: async_::Execute) -> Result<func::Func> {
        let (constants, captured) = captures(rw, *task);
        let mut met = Set::default();
        let mut inputs: Values = task.operands(rw).filter(|&input| met.insert(input)).collect();
        let awaited = inputs.len();
        inputs.extend(captured.into_iter().filter(|&input| met.insert(input)));

        let results: Types = task.result_types(rw).collect();
        let function = self.function(rw, *task, "async_execute_fn", &types_of(rw, &inputs), &results)?;
        let entry = rw.current_block();
        let mut mapping: Mapping = inputs.iter().copied().zip(entry.arguments(rw)).collect();
        let mut payloads = Map::default();
        for &input in &inputs[..awaited] {
            payloads.extend(async_::Await::of(rw, mapping.value(input)).map(|payload| (input, payload)));
        }
        let body = task.body(rw);
        for (argument, operand) in body.arguments(rw).zip(task.body_operands(rw)) {
            mapping.insert(argument, payloads[&operand]);
        }
        copy_body(rw, &constants, body, &mut mapping);
        rw.shrink_to_fit(*function);

        let call = func::Call::to(rw.before(task), function, &inputs);
        rw.replace_op(task, call);
        Ok(function)
    }
}

/// The constants that `op`'s region uses from outside, which are cheaper to copy than to pass, and the
/// other values, in the order in which MLIR passes them.
pub(super) fn captures(ir: &Ir, op: Op) -> (Vec<Op>, Values) {
    let (mut constants, mut others) = (Vec::new(), Values::new());
    let (ops, mut met) = (op.post_order(ir), Set::default());
    let inside: Set<Region> = ops.iter().chain([&op]).flat_map(|op| op.regions(ir)).collect();
    let is_new = |value: &Value| !inside.contains(&value.block(ir).region(ir)) && met.insert(*value);
    for value in ops.iter().flat_map(|op| op.operands(ir)).filter(is_new) {
        match value.defining_op(ir).filter(|op| op.has::<ConstantLike>(ir)) {
            Some(constant) => constants.push(constant),
            None => others.push(value),
        }
    }
    (constants, others)
}

fn copy_body(rw: &mut Rewriter, constants: &[Op], body: Block, mapping: &mut Mapping) {
    let ops: Vec<Op> = constants.iter().copied().chain(body.ops(rw)).collect();
    ops.into_iter().for_each(|op| _ = rw.clone_op(op, mapping));
}
