//! The parallel loop over threads, which may fill tensors.

use weft::prelude::*;

use super::canonical::*;
use super::syntax::{Assignments, body_style, parse_induction_variables, print_assignments, resolve_indices};
use super::{block_of, edges_without_values};
use crate::mixed::{self, Mixed, MixedList};

const STATIC_BOUNDS: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

/// Runs its body for each point of a grid, as if each on its own thread: `scf.forall (%i) in (%n) { ... }`.
#[op(name = "scf.forall", implements(RegionBranch, Loop), syntax, verify)]
#[canonicalize(fold_constant_bounds, drop_unwritten_tensors, drop_trivial_threads)]
#[traits(AutomaticAllocationScope, RecursiveMemoryEffects, ImplicitTerminator<InParallel>)]
pub struct Forall {
    dynamic_lower_bound: Variadic<Operand<Index>>,
    dynamic_upper_bound: Variadic<Operand<Index>>,
    dynamic_step: Variadic<Operand<Index>>,
    #[name = "staticLowerBound"]
    static_lower_bound: DenseI64ArrayAttr,
    #[name = "staticUpperBound"]
    static_upper_bound: DenseI64ArrayAttr,
    #[name = "staticStep"]
    static_step: DenseI64ArrayAttr,
    /// The tensors that the threads fill.
    shared_outs: Variadic<Operand<TensorType>>,
    /// The processing unit for each dimension, as attributes of a device's dialect.
    mapping: Option<ArrayAttr>,
    outputs: Variadic<OpResult>,
    #[blocks(1)]
    body_region: Region,
}

impl Forall {
    /// Creates a loop with these lower bounds, upper bounds and steps. Its body is an empty block with
    /// the right arguments.
    pub fn with_blocks(rw: &mut Rewriter, bounds: [&[Mixed]; 3], shared_outs: &[Value]) -> Self {
        let [lower, upper, step] = bounds.map(|list| Mixed::split(rw, list));
        let types = types_of(rw, shared_outs);
        let op =
            Self::build(rw, &lower.1, &upper.1, &step.1, lower.0, upper.0, step.0, shared_outs, None, &types);
        let arguments: Types = bounds[0].iter().map(|_| Type::INDEX).chain(types).collect();
        rw.append_block(op.body_region(rw), &arguments);
        op
    }

    fn stored_bounds(self, ir: &Ir) -> [(&[i64], Values); 3] {
        [
            (self.static_lower_bound(ir).elements(ir), self.dynamic_lower_bound(ir)),
            (self.static_upper_bound(ir).elements(ir), self.dynamic_upper_bound(ir)),
            (self.static_step(ir).elements(ir), self.dynamic_step(ir)),
        ]
    }

    /// The lower bounds, the upper bounds and the steps.
    pub fn bounds(self, ir: &Ir) -> [MixedList; 3] {
        self.stored_bounds(ir).map(|(numbers, values)| Mixed::join(numbers, &values))
    }

    /// The number of dimensions.
    pub fn rank(self, ir: &Ir) -> usize {
        self.static_lower_bound(ir).elements(ir).len()
    }

    /// The block that repeats.
    pub fn body(self, ir: &Ir) -> Block {
        block_of(ir, self.body_region(ir))
    }

    /// The values that count, one for each dimension.
    pub fn induction_variables(self, ir: &Ir) -> Values {
        self.body(ir).arguments(ir).take(self.rank(ir)).collect()
    }

    /// The shared tensors, as the body sees them.
    pub fn shared_arguments(self, ir: &Ir) -> Values {
        self.body(ir).arguments(ir).skip(self.rank(ir)).collect()
    }
}

impl Verify for Forall {
    fn verify(self, ir: &Ir) -> Result {
        let (rank, types) = (self.rank(ir), types_of(ir, &self.shared_outs(ir)));
        ensure!(
            types.iter().all(|ty| ty.ranked_shape(ir).is_some()),
            "needs ranked tensors as shared outputs"
        );
        ensure!(
            self.result_types(ir).eq(types.clone()),
            "needs a result for each shared output, of the same type"
        );
        ensure!(
            self.body(ir).argument_types(ir).eq(std::iter::repeat_n(Type::INDEX, rank).chain(types)),
            "needs {rank} body arguments of type index, and then one for each shared output"
        );
        let mapping = self.mapping(ir).map_or(&[][..], |mapping| mapping.elements(ir));
        ensure!(
            mapping.iter().all(|unit| unit.is_opaque(ir) || unit.item(ir).is_some()),
            "needs attributes of a device's dialect in its mapping"
        );
        // A mapping may hold a mask besides its units.
        ensure!(
            mapping.is_empty() || (rank..=rank + 1).contains(&mapping.len()),
            "needs one entry in its mapping for each of its {rank} dimensions"
        );
        for ((numbers, values), name) in
            self.stored_bounds(ir).iter().zip(["lower bounds", "upper bounds", "steps"])
        {
            ensure!(numbers.len() == rank, "needs {rank} {name}, but has {}", numbers.len());
            mixed::verify_list(name, numbers, values)?;
        }
        Ok(())
    }
}

