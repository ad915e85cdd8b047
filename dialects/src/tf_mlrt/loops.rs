//! The `tf_mlrt` loops whose iterations overlap.
//!
//! Each iteration is a task. For each value that changes it has a future, which the iteration before
//! feeds, and a promise, which feeds the iteration after.

use weft::declare::OpDef;
use weft::prelude::*;

use super::RuntimeTensorType;
use crate::mlrt::{FutureType, PromiseType, check_call};

pub(super) const OPS: &[&OpDef] = ops![MapFn, TfMapFn, AsyncWhile, TfAsyncWhile];

/// Declares both loops for tensors of one kind.
macro_rules! loops {
    ($tensor:ident, $map:ident = $map_name:literal, $while:ident = $while_name:literal) => {
        /// Runs iterations 0 to `count` - 1 at once, waits for them, and gives the lists promised last.
        ///
        /// The body takes a future and a promise for each list, the iteration's number twice, and the
        /// invariants.
        #[op(name = $map_name, traits(NoMemoryEffect), implements(SymbolUser), syntax, verify)]
        pub struct $map {
            count: Operand<$tensor>,
            lists: Variadic<Operand<$tensor>>,
            invariants: Variadic<Operand<$tensor>>,
            body_fn: FlatSymbolRefAttr,
            num_tensor_list_or_flow_in: i32,
            outputs: Variadic<OpResult<$tensor>>,
        }

        impl Syntax for $map {
            fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
                parse_map(p, state)
            }

            fn print(self, ir: &Ir, p: &mut Printer) {
                p.put("(").list(self.operands(ir)).put(")").attr_dict(self, ir, &["operandSegmentSizes"]);
                p.put(" : ").functional_type(self.operand_types(ir), self.result_types(ir));
            }
        }

        impl Verify for $map {
            fn verify(self, ir: &Ir) -> Result {
                let (count, lists) = (self.num_tensor_list_or_flow_in(ir), self.lists(ir).len());
                ensure!(
                    usize::try_from(count) == Ok(lists) && lists == self.results(ir).len(),
                    "needs {count} lists and as many results"
                );
                Ok(())
            }
        }

        impl SymbolUser for $map {
            fn verify_symbol_uses(self, ir: &Ir) -> Result {
                let (lists, number) = (self.lists(ir).len(), self.count(ir).ty(ir));
                let plain = [number, number].into_iter().chain(self.operand_types(ir).skip(1 + lists));
                check_call(ir, *self, self.body_fn(ir), chained(ir, lists).chain(plain), [])
            }
        }

        /// Starts a loop in which each iteration begins once the one before has promised to go on.
        ///
        /// The last `invariant_size` values do not change. The body takes the promise to go on, a future and
        /// a promise for each changing value, and the invariants. There is a future for each operand, and
        /// all are fulfilled once every iteration has ended.
        #[op(name = $while_name, traits(NoMemoryEffect), implements(SymbolUser), syntax, verify)]
        pub struct $while {
            condition: Operand<$tensor>,
            values: Variadic<Operand<$tensor>>,
            body_fn: FlatSymbolRefAttr,
            invariant_size: i32,
            outputs: Variadic<OpResult<FutureType>>,
        }

        impl $while {
            /// How many of the values change.
            pub fn changing_size(self, ir: &Ir) -> usize {
                self.operands(ir).len() - 1 - self.invariant_size(ir) as usize
            }
        }

        impl Syntax for $while {
            fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
                let body = p.symbol_name()?;
                state.set(p.context(), "body_fn", FlatSymbolRefAttr::get(p.context(), body));
                parse_application(p, state)
            }

            fn print(self, ir: &Ir, p: &mut Printer) {
                p.put(" ").put(self.body_fn(ir)).put("(").list(self.operands(ir)).put(")");
                p.attr_dict(self, ir, &["body_fn"]).put(" : (").list(self.operand_types(ir));
                p.put(") -> (").list(self.result_types(ir)).put(")");
            }
        }

        impl Verify for $while {
            fn verify(self, ir: &Ir) -> Result {
                let (operands, invariants) = (self.operands(ir).len(), self.invariant_size(ir));
                ensure!(operands == self.results(ir).len(), "needs one result for each operand");
                let fits = usize::try_from(invariants).is_ok_and(|invariants| invariants < operands);
                ensure!(fits, "cannot have {invariants} invariants among {} values", operands - 1);
                Ok(())
            }
        }

        impl SymbolUser for $while {
            fn verify_symbol_uses(self, ir: &Ir) -> Result {
                let changing = self.changing_size(ir);
                let cells = std::iter::once(PromiseType::get(ir).into()).chain(chained(ir, changing));
                check_call(
                    ir,
                    *self,
                    self.body_fn(ir),
                    cells.chain(self.operand_types(ir).skip(1 + changing)),
                    [],
                )
            }
        }
    };
}

loops!(RuntimeTensorType, MapFn = "tf_mlrt.map_fn", AsyncWhile = "tf_mlrt.async_while");
loops!(TensorType, TfMapFn = "tf_mlrt.tf_map_fn", TfAsyncWhile = "tf_mlrt.tf_async_while");

/// The types of a body's arguments for `count` changing values: a future and a promise for each.
pub fn chained(cx: &Context, count: usize) -> impl Iterator<Item = Type> + use<> {
    std::iter::repeat_n([FutureType::get(cx).into(), PromiseType::get(cx).into()], count).flatten()
}

/// Reads `(%a, %b) {...} : (types) -> types`. TensorFlow prints a comma before an empty list of operands.
fn parse_application(p: &mut dyn Parser, state: &mut OpState) -> Result {
    p.expect("(")?;
    let mut operands = vec![p.operand()?];
    while p.eat(",") {
        if p.peek() == TokenKind::Value {
            operands.push(p.operand()?);
        }
    }
    p.expect(")")?;
    p.attr_dict(state)?;
    p.expect(":")?;
    let signature = p.type_of_kind::<FunctionType>()?;
    let cx = p.context().clone();
    state.operands = p.resolve_all(&operands, signature.inputs(&cx))?;
    state.result_types = signature.results(&cx).into();
    Ok(())
}

/// The syntax does not show where the lists end, so their number splits the operands.
fn parse_map(p: &mut dyn Parser, state: &mut OpState) -> Result {
    parse_application(p, state)?;
    let (cx, rest) = (p.context(), state.operands.len() - 1);
    let written = state.get(cx, "num_tensor_list_or_flow_in").and_then(|count| count.cast::<IntegerAttr>(cx));
    let lists = written.and_then(|count| usize::try_from(count.to_i64(cx)?).ok()).unwrap_or(0).min(rest);
    state.set_operand_segments(cx, [1, lists, rest - lists]);
    Ok(())
}
