//! Comparing and choosing.

use weft::declare::OpDef;
use weft::prelude::*;

use super::pattern::*;
use super::{BoolLike, CmpFPredicate, CmpIPredicate, FastMathFlags, FloatLike, IntegerLike};

pub(super) const OPS: &[&OpDef] = ops![CmpI, CmpF, Select];

/// Compares integers: `arith.cmpi slt, %a, %b : i32`.
#[op(name = "arith.cmpi", traits(Pure, Elementwise, SameTypeOperands), fold)]
#[canonicalize(compare_with_constant_last, compare_unextended)]
#[format("$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)")]
pub struct CmpI {
    predicate: CmpIPredicate,
    lhs: Operand<IntegerLike>,
    rhs: Operand<IntegerLike>,
    #[type_of(lhs, i1_of_same_shape)]
    result: OpResult<BoolLike>,
}

/// Compares floating-point numbers: `arith.cmpf olt, %a, %b : f32`.
#[op(name = "arith.cmpf", traits(Pure, Elementwise, SameTypeOperands), fold)]
#[canonicalize(compare_as_integer)]
#[format("$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)")]
pub struct CmpF {
    predicate: CmpFPredicate,
    lhs: Operand<FloatLike>,
    rhs: Operand<FloatLike>,
    #[default(FastMathFlags::NONE)]
    fastmath: FastMathFlags,
    #[type_of(lhs, i1_of_same_shape)]
    result: OpResult<BoolLike>,
}

/// One of two values of any type. A vector or tensor of conditions chooses each element by itself.
#[op(name = "arith.select", traits(Pure, Elementwise), syntax, verify, fold)]
#[canonicalize(skip_repeated_choice, swap_on_negation, extend_condition)]
pub struct Select {
    condition: Operand<BoolLike>,
    true_value: Operand,
    #[type_of(true_value)]
    false_value: Operand,
    #[type_of(true_value)]
    result: OpResult,
}

impl Syntax for Select {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        let operands = p.operands()?;
        p.attr_dict(state)?;
        let first = p.colon_type()?;
        let (condition, ty) = if p.eat(",") { (first, p.ty()?) } else { (Type::I1, first) };
        state.operands = p.resolve_all(&operands, &[condition, ty, ty])?;
        state.result_types.push(ty);
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        p.put(" ").list(self.operands(ir)).attr_dict(self, ir, &[]).put(" : ");
        let condition = self.condition(ir).ty(ir);
        if condition != Type::I1 {
            p.put(condition).put(", ");
        }
        p.put(self.result(ir).ty(ir));
    }
}

impl Verify for Select {
    fn verify(self, ir: &Ir) -> Result {
        let (condition, mask) =
            (self.condition(ir).ty(ir), self.result(ir).ty(ir).with_element(ir, Type::I1));
        ensure!(
            condition == Type::I1 || condition == mask,
            "needs a condition of type i1 or of the result's shape, not {}",
            condition.display(ir)
        );
        Ok(())
    }
}
