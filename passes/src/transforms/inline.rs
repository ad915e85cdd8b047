//! `inline`.

use weft::LocationKind;

use super::symbols::erase_dead_symbols;
use crate::analysis::CallGraph;
use crate::manager::PassManager;
use crate::prelude::*;

/// Puts the bodies of functions in the place of their calls, callees first, and erases the hidden
/// functions that are then unused. A function that can call itself is not inlined.
#[pass(name = "inline")]
pub struct Inliner {
    /// The passes that simplify each function, before and after calls are inlined into it.
    #[option(default = "canonicalize")]
    pub default_pipeline: String,
    /// How large a callee may be, in percent of its caller's number of ops.
    #[option(default = u32::MAX)]
    pub inlining_threshold: u32,
    /// How often to inline into one function and simplify it.
    #[option(default = 4)]
    pub max_iterations: u32,
    /// Passes for particular kinds of function, in place of the default: `func.func(cse)`.
    pub op_pipelines: String,
    /// The passes that those two options may name. If there are none, they may name the stock passes.
    #[skip]
    pub known: Vec<PassInfo>,
}

impl Pass for Inliner {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        ensure!(root.has::<SymbolTable>(rw), "is no symbol table, so 'inline' cannot run on it");
        let known = if self.known.is_empty() { super::PASSES } else { &self.known };
        let default = Pipeline::parse(&self.default_pipeline, known)?;
        let particular = Pipeline::parse(&format!("any({})", self.op_pipelines), known)?;
        let manager = PassManager::default().verify_each(false);
        let simplify = |function: Op, rw: &mut Rewriter| {
            let pipeline = particular.nested().find(|pipeline| pipeline.anchor() == function.name(rw));
            if function.is_isolated(rw) {
                manager.run(pipeline.unwrap_or(&default), function, rw)
            } else {
                Ok(())
            }
        };
        let mut outermost = root.find_all::<Op>(rw);
        outermost.retain(|op| {
            op.is::<FunctionOp>(rw) && op.is_isolated(rw) && op.enclosing::<FunctionOp>(rw).is_none()
        });
        rw.for_each_isolated(&outermost, simplify).into_iter().collect::<Result>()?;
        let graph = root.analysis::<CallGraph>(rw);
        let mut finished = Map::default();
        for group in graph.bottom_up() {
            for &function in &group {
                for _ in 0..self.max_iterations {
                    if !function.is_live(rw) || !self.inline_into(*function, &finished, rw) {
                        break;
                    }
                    simplify(*function, rw)?;
                }
            }
            if let [function] = group[..]
                && function.is_live(rw)
                && !graph.callees(function).contains(&function)
                && function.walk(rw).all(|op| op.is_registered(rw) && !op.has::<HasIdentity>(rw))
            {
                finished.insert(*function, function.walk(rw).count());
            }
        }
        erase_dead_symbols(root, rw, |op, ir| {
            op.cast::<FunctionOp>(ir).is_some_and(|function| function.entry(ir).is_some())
        });
        Ok(())
    }

    fn meet_passes(&mut self, known: &[PassInfo]) {
        self.known = known.into();
    }
}

impl Inliner {
    /// Inlines the calls of the functions whose sizes are in `finished`, and says whether there were any.
    fn inline_into(&self, caller: Op, finished: &Map<Op, usize>, rw: &mut Rewriter) -> bool {
        let size = caller.walk(rw).count() + 1;
        let is_small = |callee_size: usize| {
            self.inlining_threshold == u32::MAX
                || (callee_size + 1) * 100 / size <= self.inlining_threshold as usize
        };
        let mut changed = false;
        // Last first, since splitting a block costs the length of what follows.
        for call in caller.find_all::<CallOp>(rw).into_iter().rev() {
            let callee =
                call.resolve(rw).filter(|callee| finished.get(callee).is_some_and(|&size| is_small(size)));
            changed |= callee.is_some_and(|callee| inline_call(call, callee, rw).is_some());
        }
        changed
    }
}

