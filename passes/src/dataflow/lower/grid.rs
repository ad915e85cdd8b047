//! Runs a thread over its grid: a launch is a task that splits the points into chunks.

use weft_dialects::arith::{self, CmpIPredicate};
use weft_dialects::async_::{AddToGroup, Await, AwaitAll, CreateGroup, Execute, RuntimeNumWorkerThreads};
use weft_dialects::dataflow::{HandleType, Thread, ThreadLaunch};
use weft_dialects::{llvm, memref, scf};

use super::emit::{Emit, Helper};
use crate::dataflow::roles::Roles;
use crate::prelude::*;

/// More chunks than threads, so that uneven ones balance out.
const CHUNKS_PER_THREAD: i64 = 8;

/// A lowered thread.
pub(super) struct Grid {
    /// Takes the number of points, the extents and the inputs, with a binding for each channel.
    function: Helper,
    roles: Vec<Option<Roles>>,
}

/// The arguments that every function of a grid ends with.
#[derive(Clone, Copy)]
struct Launch<'a> {
    extents: &'a [Value],
    inputs: &'a [Value],
}

impl Grid {
    /// Builds the functions for `thread`, whose body must be lowered.
    pub fn define(thread: Thread, roles: Vec<Option<Roles>>, rw: &mut Rewriter) -> Result<Self> {
        let rank = thread.coordinates(rw).len();
        let input_types: Types = thread.inputs(rw).iter().map(|input| input.ty(rw)).collect();
        let indices_and_inputs = |count: usize| [&vec![Type::INDEX; count], &input_types[..]].concat();
        let waits =
            |op: Op| (op.is::<Await>(rw) || op.is::<AwaitAll>(rw)) && op.enclosing::<Execute>(rw).is_none();
        let suspends = thread.walk(rw).any(waits);
        let uses_stack = thread.walk(rw).any(|op| op.is::<memref::Alloca>(rw) || op.is::<llvm::Alloca>(rw));
        let may_await_another = |(ty, roles): (&Type, &Option<Roles>)| {
            roles.as_ref().map_or(ty.is_counted(rw), |roles| !roles.readers.is_empty())
        };
        let overlaps = suspends && input_types.iter().zip(&roles).any(may_await_another);

        // Only a body with no frame of its own can go straight into the loop over the points.
        let instance = (suspends || uses_stack).then(|| {
            Helper::define(
                rw,
                (*thread, "instance"),
                suspends,
                &indices_and_inputs(rank),
                &[],
                |rw, arguments| {
                    copy_body(thread, &arguments[..rank], &arguments[rank..], rw);
                    Ok(Values::new())
                },
            )
        });
        let chunk = Chunk { thread, roles: &roles, instance: instance.transpose()?, overlaps };
        let chunk = Helper::define(
            rw,
            (*thread, "chunk"),
            suspends,
            &indices_and_inputs(2 + rank),
            &[],
            |rw, arguments| {
                let (extents, inputs) = arguments[2..].split_at(rank);
                chunk.run(arguments[0], arguments[1], Launch { extents, inputs }, rw);
                Ok(Values::new())
            },
        )?;
        let splits = rank > 0;
        let function = Helper::define(
            rw,
            (*thread, "grid"),
            splits || suspends,
            &indices_and_inputs(1 + rank),
            &[],
            |rw, arguments| {
                if splits {
                    split(chunk, arguments[0], &arguments[1..], rw);
                } else {
                    let first = rw.index(0);
                    chunk.run(rw, &[&[first], arguments].concat());
                }
                Ok(Values::new())
            },
        )?;
        Ok(Self { function, roles })
    }

    /// `next_site` numbers the channel operands of launches, each of which has its own read positions.
    pub fn lower_launch(&self, launch: ThreadLaunch, next_site: &mut i64, rw: &mut Rewriter) {
        let extents = launch.grid_upper_bounds(rw);
        let points = count_points(*launch, &extents, rw.before(launch));
        let mut arguments = [&[points], &extents[..]].concat();
        for (input, roles) in launch.body_operands(rw).into_iter().zip(&self.roles) {
            arguments.push(roles.as_ref().map_or(input, |roles| {
                let roles = i64::from(!roles.writers.is_empty()) | i64::from(!roles.readers.is_empty()) << 1;
                let (site, roles, [extents, rank]) =
                    (rw.i64(*next_site), rw.i64(roles), rw.index_array(&extents));
                *next_site += 1;
                rw.ask_runtime("weftChannelBind", &[input, site, roles, extents, rank], *HandleType::get(rw))
            }));
        }
        let after = launch.async_dependencies(rw);
        let task = Execute::create(rw, &after, &[], &[], |rw, _| self.function.run(rw, &arguments));
        rw.replace_op(launch, task.token(rw));
    }
}

