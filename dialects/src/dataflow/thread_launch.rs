//! How host code starts threads and waits for them.

use weft::prelude::*;

use super::{Graph, Thread, ThreadTokenType, extents};

/// Starts one instance of a thread for each point of a grid, once the dependencies are complete:
/// `%t = dataflow.thread.launch @t(%x) grid(%n) wait(%before) : (f32) -> !dataflow.thread_token`.
#[op(name = "dataflow.thread.launch", traits(HasIdentity), implements(SymbolUser), syntax, verify)]
pub struct ThreadLaunch {
    callee: FlatSymbolRefAttr,
    body_operands: Variadic<Operand>,
    grid_upper_bounds: Variadic<Operand<Index>>,
    async_dependencies: Variadic<Operand<ThreadTokenType>>,
    #[fixed]
    async_token: OpResult<ThreadTokenType>,
}

impl ThreadLaunch {
    /// The thread that it starts.
    pub fn thread(self, ir: &Ir) -> Option<Thread> {
        self.lookup_symbol(ir, self.callee(ir))?.cast(ir)
    }
}

impl Syntax for ThreadLaunch {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        let callee = p.symbol_name()?;
        state.set(p.context(), "callee", FlatSymbolRefAttr::get(p.context(), callee));
        let inputs = p.delimited("(", ")", |p| p.operand())?;
        let mut clause = |keyword: &str| match p.eat(keyword) {
            true => p.delimited("(", ")", |p| p.operand()),
            false => Ok(Default::default()),
        };
        let (grid, dependencies) = (clause("grid")?, clause("wait")?);
        p.attr_dict(state)?;
        p.expect(":")?;
        let ty: FunctionType = p.type_of_kind()?;
        let (input_types, token) = (Types::from(ty.inputs(p.context())), *ThreadTokenType::get(p.context()));
        state.result_types = ty.results(p.context()).into();
        state.operands.extend(p.resolve_all(&inputs, &input_types)?);
        state.operands.extend(p.resolve_all(&grid, &vec![Type::INDEX; grid.len()])?);
        state.operands.extend(p.resolve_all(&dependencies, &vec![token; dependencies.len()])?);
        state.set_operand_segments(p.context(), [inputs.len(), grid.len(), dependencies.len()]);
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        let inputs = self.body_operands(ir);
        p.put(" ").symbol_name(self.callee(ir).name(ir)).put("(").list(inputs.iter().copied()).put(")");
        for (keyword, values) in
            [(" grid(", self.grid_upper_bounds(ir)), (" wait(", self.async_dependencies(ir))]
        {
            if !values.is_empty() {
                p.put(keyword).list(values).put(")");
            }
        }
        p.attr_dict(self, ir, &["callee"]).put(" : ");
        p.functional_type(inputs.iter().map(|input| input.ty(ir)), self.result_types(ir));
    }
}

fn verify_is_on_host(op: Op, ir: &Ir) -> Result {
    ensure!(
        !op.ancestors(ir).any(|ancestor| ancestor.is::<Thread>(ir) || ancestor.is::<Graph>(ir)),
        "must be in host code, not inside a thread or a graph"
    );
    Ok(())
}

impl Verify for ThreadLaunch {
    fn verify(self, ir: &Ir) -> Result {
        verify_is_on_host(*self, ir)?;
        // The last launch of a block checks them all, so that they share one walk of their extents.
        let mut later = std::iter::successors(self.next(ir), |op| op.next(ir));
        if later.any(|op| op.is::<Self>(ir)) { Ok(()) } else { extents::verify(self.block(ir), ir) }
    }
}

impl SymbolUser for ThreadLaunch {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        let name = self.callee(ir).name(ir).value(ir);
        let thread =
            self.thread(ir).ok_or_else(|| self.error(ir, format_args!("'{name}' is not a thread")))?;
        let inputs = self.body_operands(ir).into_iter().map(|input| input.ty(ir));
        verify_types(ir, "body operand", inputs, "its thread", thread.function_type(ir).inputs(ir))?;
        let (given, rank) = (self.grid_upper_bounds(ir).len(), thread.coordinates(ir).len());
        ensure!(given == rank, "has {given} grid extents, but its thread has {rank} coordinates");
        Ok(())
    }
}

/// Blocks the host until launches are complete: `dataflow.thread.wait %t : !dataflow.thread_token`.
#[op(name = "dataflow.thread.wait", verify)]
#[format("$async_dependencies `:` qualified(type($async_dependencies)) attr-dict")]
pub struct ThreadWait {
    async_dependencies: Variadic<Operand<ThreadTokenType>>,
}

impl Verify for ThreadWait {
    fn verify(self, ir: &Ir) -> Result {
        verify_is_on_host(*self, ir)?;
        ensure!(self.operands(ir).len() > 0, "needs at least one token");
        let stranger = self.operands(ir).position(|token| token.defined_by::<ThreadLaunch>(ir).is_none());
        stranger.map_or(Ok(()), |index| {
            Err(self.error(
                ir,
                format_args!("needs the result of a 'dataflow.thread.launch' as operand #{index}"),
            ))
        })
    }
}
