//! The `scf` dialect: loops and conditionals with nested regions.
//!
//! An op's `build` leaves its regions empty. `with_blocks` adds their blocks, and `create` fills
//! them too:
//!
//! ```
//! # use weft_dialects::{arith, func, scf};
//! # use weft_ir::prelude::*;
//! # let mut ir = Ir::new(&Context::new(weft_dialects::all()));
//! # let rw = &mut ir.rewriter();
//! # let function = func::Func::define(rw, "f", &[Type::INDEX; 4], &[Type::INDEX]);
//! # let [zero, count, one, start] = [0, 1, 2, 3].map(|index| function.argument(rw, index));
//! let sum = scf::For::create(rw, zero, count, one, &[start], |rw, index, carried| {
//!     [arith::AddI::build(rw, carried[0], index).result(rw)]
//! });
//! # func::Return::build(rw, &sum.outputs(rw));
//! # weft_ir::verify(rw, function).unwrap();
//! ```

mod canonical;
mod conditionals;
mod flatten;
mod for_loop;
mod forall;
mod parallel;
mod syntax;
mod trip_count;
mod while_loop;

pub use conditionals::{ExecuteRegion, If, IndexSwitch};
pub use flatten::{inline_into_join, receive_results};
pub use for_loop::For;
pub use forall::{Forall, InParallel};
pub use parallel::{Parallel, Reduce, ReduceReturn};
pub use trip_count::trip_count;
use weft::prelude::*;
pub use while_loop::{Condition, While};

/// The dialect.
pub const DIALECT: Dialect = Dialect {
    ops: ops![
        Condition,
        ExecuteRegion,
        For,
        Forall,
        If,
        InParallel,
        IndexSwitch,
        Parallel,
        Reduce,
        ReduceReturn,
        While,
        Yield
    ],
    ..Dialect::new("scf")
};

/// Ends a region, and hands values to the op around it: `scf.yield %sum : f32`.
#[op(name = "scf.yield")]
#[traits(Pure, ReturnLike, Terminator, HasParent<(ExecuteRegion, For, If, IndexSwitch, While)>)]
#[format("attr-dict ($values^ `:` type($values))?")]
pub struct Yield {
    values: Variadic<Operand>,
}

/// The first block of a region that must have one.
fn block_of(ir: &Ir, region: Region) -> Block {
    region.entry(ir).expect("this region of an `scf` op has a block")
}

/// The terminator of a block that must end in a `T`.
fn terminator_of<T: OpView>(ir: &Ir, block: Block) -> T {
    let last = block.last_op(ir).and_then(|last| last.cast(ir));
    last.unwrap_or_else(|| panic!("this block does not end in '{}'", T::NAME))
}

/// Runs `build` at the end of `block`, yields what it returns, and gives the types of that.
fn fill<V: AsRef<[Value]>>(rw: &mut Rewriter, block: Block, build: impl FnOnce(&mut Rewriter) -> V) -> Types {
    rw.within(Point::End(block), |rw| {
        let values = build(rw);
        Yield::build(rw.at(Point::End(block)), values.as_ref()).operand_types(rw).collect()
    })
}

/// The edges of a loop that passes nothing into or out of its body.
fn edges_without_values() -> Vec<RegionEdge> {
    let ends = [(None, Some(0)), (None, None), (Some(0), Some(0)), (Some(0), None)];
    ends.map(|(from, to)| RegionEdge { from, to, first_operand: 0, inputs: 0..0 }).into()
}
