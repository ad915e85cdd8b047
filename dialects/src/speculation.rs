//! When an integer division may run though it otherwise would not.

use weft::prelude::*;

use crate::family::impl_each;
use crate::number::{Input, Int};
use crate::{arith, llvm};

/// Whether `divisor` is a constant, and none of `faulting`.
fn avoids(ir: &Ir, divisor: Value, faulting: &[i64]) -> bool {
    Int::of(ir, divisor).is_some_and(|divisor| faulting.iter().all(|&fault| divisor.signed() != fault.into()))
}

impl_each!(arith::DivUI, arith::CeilDivUI, arith::RemUI, llvm::UDiv, llvm::URem => {
    impl Speculation {
        fn is_safe_to_speculate(self, ir: &Ir) -> bool {
            avoids(ir, self.rhs(ir), &[0])
        }
    }
});

impl_each!(arith::DivSI, arith::CeilDivSI, arith::FloorDivSI, arith::RemSI, llvm::SDiv, llvm::SRem => {
    impl Speculation {
        /// The least number divided by -1 faults too.
        fn is_safe_to_speculate(self, ir: &Ir) -> bool {
            avoids(ir, self.rhs(ir), &[0, -1])
        }
    }
});
