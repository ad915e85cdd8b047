//! `dataflow-check`.

use weft_dialects::dataflow::{
    self, ChannelCreate, ChannelReceive, ChannelSend, ChannelType, Graph, GraphLaunch, Thread, ThreadLaunch,
};
use weft_dialects::memref;

use super::roles::Roles;
use crate::prelude::*;

/// Checks that channels and the contents of graphs are in the form that a mapping to hardware needs.
///
/// A program can run without passing this.
#[pass(name = "dataflow-check")]
pub struct CheckFinalForm {}

impl Pass for CheckFinalForm {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        let ir: &Ir = rw;
        root.find_all::<Graph>(ir).into_iter().try_for_each(|graph| check_contents(graph, ir))?;
        for op in root.walk(ir) {
            let arguments =
                op.regions(ir).flat_map(|region| region.blocks(ir)).flat_map(|block| block.arguments(ir));
            for channel in op.results(ir).chain(arguments).filter(|value| value.ty(ir).is::<ChannelType>(ir))
            {
                check_channel(channel, op, ir).map_err(|error| error.or_on(ir, op))?;
            }
        }
        Ok(())
    }
}

fn check_contents(graph: Graph, ir: &Ir) -> Result {
    let value_inputs = graph.inputs(ir).values;
    let check = |op: Op| {
        let gives_memref = op.result_types(ir).any(|ty| ty.is::<AnyMemRef>(ir));
        if dataflow::is_actor(ir, op) {
            ensure!(!gives_memref, "passes a memref on, but a memref is a fixed binding");
        } else if op.is::<memref::Alloc>(ir) {
            ensure!(
                op.operands(ir).all(|size| value_inputs.contains(&size)),
                "must be sized by its graph's value inputs"
            );
        } else if !op.is::<memref::Cast>(ir) {
            let uses_memref = gives_memref || op.operand_types(ir).any(|ty| ty.is::<AnyMemRef>(ir));
            let is_compute = op.region_count(ir) == 0 && op.is_effect_free(ir) && !uses_memref;
            ensure!(is_compute, "is not an actor, a pure computation, an allocation or a cast of a memref");
        }
        Ok(())
    };
    let mut contents = graph.entry(ir).ops(ir).filter(|&op| op != *graph.exit(ir));
    contents.try_for_each(|op| check(op).map_err(|error| error.or_on(ir, op)))
}

/// `channel` is a result of `owner`, or an argument of one of its blocks.
fn check_channel(channel: Value, owner: Op, ir: &Ir) -> Result {
    let is_in_thread = owner.enclosing::<Thread>(ir).is_some();
    let is_argument = channel.defining_op(ir).is_none() && !is_in_thread;
    ensure!(
        is_argument || owner.is::<ChannelCreate>(ir),
        "gives a channel, which only a creation or a host's block may"
    );
    for user in channel.users(ir) {
        let is_known = user.is::<ThreadLaunch>(ir)
            || user.is::<ChannelSend>(ir)
            || user.is::<ChannelReceive>(ir)
            || user.is::<GraphLaunch>(ir);
        if !is_known {
            return Err(user.error(ir, "uses a channel, but only a launch, a send or a receive may"));
        }
    }
    if owner.is::<Thread>(ir) {
        return Ok(());
    } else if is_in_thread {
        let roles = Roles::of(channel, ir);
        ensure!(
            !roles.writers.is_empty() && !roles.readers.is_empty(),
            "has a channel that its thread does not both write and read"
        );
        return Ok(());
    }
    let binding = |Use { op, index }: Use| {
        let launch = op.cast::<ThreadLaunch>(ir)?;
        Some((launch, Roles::of(launch.thread(ir)?.inputs(ir)[index], ir)))
    };
    let bindings: Vec<_> = channel.uses(ir).filter_map(binding).collect();
    let producers: Vec<_> = bindings.iter().filter(|binding| !binding.1.writers.is_empty()).collect();
    ensure!(
        producers.len() == 1,
        "has a channel with {} producers, but it needs exactly one",
        producers.len()
    );
    ensure!(bindings.iter().any(|binding| !binding.1.readers.is_empty()), "has a channel with no consumer");
    let produced = producers[0].0.grid_upper_bounds(ir);
    for (consumer, roles) in &bindings {
        let consumed = consumer.grid_upper_bounds(ir);
        for &reader in &roles.readers {
            check_reader(reader, &produced, &consumed, ir).map_err(|error| error.or_on(ir, reader.op))?;
        }
    }
    Ok(())
}

/// `produced` and `consumed` are the extents of the two grids.
fn check_reader(reader: Use, produced: &[Value], consumed: &[Value], ir: &Ir) -> Result {
    let launch = reader.op.cast::<GraphLaunch>(ir);
    let map =
        launch.and_then(|launch| launch.maps(ir).nth(reader.index - launch.stream_inputs_range(ir).start));
    let Some(map) = map.map(|map| map.value(ir)) else {
        ensure!(
            produced.is_empty() && consumed.is_empty(),
            "has no source map, so both ends of its channel need rank 0"
        );
        return Ok(());
    };
    let (results, rank) = (map.results.len(), produced.len());
    ensure!(results == rank, "has a source map with {results} results, but its producer has rank {rank}");
    let extents: Vec<_> = consumed.iter().map(|extent| extent.constant_integer(ir)).collect();
    for (dimension, (result, &extent)) in map.results.iter().zip(produced).enumerate() {
        let is_same_range = matches!(*result, AffineExpr::Dimension(own) if consumed[own as usize] == extent);
        let is_within = range_of(result, &extents)
            .zip(extent.constant_integer(ir))
            .is_some_and(|([least, most], extent)| least >= 0 && most < extent);
        ensure!(
            is_same_range || is_within || extents.contains(&Some(0)),
            "has a source map that is not known to stay within dimension #{dimension} of its producer's grid"
        );
    }
    Ok(())
}

/// Bounds on the values of `expr` over a grid with these extents.
fn range_of(expr: &AffineExpr, extents: &[Option<i64>]) -> Option<[i64; 2]> {
    let (operator, left, right) = match expr {
        AffineExpr::Constant(number) => return Some([*number; 2]),
        AffineExpr::Dimension(dimension) => return Some([0, extents[*dimension as usize]?.checked_sub(1)?]),
        AffineExpr::Symbol(_) => return None,
        AffineExpr::Binary(operator, left, right) => {
            (operator, range_of(left, extents), range_of(right, extents)?)
        }
    };
    let divisor = (right[0] == right[1] && right[0] > 0).then_some(right[0]);
    let [a, b] = match operator {
        AffineOperator::Add => [left?[0].checked_add(right[0])?, left?[1].checked_add(right[1])?],
        AffineOperator::Mul if right[0] == right[1] => {
            [left?[0].checked_mul(right[0])?, left?[1].checked_mul(right[0])?]
        }
        AffineOperator::Mul => return None,
        AffineOperator::Mod => {
            left.filter(|&[least, most]| least >= 0 && Some(most) < divisor).unwrap_or([0, divisor? - 1])
        }
        AffineOperator::FloorDiv => [left?[0].div_euclid(divisor?), left?[1].div_euclid(divisor?)],
        AffineOperator::CeilDiv => {
            let divisor = divisor?;
            left?.map(|bound| bound.div_euclid(divisor) + i64::from(bound.rem_euclid(divisor) > 0))
        }
    };
    Some([a.min(b), a.max(b)])
}
