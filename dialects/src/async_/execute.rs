//! Tasks.

use weft::prelude::*;

use super::{TokenType, ValueType, payload_of};

/// Runs its body as a task, once its dependencies and operands are ready:
/// `%t, %v = async.execute [%after] (%in as %x: !async.value<f32>) -> !async.value<f32> { ... }`.
///
/// If one of them fails, or an assertion or an await in the body does, every result fails.
#[op(name = "async.execute", syntax, verify_regions)]
#[traits(ImplicitTerminator<Yield>, AutomaticAllocationScope, RecursiveMemoryEffects, OwnsConstants)]
pub struct Execute {
    dependencies: Variadic<Operand<TokenType>>,
    body_operands: Variadic<Operand<ValueType>>,
    #[fixed]
    #[named("token")]
    token: OpResult<TokenType>,
    #[named("bodyResults")]
    body_results: Variadic<OpResult<ValueType>>,
    #[blocks(1)]
    body_region: Region,
}

impl Execute {
    /// Builds a task that gives values of `payloads`. `body` gets the payloads of `operands`, and returns
    /// what the task yields.
    pub fn create(
        rw: &mut Rewriter,
        dependencies: &[Value],
        operands: &[Value],
        payloads: &[Type],
        body: impl FnOnce(&mut Rewriter, &[Value]) -> Values,
    ) -> Self {
        let results: Types = payloads.iter().map(|&payload| *ValueType::get(rw, payload)).collect();
        let task = Self::build(rw, dependencies, operands, &results);
        let block = rw.append_block(task.body_region(rw), &payloads_of(rw, operands));
        rw.within(Point::End(block), |rw| {
            let arguments: Values = block.arguments(rw).collect();
            let yielded = body(rw, &arguments);
            Yield::build(rw, &yielded);
        });
        task
    }

    /// The block that the task runs.
    pub fn body(self, ir: &Ir) -> Block {
        self.body_region(ir).entry(ir).expect("a task has a block")
    }
}

fn payloads_of(ir: &Ir, values: &[Value]) -> Types {
    values.iter().filter_map(|value| payload_of(ir, value.ty(ir))).collect()
}

impl Syntax for Execute {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        let token = *TokenType::get(p.context());
        if p.at("[") {
            for dependency in p.delimited("[", "]", |p| p.operand())? {
                state.operands.push(p.resolve(dependency, token)?);
            }
        }
        let (dependencies, mut arguments) = (state.operands.len(), Vec::new());
        if p.at("(") {
            p.delimited("(", ")", |p| {
                let operand = p.operand()?;
                p.expect("as")?;
                let name = p.operand()?;
                p.expect(":")?;
                let ty: ValueType = p.type_of_kind()?;
                arguments.push(Argument::new(name, ty.payload(p.context())));
                state.operands.push(p.resolve(operand, *ty)?);
                Ok(())
            })?;
        }
        state.set_operand_segments(p.context(), [dependencies, arguments.len()]);
        state.result_types.push(token);
        state.result_types.extend(p.optional_arrow_types()?);
        p.attr_dict_with_keyword(state)?;
        state.regions.push(p.region(&arguments)?);
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        let (dependencies, operands) = (self.dependencies(ir), self.body_operands(ir));
        if !dependencies.is_empty() {
            p.put(" [").list(dependencies).put("]");
        }
        if !operands.is_empty() {
            let pairs = operands.into_iter().zip(self.body(ir).arguments(ir));
            p.put(" (").separated(pairs, |p, (operand, argument)| {
                p.put(operand).put(" as ").put(argument).put(": ").put(operand.ty(ir));
            });
            p.put(")");
        }
        p.optional_arrow_types(self.result_types(ir).skip(1)).attr_dict_with_keyword(self, ir, &[]);
        p.put(" ").region(self.body_region(ir), RegionStyle::DECLARED_ARGUMENTS);
    }
}

impl VerifyRegions for Execute {
    fn verify_regions(self, ir: &Ir) -> Result {
        let body = self.body(ir);
        ensure!(
            body.argument_types(ir).eq(payloads_of(ir, &self.body_operands(ir))),
            "needs one argument in its body for the payload of each operand"
        );
        let yielded = body.last_op(ir).into_iter().flat_map(|last| last.operand_types(ir));
        ensure!(
            yielded.eq(payloads_of(ir, &self.body_results(ir))),
            "must yield one payload for each of its value results, of that value's type"
        );
        Ok(())
    }
}

/// Ends a task, with the payloads of its values: `async.yield %x : f32`.
#[op(name = "async.yield", traits(Pure, Terminator, ReturnLike, HasParent<Execute>))]
#[format("($values^ `:` type($values))? attr-dict")]
pub struct Yield {
    values: Variadic<Operand>,
}
