//! What `tf` ops do to resources, and so in which order they must run.

use smallvec::SmallVec;
use weft::with_stack;
use weft_dialects::func::Func;
use weft_dialects::{tf, tf_mlrt, tf_type};

use super::functions::{function, is_tf, referenced_symbols};
use crate::prelude::*;

/// How much an op, or a function with all that it calls, disturbs. A greater one covers the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Impact {
    None,
    Reads,
    /// It may do anything, but is given no resource.
    Unknown,
    Writes,
}

/// Finds the impacts of ops, and remembers those of functions.
#[derive(Default)]
pub(super) struct Impacts {
    functions: Map<Func, Impact>,
}

impl Impacts {
    pub fn of_op(&mut self, ir: &Ir, op: Op) -> Impact {
        let is_stateless = op.attribute(ir, "is_stateless").and_then(|flag| flag.cast::<BoolAttr>(ir));
        if is_stateless.is_some_and(|flag| flag.value(ir)) || op.is::<tf_mlrt::TfPromise>(ir) {
            return Impact::None;
        }
        let effects = op.own_effects(ir);
        // The overlapping loops count as pure, but their bodies may read what others write.
        let is_loop = op.is::<tf_mlrt::TfMapFn>(ir) || op.is::<tf_mlrt::TfAsyncWhile>(ir);
        if is_loop || (effects.is_none() && is_call(ir, op)) {
            let of_callee =
                |name| function(ir, op, name).map_or(Impact::Unknown, |func| self.of_function(ir, func));
            return referenced_symbols(ir, op).map(of_callee).max().unwrap_or(Impact::Unknown);
        }
        let Some(effects) = effects else {
            let has_resource =
                op.operand_types(ir).any(|ty| ty.is::<Of<TensorType, tf_type::ResourceType>>(ir));
            return if has_resource { Impact::Writes } else { Impact::Unknown };
        };
        let of_effect = |effect: &Effect| match effect.kind {
            EffectKind::Allocate => Impact::None,
            EffectKind::Read => Impact::Reads,
            EffectKind::Write | EffectKind::Free => Impact::Writes,
        };
        effects.iter().map(of_effect).max().unwrap_or(Impact::None)
    }

    pub fn of_function(&mut self, ir: &Ir, func: Func) -> Impact {
        if let Some(&known) = self.functions.get(&func) {
            return known;
        }
        // A recursive call finds this entry.
        self.functions.insert(func, Impact::Writes);
        let impact =
            with_stack(|| func.walk(ir).map(|op| self.of_op(ir, op)).max().unwrap_or(Impact::Unknown));
        self.functions.insert(func, impact);
        impact
    }
}

fn is_call(ir: &Ir, op: Op) -> bool {
    is_tf(ir, op, &["If", "Case", "While", "StatefulPartitionedCall"])
        || op.is::<weft_dialects::func::Call>(ir)
}

/// For each op of `block` that has any, the earlier ops that must end before it starts although it uses
/// none of their results. They are in program order.
pub(super) fn control_predecessors(ir: &Ir, block: Block, impacts: &mut Impacts) -> Map<Op, Vec<Op>> {
    let mut resources = Resources::new(ir, block);
    let mut history = History::default();
    let mut direct = Map::<Op, Vec<Op>>::default();
    let mut result = Map::<Op, Vec<Op>>::default();
    let is_transparent = |op| is_tf(ir, op, &["Assert", "TPUCompileMlirAndExecute"]);
    for op in block.ops(ir) {
        resources.trace(ir, op);
        let mut conflicts = match impacts.of_op(ir, op) {
            Impact::None => continue,
            Impact::Reads => history.read(op, resources.touched_by(ir, op)),
            Impact::Unknown | Impact::Writes => history.write(op, resources.touched_by(ir, op)),
        };
        if conflicts.len() > 1 {
            let implied: Set<Op> = conflicts.iter().flat_map(|conflict| &direct[conflict]).copied().collect();
            conflicts.retain(|conflict| !implied.contains(conflict));
        }
        let mut awaited: Vec<Op> = Vec::new();
        for &conflict in &conflicts {
            if is_transparent(conflict) { awaited.extend(&result[&conflict]) } else { awaited.push(conflict) }
        }
        awaited.sort_by(|&a, &b| b.is_before(ir, a).cmp(&a.is_before(ir, b)));
        awaited.dedup();
        direct.insert(op, conflicts);
        result.insert(op, awaited);
    }
    result.retain(|&op, awaited| !awaited.is_empty() && !is_transparent(op));
    result
}

