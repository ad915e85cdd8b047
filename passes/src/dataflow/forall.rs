//! `dataflow-forall-to-thread`.

use weft_dialects::dataflow::{Thread, ThreadLaunch, ThreadWait, ThreadYield};
use weft_dialects::mixed::Mixed;
use weft_dialects::{arith, func, scf};

use crate::prelude::*;

/// Turns each `scf.forall` with no results into a thread, and a launch with a wait.
///
/// It takes those that are directly in a function, or under `scf.if` only.
#[pass(name = "dataflow-forall-to-thread")]
pub struct ForallToThread {}

impl Pass for ForallToThread {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        for function in root.find_all::<func::Func>(rw) {
            let Some(module) = function.parent_op(rw).filter(|parent| parent.is::<Module>(rw)) else {
                continue;
            };
            let mut loops = function.find_all::<scf::Forall>(rw);
            loops.retain(|&forall| can_become_thread(forall, function, rw));
            for (number, forall) in loops.into_iter().enumerate() {
                let name = format!("t_{}_{number}", function.sym_name(rw).value(rw));
                outline(forall, module, module.fresh_symbol_name(rw, &name, &mut 1), rw);
            }
        }
        Ok(())
    }
}

fn can_become_thread(forall: scf::Forall, function: func::Func, ir: &Ir) -> bool {
    let is_host_only = |op: Op| op.is::<ThreadLaunch>(ir) || op.is::<ThreadWait>(ir);
    forall.ancestors(ir).skip(1).find(|ancestor| !ancestor.is::<scf::If>(ir)) == Some(*function)
        && forall.results(ir).len() == 0
        && forall.body(ir).last_op(ir).is_some_and(|end| end.walk(ir).next().is_none())
        && !forall.walk(ir).any(is_host_only)
}

fn outline(forall: scf::Forall, module: Op, name: StringAttr, rw: &mut Rewriter) {
    let mut inputs = Values::from_vec(forall.body_region(rw).captured_values(rw));
    let [lower, upper, steps] = forall.bounds(rw);
    let mut extents = Values::new();
    // For each dimension, where its lower bound and step are among the inputs, unless they are 0 and 1.
    let mut scales = Vec::new();
    rw.before(forall);
    for ((&lower, &upper), &step) in lower.iter().zip(&upper).zip(&steps) {
        let is_normal = lower.constant(rw) == Some(0) && step.constant(rw) == Some(1);
        extents.push(trip_count([lower, upper, step], is_normal, rw));
        scales.push((!is_normal).then_some(inputs.len()));
        if !is_normal {
            inputs.extend([lower.materialize(rw), step.materialize(rw)]);
        }
    }
    let types: Types = inputs.iter().map(|input| input.ty(rw)).collect();
    let end = Point::End(module.region(rw, 0).entry(rw).expect("a module has a block"));
    rw.within(end, |rw| {
        let thread = Thread::define(rw, name, &types, extents.len());
        let parameters = thread.inputs(rw);
        let mut mapping: Mapping = inputs.iter().copied().zip(parameters.iter().copied()).collect();
        for ((iv, coordinate), scale) in
            forall.induction_variables(rw).into_iter().zip(thread.coordinates(rw)).zip(scales)
        {
            let scaled = scale.map_or(coordinate, |first| {
                let distance = arith::MulI::build(rw, coordinate, parameters[first + 1]).result(rw);
                arith::AddI::build(rw, parameters[first], distance).result(rw)
            });
            mapping.insert(iv, scaled);
        }
        let body: Vec<Op> = forall.body(rw).ops(rw).collect();
        body[..body.len() - 1].iter().for_each(|&op| _ = rw.clone_op(op, &mut mapping));
        ThreadYield::build(rw, &[]);
    });
    let token =
        ThreadLaunch::build(rw, FlatSymbolRefAttr::get(rw, name), &inputs, &extents, &[]).async_token(rw);
    ThreadWait::build(rw, &[token]);
    rw.erase_op(forall);
}

fn trip_count(bounds: [Mixed; 3], is_normal: bool, rw: &mut Rewriter) -> Value {
    if let Some(trips) = scf::trip_count(rw, bounds, false).and_then(|trips| i64::try_from(trips).ok()) {
        return arith::Constant::index(rw, trips);
    }
    let [lower, upper, step] = bounds.map(|bound| bound.materialize(rw));
    let end = arith::MaxSI::build(rw, upper, lower).result(rw);
    if is_normal {
        return end;
    }
    let distance = arith::SubI::build(rw, end, lower).result(rw);
    arith::CeilDivUI::build(rw, distance, step).result(rw)
}