fn count_points(launch: Op, extents: &[Value], rw: &mut Rewriter) -> Value {
    for (dimension, &extent) in extents.iter().enumerate() {
        let is_negative = rw.compare_with(CmpIPredicate::Slt, extent, 0);
        rw.fault_if(is_negative, launch, format_args!("has a negative extent for dimension #{dimension}"));
    }
    let Some((&first, rest)) = extents.split_first() else { return rw.index(1) };
    // The product sticks at the limit, from where only an extent of zero brings it back.
    let points = rest.iter().fold(first, |points, &extent| {
        let (limit, one) = (rw.index(i64::MAX), rw.index(1));
        let divisor = rw.max(extent, one);
        let most = rw.div(limit, divisor);
        let (overflows, product) = (rw.compare(CmpIPredicate::Ugt, points, most), rw.mul(points, extent));
        arith::Select::build(rw, overflows, limit, product).result(rw)
    });
    if !rest.is_empty() {
        let is_too_large = rw.compare_with(CmpIPredicate::Eq, points, i64::MAX);
        rw.fault_if(is_too_large, launch, "has more points than an index can count");
    }
    points
}

/// Runs `chunk` on nearly equal parts of the points, each as a task.
fn split(chunk: Helper, points: Value, launch: &[Value], rw: &mut Rewriter) {
    let (zero, one, share) = (rw.index(0), rw.index(1), rw.index(CHUNKS_PER_THREAD));
    let threads = RuntimeNumWorkerThreads::build(rw).result(rw);
    let wanted = rw.mul(threads, share);
    let (chunks, size, longer) = (rw.min(points, wanted), rw.div(points, wanted), rw.rem(points, wanted));
    let group = CreateGroup::build(rw, chunks).result(rw);
    scf::For::create(rw, zero, chunks, one, &[], |rw, index, _| {
        let bounds = [index, rw.add(index, one)].map(|index| {
            let (even, extra) = (rw.mul(index, size), rw.min(index, longer));
            rw.add(even, extra)
        });
        let task = Execute::create(rw, &[], &[], &[], |rw, _| chunk.run(rw, &[&bounds, launch].concat()));
        AddToGroup::build(rw, task.token(rw), group);
        []
    });
    AwaitAll::build(rw, group);
}

struct Chunk<'a> {
    thread: Thread,
    roles: &'a [Option<Roles>],
    instance: Option<Helper>,
    /// Whether instances may wait for each other, so that the next must start when one suspends.
    overlaps: bool,
}

impl Chunk<'_> {
    /// Runs the points from `first` up to `end` in row-major order, of which there is at least one.
    fn run(&self, first: Value, end: Value, launch: Launch, rw: &mut Rewriter) {
        let group = self.overlaps.then(|| {
            let count = rw.sub(end, first);
            CreateGroup::build(rw, count).result(rw)
        });
        for_each_point(first, end, launch.extents, rw, |rw, index, point| {
            let open = |(&input, roles): (&Value, &Option<Roles>)| match roles {
                Some(_) => rw.ask_runtime("weftChannelOpen", &[input, index], input.ty(rw)),
                None => input,
            };
            let inputs: Values = launch.inputs.iter().zip(self.roles).map(open).collect();
            match (self.instance, group) {
                (None, _) => copy_body(self.thread, point, &inputs, rw),
                (Some(instance), None) => _ = instance.run(rw, &[point, &inputs].concat()),
                (Some(instance), Some(group)) => {
                    let token = instance.start(rw, &[point, &inputs].concat())[0];
                    AddToGroup::build(rw, token, group);
                }
            }
        });
        if let Some(group) = group {
            AwaitAll::build(rw, group);
        }
    }
}

/// Loops row by row, so that only a row's start costs divisions. `visit` gets a point's index and coordinates.
fn for_each_point(
    first: Value,
    end: Value,
    extents: &[Value],
    rw: &mut Rewriter,
    visit: impl FnOnce(&mut Rewriter, Value, &[Value]),
) {
    let Some((&width, outer)) = extents.split_last() else { return visit(rw, first, &[]) };
    let one = rw.index(1);
    let last = rw.sub(end, one);
    let (first_row, last_row) = (rw.div(first, width), rw.div(last, width));
    let end_row = rw.add(last_row, one);
    scf::For::create(rw, first_row, end_row, one, &[], |rw, row, _| {
        let (mut point, start) = (rw.delinearize(row, outer), rw.mul(row, width));
        let (from, to) = (rw.max(first, start), rw.sub(end, start));
        let (from, to) = (rw.sub(from, start), rw.min(to, width));
        scf::For::create(rw, from, to, one, &[], |rw, column, _| {
            point.push(column);
            let index = rw.add(start, column);
            visit(rw, index, &point);
            []
        });
        []
    });
}

fn copy_body(thread: Thread, point: &[Value], inputs: &[Value], rw: &mut Rewriter) {
    let parameters = thread.coordinates(rw).into_iter().chain(thread.inputs(rw));
    let mut mapping: Mapping = parameters.zip(point.iter().chain(inputs).copied()).collect();
    let body: Vec<Op> = thread.entry(rw).ops(rw).collect();
    for &op in &body[..body.len() - 1] {
        rw.clone_op(op, &mut mapping);
    }
}
