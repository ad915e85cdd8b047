//! What each stream of a function takes from the others, and what it owes them.

use weft::with_stack;
use weft_dialects::tf::{self, StaticCosts};

use crate::mlrt::effects::{Impacts, control_predecessors};
use crate::mlrt::functions::Straight;
use crate::mlrt::streams::{Stream, StreamAnalysis, StreamOptions};
use crate::prelude::*;

pub(super) const ROOT: usize = StreamAnalysis::ROOT;

/// What one promise and future carry between streams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Cell {
    Data(Value),
    /// The news that an op has ended.
    Control(Op),
}

impl Cell {
    pub fn is_control(self) -> bool {
        matches!(self, Self::Control(_))
    }

    /// The cells that `op` could fill.
    pub fn of_op(ir: &Ir, op: Op) -> impl Iterator<Item = Self> {
        op.results(ir).map(Self::Data).chain([Self::Control(op)])
    }
}

/// The arguments of a stream's function, which cover the needs of the streams below it too. In both lists
/// of cells the data come first.
#[derive(Clone, Default)]
pub(super) struct Interface {
    pub inputs: Vec<Value>,
    pub futures: Vec<Cell>,
    pub promises: Vec<Cell>,
}

/// How one function is split.
pub(super) struct Plan {
    pub function: Straight,
    pub streams: Vec<Stream>,
    /// One for each stream. The root's futures are all the cells.
    pub interfaces: Vec<Interface>,
    predecessors: Map<Op, Vec<Op>>,
}

/// Whether each stream that needs the results of `op` gets a copy of it.
pub(super) fn is_constant(ir: &Ir, op: Op) -> bool {
    op.is::<tf::Const>(ir) || op.is::<tf::GetResource>(ir)
}

impl Plan {
    /// The plan, unless it needs a future for a value that is not a tensor.
    pub fn new(ir: &Ir, function: Straight, options: StreamOptions, impacts: &mut Impacts) -> Option<Self> {
        let costs = StaticCosts::new(ir, function.block);
        let mut streams = StreamAnalysis::new(ir, function.block, &costs, options).streams;
        let is_idle: Vec<bool> =
            streams.iter().map(|stream| stream.ops.iter().all(|&op| is_constant(ir, op))).collect();
        streams.iter_mut().for_each(|stream| stream.launches.retain(|launch| !is_idle[launch.child]));
        let predecessors = control_predecessors(ir, function.block, impacts);
        let mut plan = Self { function, streams, interfaces: Vec::new(), predecessors };

        let mut interfaces = vec![Interface::default(); plan.streams.len()];
        let mut holders = function.block.arguments(ir).map(|argument| (Cell::Data(argument), ROOT)).collect();
        plan.gather_needs(ir, ROOT, &mut holders, &mut interfaces);
        let cells: Set<Cell> = interfaces[ROOT].futures.iter().copied().collect();
        for position in (0..plan.streams.len()).rev() {
            interfaces[position].promises = plan.promises(ir, position, &cells, &interfaces);
        }
        plan.interfaces = interfaces;
        let fits_a_future =
            |cell: &Cell| !matches!(cell, Cell::Data(value) if !value.ty(ir).is::<TensorType>(ir));
        cells.iter().all(fits_a_future).then_some(plan)
    }

    /// The ops that must end before `op` starts, for the sake of their effects.
    pub fn predecessors(&self, op: Op) -> &[Op] {
        self.predecessors.get(&op).map_or(&[], Vec::as_slice)
    }

    /// The streams that run, each before those that it launches, and the last launched first.
    pub fn preorder(&self) -> Vec<usize> {
        let (mut order, mut pending) = (Vec::new(), vec![ROOT]);
        while let Some(position) = pending.pop() {
            order.push(position);
            pending.extend(self.streams[position].launches.iter().map(|launch| launch.child));
        }
        order
    }

    /// Fills in the inputs and futures of a stream and of those below it. `holders` says which stream on the
    /// path from the root has made or awaited each thing so far.
    fn gather_needs(&self, ir: &Ir, position: usize, holders: &mut Map<Cell, usize>, all: &mut [Interface]) {
        let mut needs = Needs::default();
        let mut held = Vec::new();
        for (op, launches) in self.streams[position].steps() {
            if let Some(op) = op.filter(|&op| !is_constant(ir, op)) {
                let is_copied = |value: &Value| value.defining_op(ir).is_some_and(|op| is_constant(ir, op));
                let operands = op.operands(ir).filter(|value| !is_copied(value)).map(Cell::Data);
                for cell in operands.chain(self.predecessors(op).iter().copied().map(Cell::Control)) {
                    match (holders.get(&cell), cell) {
                        (Some(&holder), Cell::Data(value)) if holder != position => needs.input(value),
                        (Some(_), _) => {}
                        (None, _) => {
                            needs.future(cell);
                            holders.insert(cell, position);
                            held.push(cell);
                        }
                    }
                }
                holders.extend(Cell::of_op(ir, op).map(|cell| (cell, position)));
                held.extend(Cell::of_op(ir, op));
            }
            for launch in launches.iter().rev() {
                with_stack(|| self.gather_needs(ir, launch.child, holders, all));
                let child = &all[launch.child];
                child.futures.iter().for_each(|&cell| needs.future(cell));
                let is_foreign = |value: &&Value| holders.get(&Cell::Data(**value)) != Some(&position);
                child.inputs.iter().filter(is_foreign).for_each(|&value| needs.input(value));
            }
        }
        if position != ROOT {
            held.iter().for_each(|cell| _ = holders.remove(cell));
        }
        needs.interface.futures.sort_by_key(|cell| cell.is_control());
        all[position] = needs.interface;
    }

    /// The cells that a stream and those below it fill, from the last op to the first.
    fn promises(&self, ir: &Ir, position: usize, cells: &Set<Cell>, all: &[Interface]) -> Vec<Cell> {
        let mut promises = Vec::new();
        for (op, launches) in self.streams[position].steps().collect::<Vec<_>>().into_iter().rev() {
            promises.extend(
                op.into_iter().flat_map(|op| Cell::of_op(ir, op)).filter(|cell| cells.contains(cell)),
            );
            promises.extend(launches.iter().flat_map(|launch| &all[launch.child].promises));
        }
        promises.sort_by_key(|cell| cell.is_control());
        promises
    }
}

/// An interface in the making, which takes nothing twice.
#[derive(Default)]
struct Needs {
    interface: Interface,
    seen: Set<Cell>,
}

impl Needs {
    fn input(&mut self, value: Value) {
        if self.seen.insert(Cell::Data(value)) {
            self.interface.inputs.push(value);
        }
    }

    fn future(&mut self, cell: Cell) {
        if self.seen.insert(cell) {
            self.interface.futures.push(cell);
        }
    }
}