impl RegionBranch for Forall {
    fn edges(self, _: &Ir) -> Vec<RegionEdge> {
        edges_without_values()
    }
}

impl Loop for Forall {
    fn loop_regions(self, ir: &Ir) -> Vec<Region> {
        vec![self.body_region(ir)]
    }
}

impl Syntax for Forall {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        let mut arguments = parse_induction_variables(p)?;
        let repeated = |number| {
            (Default::default(), DenseI64ArrayAttr::get(p.context(), &vec![number; arguments.len()]))
        };
        let (zeros, ones, is_normalized) = (repeated(0), repeated(1), p.at("in"));
        let mut after = |text| p.expect(text).and_then(|()| mixed::parse_list(p, "(", ")"));
        let bounds = if is_normalized {
            [zeros, after("in")?, ones]
        } else {
            [after("=")?, after("to")?, after("step")?]
        };
        for ((values, numbers), name) in bounds.iter().zip(STATIC_BOUNDS) {
            resolve_indices(p, state, values)?;
            state.set(p.context(), name, *numbers);
        }
        let (shared, types) = Assignments::parse_with_types(p, "shared_outs")?;
        arguments.extend(shared.resolve(p, state, &types)?);
        state.set_operand_segments(p.context(), bounds.iter().map(|list| list.0.len()).chain([types.len()]));
        state.result_types = types;
        let region = p.region(&arguments)?;
        p.with_rewriter(&mut |rw| {
            let block = region.last_block(rw).unwrap_or_else(|| rw.append_block(region, &[]));
            if !block.last_op(rw).is_some_and(|last| last.has::<Terminator>(rw)) {
                InParallel::with_blocks(rw.at(Point::End(block)));
            }
        });
        state.regions.push(region);
        p.attr_dict(state)
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        let [lower, upper, step] = self.bounds(ir);
        let are_all = |list: &[Mixed], number| list.iter().all(|&entry| entry == Mixed::Static(number));
        let lists = match are_all(&lower, 0) && are_all(&step, 1) {
            true => vec![("in", upper)],
            false => vec![("=", lower), ("to", upper), ("step", step)],
        };
        p.put(" (").list(self.induction_variables(ir));
        for (text, list) in lists {
            mixed::print_entries(p.put(") ").put(text).put(" ("), &list);
        }
        print_assignments(p.put(")"), " shared_outs", &self.shared_arguments(ir), &self.shared_outs(ir));
        if self.results(ir).len() > 0 {
            p.put(" -> (").list(self.result_types(ir)).put(")");
        }
        let body = self.body_region(ir);
        p.put(" ").region(body, body_style(ir, *self, body)).attr_dict(self, ir, &STATIC_BOUNDS);
    }
}

/// Ends the body of a [`Forall`], and holds the ops that write into its shared tensors.
#[op(name = "scf.forall.in_parallel", syntax, verify)]
#[traits(Pure, Terminator, HasParent<Forall>, NoTerminator, GraphRegions, NoRegionArguments)]
pub struct InParallel {
    #[blocks(1)]
    body_region: Region,
}

impl InParallel {
    /// Creates the op with an empty block.
    pub fn with_blocks(rw: &mut Rewriter) -> Self {
        let op = Self::build(rw);
        rw.append_block(op.body_region(rw), &[]);
        op
    }
}

impl Verify for InParallel {
    /// The ops that combine tensors belong to dialects that are not bundled.
    fn verify(self, ir: &Ir) -> Result {
        if let Some(op) = self.body_region(ir).ops(ir).find(|op| op.is_registered(ir)) {
            return Err(
                self.error(ir, format_args!("can hold only ops that combine tensors, not '{}'", op.name(ir)))
            );
        }
        Ok(())
    }
}

impl Syntax for InParallel {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        let region = p.region(&[])?;
        p.with_rewriter(&mut |rw| _ = region.entry(rw).unwrap_or_else(|| rw.append_block(region, &[])));
        state.regions.push(region);
        p.attr_dict(state)
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        p.put(" ").region(self.body_region(ir), RegionStyle::FULL).attr_dict(self, ir, &[]);
    }
}
