//! Assertions, and branches with one or two destinations.

use std::ops::Range;

use weft::prelude::*;

use super::canonical::*;

/// Stops the program with a message unless a condition holds: `cf.assert %ok, "why not"`.
#[op(name = "cf.assert", effects(write))]
#[canonicalize(erase_true_assert)]
#[format("$arg `,` $msg attr-dict")]
pub struct Assert {
    arg: Operand<I1>,
    msg: StringAttr,
}

/// Goes to a block: `cf.br ^next(%x : i32)`.
#[op(name = "cf.br", traits(Pure, Terminator), implements(Branch))]
#[canonicalize(merge_only_successor, skip_forwarding_blocks)]
#[format("$dest (`(` $dest_operands^ `:` type($dest_operands) `)`)? attr-dict")]
#[build(dest, dest_operands)]
pub struct Br {
    dest_operands: Variadic<Operand>,
    dest: Successor,
}

impl Branch for Br {
    fn forwarded(self, ir: &Ir, _: usize) -> Range<usize> {
        self.dest_operands_range(ir)
    }

    fn set_forwarded(self, rw: &mut Rewriter, _: usize, values: &[Value]) {
        self.set_dest_operands(rw, values);
    }

    fn taken(self, _: &Ir) -> Option<usize> {
        Some(0)
    }
}

/// Goes to one of two blocks: `cf.cond_br %test, ^then(%x : i32), ^else`.
#[op(name = "cf.cond_br", traits(Pure, Terminator), implements(Branch), verify)]
#[canonicalize(
    take_constant_branch,
    skip_forwarding_blocks,
    merge_equal_successors,
    repeat_earlier_branch,
    propagate_condition,
    avoid_unreachable
)]
#[format(
    "$condition (`weights` `(` $branch_weights^ `)`)? `,`
     $true_dest (`(` $true_dest_operands^ `:` type($true_dest_operands) `)`)? `,`
     $false_dest (`(` $false_dest_operands^ `:` type($false_dest_operands) `)`)? attr-dict"
)]
#[build(condition, true_dest, true_dest_operands, false_dest, false_dest_operands)]
pub struct CondBr {
    condition: Operand<I1>,
    true_dest_operands: Variadic<Operand>,
    false_dest_operands: Variadic<Operand>,
    /// How likely each destination is, relative to the other.
    branch_weights: Option<DenseI32ArrayAttr>,
    true_dest: Successor,
    false_dest: Successor,
}

impl Branch for CondBr {
    fn forwarded(self, ir: &Ir, successor: usize) -> Range<usize> {
        self.operand_field(ir, 1 + successor)
    }

    fn set_forwarded(self, rw: &mut Rewriter, successor: usize, values: &[Value]) {
        rw.set_operand_field(*self, 1 + successor, values);
    }

    fn taken(self, ir: &Ir) -> Option<usize> {
        Some(usize::from(self.condition(ir).constant_integer(ir)? == 0))
    }
}

impl Verify for CondBr {
    fn verify(self, ir: &Ir) -> Result {
        let weights = self.branch_weights(ir).map_or(&[][..], |weights| weights.elements(ir));
        if !weights.is_empty() {
            ensure!(weights.len() == 2, "needs 2 branch weights, but has {}", weights.len());
            ensure!(weights != [0, 0], "cannot have branch weights that are all zero");
        }
        Ok(())
    }
}