/// A resource that is known to differ from every other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Resource {
    Argument(usize),
    Variable { container: StringAttr, name: StringAttr, device: Option<StringAttr> },
}

/// The resources that the values of a block are known to be.
struct Resources(Map<Value, Resource>);

impl Resources {
    fn new(ir: &Ir, block: Block) -> Self {
        Self(
            block
                .arguments(ir)
                .enumerate()
                .map(|(index, value)| (value, Resource::Argument(index)))
                .collect(),
        )
    }

    fn trace(&mut self, ir: &Ir, op: Op) {
        if let Some(handle) = op.cast::<tf::VarHandle>(ir) {
            let device = op.attribute(ir, "device").and_then(|device| device.cast::<StringAttr>(ir));
            let device = device.filter(|device| !device.bytes(ir).is_empty());
            let (container, name) = (handle.container(ir), handle.shared_name(ir));
            self.0.insert(handle.resource(ir), Resource::Variable { container, name, device });
        } else if is_tf(ir, op, &["Identity", "Cast"]) {
            for (input, output) in op.operands(ir).zip(op.results(ir)) {
                let passed = self.0.get(&input).map(|&resource| (output, resource));
                self.0.extend(passed);
            }
        }
    }

    /// The one resource that `op` touches; `None` if it may touch any.
    fn touched_by(&self, ir: &Ir, op: Op) -> Option<Resource> {
        let [effect] = op.own_effects(ir)?[..] else { return None };
        self.0.get(&effect.value?).copied()
    }
}

/// The accesses that a later op may conflict with: those since the last op that may write anything.
#[derive(Default)]
struct History {
    barrier: Option<Op>,
    /// The reads that may touch any resource.
    wild_reads: Vec<Op>,
    known: Map<Resource, Accesses>,
}

#[derive(Default)]
struct Accesses {
    write: Option<Op>,
    /// The reads of this resource since `write`.
    reads: SmallVec<[Op; 2]>,
    /// How many of the wild reads came before `write`.
    earlier_wild_reads: usize,
}

impl History {
    /// Records a read, and returns the latest writes that it conflicts with.
    fn read(&mut self, op: Op, resource: Option<Resource>) -> Vec<Op> {
        let writes = match resource {
            Some(resource) => {
                let accesses = self.known.entry(resource).or_default();
                accesses.reads.push(op);
                accesses.write.into_iter().collect()
            }
            None => {
                self.wild_reads.push(op);
                self.known.values().filter_map(|accesses| accesses.write).collect()
            }
        };
        self.or_barrier(writes)
    }

    /// Records a write, and returns the latest accesses that it conflicts with.
    fn write(&mut self, op: Op, resource: Option<Resource>) -> Vec<Op> {
        let Some(resource) = resource else {
            let mut conflicts = std::mem::take(&mut self.wild_reads);
            let known = std::mem::take(&mut self.known).into_values();
            conflicts.extend(known.flat_map(|accesses| accesses.reads.into_iter().chain(accesses.write)));
            let conflicts = self.or_barrier(conflicts);
            self.barrier = Some(op);
            return conflicts;
        };
        let fresh =
            Accesses { write: Some(op), reads: SmallVec::new(), earlier_wild_reads: self.wild_reads.len() };
        let old = self.known.insert(resource, fresh).unwrap_or_default();
        let wild_reads = self.wild_reads[old.earlier_wild_reads..].iter().copied();
        self.or_barrier(old.reads.into_iter().chain(wild_reads).chain(old.write).collect())
    }

    fn or_barrier(&self, mut conflicts: Vec<Op>) -> Vec<Op> {
        if conflicts.is_empty() {
            conflicts.extend(self.barrier);
        }
        conflicts
    }
}
