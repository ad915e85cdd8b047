//! Converting the types of ops that only carry values along: functions, calls, branches and loops.

use weft::prelude::*;

use super::{Conversion, Converter, TypeConverter};

impl<C: TypeConverter> Conversion<C> {
    /// Keeps each `T`, but with [converted types](Converter::retype). It is legal once it has only those.
    #[must_use]
    pub fn retype<T: OpView + 'static>(self) -> Self {
        self.legal_if(|op: T, ir, types| has_converted_types(op.into(), ir, types))
            .pattern_with_benefit(0, |op: T, cv| cv.retype(op))
    }

    /// [Retypes](Self::retype) the ops that only carry values along, in any dialect that has no rule:
    /// functions, calls, returns, branches, and ops that branch between regions.
    #[must_use]
    pub fn retype_control_flow(mut self) -> Self {
        self.target
            .general
            .push(Box::new(|op, ir, types| only_carries(op, ir).then(|| has_converted_types(op, ir, types))));
        self.pattern_with_benefit(0, |op: Op, cv| only_carries(op, cv).then(|| cv.retype(op))?)
    }
}

fn only_carries(op: Op, ir: &Ir) -> bool {
    op.has::<Terminator>(ir) || op.is::<FunctionOp>(ir) || op.is::<CallOp>(ir) || op.is::<RegionBranchOp>(ir)
}

fn signature(op: Op, ir: &Ir) -> Option<FunctionType> {
    op.cast::<FunctionOp>(ir)?.attribute(ir, "function_type")?.cast::<TypeAttr>(ir)?.value(ir).cast(ir)
}

fn all_types_of(op: Op, ir: &Ir) -> impl Iterator<Item = Type> {
    let blocks = op.regions(ir).flat_map(|region| region.blocks(ir));
    let declared = signature(op, ir).into_iter().flat_map(|ty| ty.inputs(ir).iter().chain(ty.results(ir)));
    let own = op.operand_types(ir).chain(op.result_types(ir));
    own.chain(declared.copied()).chain(blocks.flat_map(|block| block.argument_types(ir)))
}

fn has_converted_types(op: Op, ir: &Ir, types: &impl TypeConverter) -> bool {
    all_types_of(op, ir).all(|ty| types.convert(ir, ty).is_some_and(|converted| converted[..] == [ty]))
}

impl<C: TypeConverter> Converter<'_, '_, C> {
    /// Replaces `op` with the same op over converted operands, results, block arguments and signature.
    pub fn retype(&mut self, op: impl Into<Op>) -> Option<Rewritten> {
        let op = op.into();
        all_types_of(op, self).all(|ty| self.ty(ty).is_some() || self.types_of(ty).is_some()).then_some(())?;
        self.retype_operands(op);
        for index in 0..op.region_count(self) {
            self.convert_region(op.region(self, index))?;
        }
        if let Some(ty) = signature(op, self) {
            self.retype_signature(op, ty)?;
        }
        let groups: Vec<Types> = op.result_types(self).map(|ty| self.types_of(ty)).collect::<Option<_>>()?;
        if op.result_types(self).zip(&groups).all(|(old, new)| new[..] == [old]) {
            return Some(Rewritten);
        }
        let mut state = OpState::from_op(self, op);
        state.result_types = groups.iter().flatten().copied().collect();
        let sizes = (0..state.def.results.len())
            .map(|field| groups[op.result_field(self, field)].iter().map(Types::len).sum());
        state.set_result_segments(self, sizes);
        let new = self.before(op).create(&state);
        if op.region_count(self) > 0 {
            self.swap_regions(op, new);
        }
        let mut results = new.results(self).collect::<Values>().into_iter();
        let groups = groups.iter().map(|group| results.by_ref().take(group.len()).collect::<Values>());
        Some(self.replace_groups(op, groups))
    }

    fn retype_operands(&mut self, op: Op) {
        if let Some(branch) = op.cast::<BranchOp>(self) {
            let successors = op.successor_count(self);
            let convert = |successor| {
                let old = branch.forwarded_values(self, successor);
                self.all_values(old)
            };
            let lists: Vec<Values> = (0..successors).map(convert).collect();
            branch.set_each_forwarded(
                self,
                &lists.iter().map(Values::as_slice).enumerate().collect::<Vec<_>>(),
            );
        }
        if op.def(self).operand_segments.is_none() {
            let operands = self.operands(op);
            return self.set_operands(op, &operands);
        }
        for field in 0..op.def(self).operands.len() {
            let old: Values = op.operands_in(self, op.operand_field(self, field)).collect();
            let new = self.all_values(old);
            self.set_operand_field(op, field, &new);
        }
    }

    fn retype_signature(&mut self, op: Op, ty: FunctionType) -> Option<()> {
        let cx = self.context().clone();
        for (list, types) in [("arg_attrs", ty.inputs(&cx)), ("res_attrs", ty.results(&cx))] {
            if let Some(old) = op.attribute(self, list).and_then(|old| old.cast::<ArrayAttr>(self)) {
                let count = |&ty: &Type| self.types_of(ty).map_or(0, |types| types.len());
                let copies = old
                    .elements(&cx)
                    .iter()
                    .zip(types)
                    .flat_map(|(&entry, ty)| std::iter::repeat_n(entry, count(ty)));
                let new = ArrayAttr::get(&cx, copies);
                self.set_attribute(op, list, new);
            }
        }
        let inputs = self.all_types(ty.inputs(&cx).iter().copied())?;
        let results = self.all_types(ty.results(&cx).iter().copied())?;
        self.set_attribute(
            op,
            "function_type",
            TypeAttr::get(&cx, FunctionType::get(&cx, &inputs, &results)),
        );
        Some(())
    }
}
