//! Facts about the IR that several passes need.

mod call_graph;
mod dominance;
mod liveness;
mod sparse;
mod symbol_uses;
mod use_def;

pub use call_graph::CallGraph;
pub use dominance::{Dominance, PostDominance};
pub use liveness::{LastUse, Liveness, ValueSet};
pub use sparse::{Lattice, Solution};
pub(crate) use symbol_uses::SymbolFinder;
pub use symbol_uses::SymbolUses;
pub use use_def::UseDefGraph;
