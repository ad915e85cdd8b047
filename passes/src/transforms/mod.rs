//! The stock passes, which work on any dialect through traits and interfaces.

mod canonicalize;
mod cse;
mod inline;
mod licm;
mod sccp;
mod strip_debug_info;
mod symbols;

pub use canonicalize::Canonicalizer;
pub use cse::CSE;
pub use inline::{Inliner, inline_call};
pub use licm::LoopInvariantCodeMotion;
pub use sccp::SCCP;
pub use strip_debug_info::StripDebugInfo;
pub use symbols::{SymbolDCE, SymbolPrivatize};

use crate::prelude::*;

/// The passes of this module.
pub const PASSES: &[PassInfo] = &[
    PassInfo::of::<Canonicalizer>(),
    PassInfo::of::<CSE>(),
    PassInfo::of::<Inliner>(),
    PassInfo::of::<LoopInvariantCodeMotion>(),
    PassInfo::of::<crate::conversion::ReconcileUnrealizedCasts>(),
    PassInfo::of::<SCCP>(),
    PassInfo::of::<StripDebugInfo>(),
    PassInfo::of::<SymbolDCE>(),
    PassInfo::of::<SymbolPrivatize>(),
];
