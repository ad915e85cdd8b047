//! `strip-debuginfo`.

use crate::prelude::*;

/// Makes the location of every op and block argument unknown.
#[pass(name = "strip-debuginfo")]
pub struct StripDebugInfo {}

impl Pass for StripDebugInfo {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        for op in root.find_all::<Op>(rw).into_iter().chain([root]) {
            rw.set_location(op, Location::UNKNOWN);
            let blocks = op.regions(rw).flat_map(|region| region.blocks(rw));
            for argument in blocks.flat_map(|block| block.arguments(rw)).collect::<Values>() {
                rw.set_argument_location(argument, Location::UNKNOWN);
            }
        }
        Ok(())
    }
}