/// Puts a copy of the body of `callee` in the place of `call`. It declines, with no edit, if it may not.
pub fn inline_call(call: CallOp, callee: Op, rw: &mut Rewriter) -> Option<Rewritten> {
    let (function, hooks) = (callee.cast::<FunctionOp>(rw)?, callee.cast::<InlinableOp>(rw)?);
    let (body, entry, arguments) = (function.body(rw), function.entry(rw)?, call.arguments(rw));
    let is_return = |op: &Op, ir: &Ir| op.has::<ReturnLike>(ir);
    let is_straight =
        body.single_block(rw).and_then(|block| block.last_op(rw)).is_some_and(|last| is_return(&last, rw));
    let mut returns =
        body.blocks(rw).filter_map(|block| block.last_op(rw)).filter(|last| is_return(last, rw));
    let is_possible = returns.all(|last| last.operand_types(rw).eq(call.result_types(rw)))
        && entry.argument_types(rw).eq(arguments.iter().map(|value| value.ty(rw)))
        && !call.has::<Terminator>(rw)
        && !callee.contains(rw, *call)
        && !callee.walk(rw).any(|op| op.has::<PinsBlock>(rw))
        // The body's own symbol names would mean other things in another table.
        && call.nearest_symbol_table(rw) == callee.nearest_symbol_table(rw)
        && (is_straight || (hooks.can_branch(rw) && may_hold_blocks(call.parent_region(rw), rw)));
    drop(returns);
    if !is_possible || !hooks.is_exact(rw) || !hooks.may_inline(rw, *call) {
        return None;
    }
    let mut mapping = Mapping::default();
    for (index, argument) in arguments.into_iter().enumerate() {
        let passed = hooks.pass_argument(rw.before(call), *call, index, argument);
        mapping.insert(entry.argument(rw, index), passed);
    }
    let head = call.block(rw);
    rw.clone_region(body, head.region(rw), head.next(rw), &mut mapping);
    let blocks: Vec<Block> = body.blocks(rw).map(|block| mapping.block(block)).collect();
    mark_call_site(&blocks, call.location(rw), rw);
    hooks.adjust_copy(rw, *call, &blocks);
    let returns: Vec<Op> =
        blocks.iter().filter_map(|block| block.last_op(rw)).filter(|last| is_return(last, rw)).collect();
    if is_straight {
        rw.inline_block(blocks[0], Point::Before(*call), &[]);
        let results: Values = returns[0].operands(rw).collect();
        rw.erase_op(returns[0]);
        return Some(rw.replace_op(call, results));
    }
    let tail = rw.split_block(Point::After(*call));
    rw.move_block(tail, head.region(rw), blocks[blocks.len() - 1].next(rw));
    let types: Types = call.result_types(rw).collect();
    let results: Values = types.into_iter().map(|ty| rw.before(call).add_argument(tail, ty)).collect();
    for last in returns {
        let values: Values = last.operands(rw).collect();
        hooks.build_branch(rw.before(last), tail, &values);
        rw.erase_op(last);
    }
    rw.replace_op(call, results);
    rw.inline_block(blocks[0], Point::End(head), &[]);
    Some(Rewritten)
}

fn may_hold_blocks(region: Region, ir: &Ir) -> bool {
    region.parent_op(ir).is_some_and(|op| {
        let (def, index) = (op.def(ir), op.regions(ir).position(|other| other == region).unwrap_or(0));
        let is_limited =
            def.has::<SingleBlock>() || def.has::<GraphRegions>() || def.implicit_terminator().is_some();
        !is_limited
            && def.regions.get(index).or(def.regions.last()).is_some_and(|field| field.blocks.contains(&2))
    })
}

/// Makes each op in `blocks` say that it was called from `caller`.
fn mark_call_site(blocks: &[Block], caller: Location, rw: &mut Rewriter) {
    if caller == Location::UNKNOWN {
        return;
    }
    // Interned once, and not again for each op.
    let caller = Location::get(rw, caller.kind(rw));
    for op in blocks.iter().flat_map(|block| block.walk(rw)).collect::<Vec<_>>() {
        rw.set_location(op, called_from(rw, op.location(rw), caller));
    }
}

/// Adds `caller` at the outer end of the chain of calls in `location`.
fn called_from(cx: &Context, location: Location, caller: Location) -> Location {
    let (callee, caller) = match location.kind(cx) {
        LocationKind::CallSite(callee, earlier) => {
            (callee, weft::with_stack(|| called_from(cx, earlier, caller)))
        }
        _ => (location, caller),
    };
    Location::get(cx, LocationKind::CallSite(callee, caller))
}
