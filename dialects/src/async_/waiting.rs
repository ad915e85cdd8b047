//! Waiting for one token or value, or for a group of them.

use weft::prelude::*;

use super::{GroupType, ValueOrToken, payload_of};

/// Waits for a token, or for a value and gives its payload: `%x = async.await %v : !async.value<f32>`.
///
/// In a task or an `async.func` it suspends, and passes a failure on. Elsewhere it blocks, and a failure
/// ends the program.
#[op(name = "async.await", implements(Ownership), verify)]
#[format("$awaited `:` custom<AwaitedType>(type($awaited), type($result)) attr-dict")]
pub struct Await {
    awaited: Operand<ValueOrToken>,
    result: Option<OpResult>,
}

impl Await {
    /// The unit attribute that promises that an awaited value never fails, so that it is not checked.
    pub const INFALLIBLE: &str = "async.infallible";

    /// Builds an await of `awaited`, and returns the payload if it is a value.
    pub fn of(rw: &mut Rewriter, awaited: Value) -> Option<Value> {
        Self::build(rw, awaited, payload_of(rw, awaited.ty(rw))).result(rw)
    }
}

fn parse_awaited_type(p: &mut dyn Parser) -> Result<(Type, Option<Type>)> {
    let ty = p.ty()?;
    Ok((ty, payload_of(p.context(), ty)))
}

fn print_awaited_type(p: &mut Printer, _: &Ir, awaited: Type, _: Option<Type>) {
    p.put(awaited);
}

impl Verify for Await {
    fn verify(self, ir: &Ir) -> Result {
        match (payload_of(ir, self.awaited(ir).ty(ir)), self.result_types(ir).next()) {
            (None, result) => ensure!(result.is_none(), "awaits a token, so it can have no result"),
            (Some(payload), result) => {
                ensure!(result == Some(payload), "must give the value's payload, {}", payload.display(ir));
            }
        }
        Ok(())
    }
}

impl Ownership for Await {
    fn lends(self, _: &Ir) -> bool {
        true
    }
}

/// Makes a group that expects `size` members: `%g = async.create_group %n : !async.group`.
#[op(name = "async.create_group", canonicalize(erase_memberless_group))]
#[format("$size `:` type($result) attr-dict")]
pub struct CreateGroup {
    size: Operand<Index>,
    #[fixed]
    #[allocate]
    result: OpResult<GroupType>,
}

/// A group that nothing joins gives its awaits nothing to wait for.
fn erase_memberless_group(group: CreateGroup, rw: &mut Rewriter) -> Option<Rewritten> {
    let awaits = group.result(rw).users(rw).map(|user| user.is::<AwaitAll>(rw).then_some(user));
    let mut doomed = awaits.collect::<Option<Vec<Op>>>()?;
    doomed.push(*group);
    Some(rw.erase_ops(&doomed))
}

/// Adds a member to a group, and gives the number of members before it:
/// `%rank = async.add_to_group %t, %g : !async.token`.
#[op(name = "async.add_to_group")]
#[format("$member `,` $group `:` type($member) attr-dict")]
pub struct AddToGroup {
    member: Operand<ValueOrToken>,
    group: Operand<GroupType>,
    rank: OpResult<Index>,
}

/// Waits for every member of a group, as [`Await`] waits for one: `async.await_all %g`.
#[op(name = "async.await_all")]
#[format("$group attr-dict")]
pub struct AwaitAll {
    group: Operand<GroupType>,
}
