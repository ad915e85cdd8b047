//! Computing ops on constants, as LLVM's own builder does. An initializer has no other way to run.

use std::cmp::Ordering;
use std::rc::Rc;

use weft_dialects::llvm::{self, FCmpPredicate, ICmpPredicate};
use weft_dialects::number::{Float, Int};
use weft_ir::num_bigint::BigInt;
use weft_ir::prelude::*;
use weft_ir::with_stack;

use super::{Constant, MOST_MEMBERS, member_count, member_type, scalars};
use crate::llvm_ir::instructions::cast_to_itself;
use crate::llvm_ir::writer::{Spelling, Writer};

/// In a function, a constant is spelled out at each use, so a large one is left to instructions.
const MOST_MEMBERS_IN_FUNCTION: u64 = 256;
const MOST_OPS_IN_FUNCTION: u32 = 64;
const MOST_OPS: u32 = 1 << 20;

impl Writer<'_> {
    /// What `op` gives, if that is a constant.
    pub(in crate::llvm_ir) fn fold(&mut self, op: Op, is_in_function: bool) -> Option<Constant> {
        let ir = self.ir;
        if op.has::<ConstantLike>(ir) && op.def(ir).name.starts_with("llvm.") {
            let is_expression = op.is::<llvm::BlockAddress>(ir) || op.is::<llvm::DSOLocalEquivalent>(ir);
            let value = || Some(Constant::of(ir, op.result_at(ir, 0).constant(ir)?));
            return if is_expression { Some(Constant::Expression(op, 1)) } else { value() };
        } else if !op.has::<NoMemoryEffect>(ir) || !op.operands(ir).all(|value| self.known(value).is_some()) {
            return None;
        }
        let limit = if is_in_function { MOST_MEMBERS_IN_FUNCTION } else { MOST_MEMBERS };
        let (ty, opcode) = (op.result_types(ir).next()?, op.def(ir).name.strip_prefix("llvm.")?);
        let folder = Folder { ir, op, opcode, limit };
        if let Some(insert) = op.cast::<llvm::InsertValue>(ir) {
            let (container, member) = (insert.container(ir), self.known(insert.value(ir))?.clone());
            let mut whole = self.known(container)?.clone();
            if !is_in_function && container.has_one_use(ir) {
                // With no other owner, a long chain of inserts edits one list in place.
                self.values.insert(container, Spelling::Constant(Constant::Poison));
            }
            return folder.insert(&mut whole, ty, insert.position(ir).elements(ir), member).map(|()| whole);
        }
        let operands: Vec<Typed> = op
            .operands(ir)
            .map(|value| Some((self.known(value)?.clone(), value.ty(ir))))
            .collect::<Option<_>>()?;
        let most_ops = if is_in_function { MOST_OPS_IN_FUNCTION } else { MOST_OPS };
        folder.fold(&operands, ty).or_else(|| folder.as_expression(&operands, most_ops))
    }
}

type Typed = (Constant, Type);

struct Folder<'a> {
    ir: &'a Ir,
    op: Op,
    opcode: &'static str,
    /// The most members that a constant may be spelled out to.
    limit: u64,
}

