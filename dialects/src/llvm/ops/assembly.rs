//! Inline assembly.

use weft::prelude::*;

use crate::llvm::*;

pub(in crate::llvm) const OPS: OpList = ops![InlineAsm];

/// Assembly text, and the constraints that bind its operands to registers.
#[op(name = "llvm.inline_asm", implements(Effects), build(asm_string, constraints, args, res), verify)]
#[format(
    "(`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)?
          (`tail_call_kind` `=` $tail_call_kind^)? (`asm_dialect` `=` $asm_dialect^)?
          (`operand_attrs` `=` $operand_attrs^)? attr-dict $asm_string `,` $constraints $args
          `:` functional-type($args, results)"
)]
pub struct InlineAsm {
    args: Variadic<Operand<Compatible>>,
    asm_string: StringAttr,
    constraints: StringAttr,
    has_side_effects: bool,
    is_align_stack: bool,
    #[default(TailCallKind::None)]
    tail_call_kind: TailCallKind,
    asm_dialect: Option<AsmDialect>,
    operand_attrs: Option<ArrayAttr>,
    res: Option<OpResult<Compatible>>,
}

impl Effects for InlineAsm {
    fn effects(self, ir: &Ir) -> Option<Vec<Effect>> {
        // An indirect operand or a clobber of memory is an access, whatever the flag says.
        let constraints = self.constraints(ir).value(ir);
        let is_pure =
            !self.has_side_effects(ir) && !constraints.contains('*') && !constraints.contains("~{memory}");
        is_pure.then(Vec::new)
    }
}

impl Verify for InlineAsm {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(self.tail_call_kind(ir) != TailCallKind::Musttail, "cannot be 'musttail'");
        Ok(())
    }
}