impl Folder<'_> {
    fn fold(&self, operands: &[Typed], ty: Type) -> Option<Constant> {
        let ir = self.ir;
        let lane = |index: &Typed| self.index(index);
        match (self.opcode, operands) {
            ("mlir.none", []) => Some(Constant::Zero),
            (_, [(same, _)]) if cast_to_itself(ir, self.op).is_some() => Some(same.clone()),
            ("extractvalue", [whole]) => {
                let mut position = self.op.cast::<llvm::ExtractValue>(ir)?.position(ir).elements(ir).iter();
                position
                    .try_fold(whole.clone(), |whole, &index| self.member(&whole, index as u64))
                    .map(|member| member.0)
            }
            ("extractelement", [vector, index]) => Some(self.member(vector, lane(index)?)?.0),
            ("insertelement", [vector, element, index]) => {
                let mut whole = vector.0.clone();
                self.insert(&mut whole, ty, &[lane(index)?.try_into().ok()?], element.0.clone())
                    .map(|()| whole)
            }
            ("shufflevector", [first, second]) => {
                let mask = self.op.cast::<llvm::ShuffleVector>(ir)?.mask(ir).elements(ir);
                let length = self.length(first.1)?;
                let lanes = mask.iter().map(|&index| match u64::try_from(index) {
                    Ok(index) if index < length => Some(self.member(first, index)?.0),
                    Ok(index) => Some(self.member(second, index - length)?.0),
                    Err(_) => Some(Constant::Poison),
                });
                Some(Constant::Members(Rc::new(lanes.collect::<Option<_>>()?)))
            }
            ("getelementptr", [base, ..]) => {
                let is_zero = |index: &Typed| lane(index) == Some(0);
                let raw = self.op.cast::<llvm::GEP>(ir)?.raw_constant_indices(ir).elements(ir);
                let stays = raw.iter().all(|&raw| raw == 0 || raw == llvm::GEP::DYNAMIC)
                    && operands[1..].iter().all(is_zero);
                (stays && base.1 == ty).then(|| base.0.clone())
            }
            ("select", [condition, if_true, if_false]) if condition.1 == Type::I1 => {
                Some(if lane(condition)? == 1 { if_true } else { if_false }.0.clone())
            }
            ("freeze", _) => None,
            _ if self.opcode.starts_with("intr.") => None,
            _ if ty.is::<VectorType>(ir) => self.each_lane(operands, ty),
            _ => self.scalar(operands, ty),
        }
    }

    /// The op as one of the few kinds that LLVM IR has constant expressions for.
    fn as_expression(&self, operands: &[Typed], most_ops: u32) -> Option<Constant> {
        const KINDS: [&str; 9] = [
            "getelementptr",
            "ptrtoint",
            "inttoptr",
            "bitcast",
            "addrspacecast",
            "trunc",
            "add",
            "sub",
            "xor",
        ];
        let sizes = operands
            .iter()
            .map(|operand| if let Constant::Expression(_, size) = operand.0 { size } else { 0 });
        let size = sizes.fold(1, u32::saturating_add);
        (KINDS.contains(&self.opcode) && size <= most_ops).then_some(Constant::Expression(self.op, size))
    }

    /// How many members `ty` has, if they can be listed.
    fn length(&self, ty: Type) -> Option<u64> {
        let is_scalable = llvm::vector_length(self.ir, ty).is_some_and(|length| length.1);
        member_count(self.ir, ty).filter(|&count| count <= self.limit && !is_scalable)
    }

    fn member(&self, (whole, ty): &Typed, index: u64) -> Option<Typed> {
        member_count(self.ir, *ty).filter(|&count| index < count)?;
        whole.member(self.ir, *ty, index).zip(member_type(self.ir, *ty, index))
    }

    fn insert(&self, whole: &mut Constant, ty: Type, position: &[i64], member: Constant) -> Option<()> {
        let Some((&index, rest)) = position.split_first() else {
            *whole = member;
            return Some(());
        };
        if !matches!(whole, Constant::Members(_)) {
            let members = (0..self.length(ty)?).map(|index| whole.member(self.ir, ty, index));
            *whole = Constant::Members(Rc::new(members.collect::<Option<_>>()?));
        }
        let Constant::Members(members) = whole else { return None };
        let inner = Rc::make_mut(members).get_mut(index as usize)?;
        with_stack(|| self.insert(inner, member_type(self.ir, ty, index as u64)?, rest, member))
    }

    fn each_lane(&self, operands: &[Typed], ty: Type) -> Option<Constant> {
        let length = self
            .length(ty)
            .filter(|&length| operands.iter().all(|operand| self.length(operand.1) == Some(length)))?;
        let lanes = (0..length).map(|lane| {
            let operands: Vec<_> =
                operands.iter().map(|operand| self.member(operand, lane)).collect::<Option<_>>()?;
            self.fold(&operands, ty.element_or_self(self.ir))
        });
        Some(Constant::Members(Rc::new(lanes.collect::<Option<_>>()?)))
    }

    fn integer(&self, (constant, ty): &Typed) -> Option<Int> {
        let width = ty.cast::<IntegerType>(self.ir)?.width(self.ir);
        Some(Int::new(width, &scalars::bits(self.ir, constant, *ty)?.to_big().into()))
    }

    fn float(&self, (constant, ty): &Typed) -> Option<Float> {
        let format = ty.float_kind(self.ir)?;
        let bits = scalars::bits(self.ir, constant, *ty)?.low() & u128::MAX >> (128 - format.width());
        Some(Float { format, bits })
    }

    fn scalar(&self, operands: &[Typed], ty: Type) -> Option<Constant> {
        let ir = self.ir;
        let number = match (self.opcode, operands) {
            ("ptrtoint" | "inttoptr", [(Constant::Zero, _)]) => return Some(Constant::Zero),
            ("inttoptr", [address]) => return (self.index(address)? == 0).then_some(Constant::Zero),
            _ if ty.is::<IntegerType>(ir) => {
                *IntegerAttr::get_big(ir, ty, &self.integer_result(operands)?.to_big())
            }
            _ => *FloatAttr::from_bits(ir, ty, self.float_result(operands, ty.float_kind(ir)?)?.bits),
        };
        Some(Constant::Attribute(number))
    }

    fn index(&self, number: &Typed) -> Option<u64> {
        self.integer(number)?.unsigned().to_big().try_into().ok()
    }

    fn integer_result(&self, operands: &[Typed]) -> Option<Integer> {
        let ir = self.ir;
        match (self.opcode, operands) {
            ("trunc" | "sext", [only]) => Some(self.integer(only)?.signed()),
            ("zext", [only]) => Some(self.integer(only)?.unsigned()),
            ("bitcast", [only]) => Some(BigInt::from(self.float(only)?.bits).into()),
            ("fptosi" | "fptoui", [only]) => self.float(only)?.to_integer(),
            (_, [a, b]) if let Some(compare) = self.op.cast::<llvm::FCmp>(ir) => Some(
                i64::from(float_test(compare.predicate(ir), self.float(a)?.compare(self.float(b)?))).into(),
            ),
            (_, [a, b]) if let Some(compare) = self.op.cast::<llvm::ICmp>(ir) => {
                let predicate = compare.predicate(ir);
                let order = self.integer(a)?.compare(&self.integer(b)?, predicate.name().starts_with('u'));
                Some(i64::from(integer_test(predicate, order)).into())
            }
            (_, [a, b]) => integer_arithmetic(self.opcode, &self.integer(a)?, &self.integer(b)?),
            _ => None,
        }
    }

    fn float_result(&self, operands: &[Typed], format: FloatKind) -> Option<Float> {
        match (self.opcode, operands) {
            ("bitcast", [only]) => {
                Some(Float { format, bits: self.integer(only)?.unsigned().to_big().try_into().ok()? })
            }
            ("fneg", [only]) => self.float(only).and_then(|number| number.with_sign(!number.is_negative())),
            ("fpext" | "fptrunc", [only]) => self.float(only)?.convert(format),
            ("sitofp", [only]) => Float::from_integer(format, &self.integer(only)?.signed()),
            ("uitofp", [only]) => Float::from_integer(format, &self.integer(only)?.unsigned()),
            ("fadd", [a, b]) => self.float(a)?.plus(self.float(b)?),
            ("fsub", [a, b]) => self.float(a)?.minus(self.float(b)?),
            ("fmul", [a, b]) => self.float(a)?.times(self.float(b)?),
            ("fdiv", [a, b]) => self.float(a)?.over(self.float(b)?),
            ("frem", [a, b]) => self.float(a)?.remainder(self.float(b)?),
            _ => None,
        }
    }
}

fn integer_arithmetic(opcode: &str, a: &Int, b: &Int) -> Option<Integer> {
    Some(match opcode {
        "add" => a.signed() + b.signed(),
        "sub" => a.signed() - b.signed(),
        "mul" => a.signed() * b.signed(),
        "and" => a.signed() & b.signed(),
        "or" => a.signed() | b.signed(),
        "xor" => a.signed() ^ b.signed(),
        "shl" => a.signed() << b.places()?,
        "lshr" => a.unsigned() >> b.places()?,
        "ashr" => a.signed() >> b.places()?,
        "sdiv" | "udiv" => a.divide(b, opcode == "udiv")?,
        "srem" | "urem" => a.remainder(b, opcode == "urem")?,
        _ => return None,
    })
}

fn integer_test(predicate: ICmpPredicate, order: Ordering) -> bool {
    use ICmpPredicate::*;
    match predicate {
        Eq => order.is_eq(),
        Ne => order.is_ne(),
        Slt | Ult => order.is_lt(),
        Sle | Ule => order.is_le(),
        Sgt | Ugt => order.is_gt(),
        Sge | Uge => order.is_ge(),
    }
}

fn float_test(predicate: FCmpPredicate, order: Option<Ordering>) -> bool {
    use FCmpPredicate::*;
    match (predicate, order) {
        (_, None) => predicate.bits() >= Ueq.bits(),
        (False | Uno, _) => false,
        (True | Ord, _) => true,
        (Oeq | Ueq, Some(order)) => order.is_eq(),
        (One | Une, Some(order)) => order.is_ne(),
        (Olt | Ult, Some(order)) => order.is_lt(),
        (Ole | Ule, Some(order)) => order.is_le(),
        (Ogt | Ugt, Some(order)) => order.is_gt(),
        (Oge | Uge, Some(order)) => order.is_ge(),
    }
}
