//! Computing ops on constants, as LLVM's own builder does. An initializer has no other way to run.

use std::cmp::Ordering;
use std::rc::Rc;

use weft_dialects::llvm::{self, FCmpPredicate, ICmpPredicate};
use weft_ir::num_bigint::{BigInt, Sign};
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
        let lane = |index: &Typed| u64::try_from(self.integer(index)?.to_unsigned(ir)).ok();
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

    fn integer(&self, (constant, ty): &Typed) -> Option<IntegerAttr> {
        let bits = scalars::bits(self.ir, constant, *ty).filter(|_| ty.is::<IntegerType>(self.ir))?;
        Some(IntegerAttr::get_big(self.ir, *ty, &bits.to_big()))
    }

    /// The value of a number whose format is no wider than `f64`.
    fn float(&self, (constant, ty): &Typed) -> Option<f64> {
        let format = ty.float_kind(self.ir).filter(|format| format.width() <= 64)?;
        Some(format.to_f64(self.float_bits(constant, *ty)?))
    }

    fn float_bits(&self, constant: &Constant, ty: Type) -> Option<u128> {
        let format = ty.float_kind(self.ir)?;
        Some(scalars::bits(self.ir, constant, ty)?.low() & u128::MAX >> (128 - format.width()))
    }

    fn scalar(&self, operands: &[Typed], ty: Type) -> Option<Constant> {
        let ir = self.ir;
        match (self.opcode, operands) {
            ("ptrtoint" | "inttoptr", [(Constant::Zero, _)]) => Some(Constant::Zero),
            ("inttoptr", [address]) => {
                (self.integer(address)?.to_i64(ir) == Some(0)).then_some(Constant::Zero)
            }
            _ if ty.is::<IntegerType>(ir) => Some(Constant::Attribute(
                IntegerAttr::get_big(ir, ty, &self.integer_result(operands)?).into(),
            )),
            _ => {
                let bits = self.float_result(operands, ty.float_kind(ir)?)?;
                Some(Constant::Attribute(FloatAttr::from_bits(ir, ty, bits).into()))
            }
        }
    }

    fn integer_result(&self, operands: &[Typed]) -> Option<BigInt> {
        let ir = self.ir;
        match (self.opcode, operands) {
            ("trunc" | "sext", [only]) => Some(self.integer(only)?.to_big(ir)),
            ("zext", [only]) => Some(self.integer(only)?.to_unsigned(ir)),
            ("bitcast", [(only, ty)]) => Some(self.float_bits(only, *ty)?.into()),
            ("fptosi" | "fptoui", [only]) => format!("{:.0}", self.float(only)?.trunc()).parse().ok(),
            ("fcmp", [a, b]) => {
                let order = self.float(a)?.partial_cmp(&self.float(b)?);
                Some(float_test(self.op.cast::<llvm::FCmp>(ir)?.predicate(ir), order).into())
            }
            (_, [a, b]) => self.integer_arithmetic(self.integer(a)?, self.integer(b)?),
            _ => None,
        }
    }

    fn integer_arithmetic(&self, lhs: IntegerAttr, rhs: IntegerAttr) -> Option<BigInt> {
        let ir = self.ir;
        let predicate = self.op.cast::<llvm::ICmp>(ir).map(|compare| compare.predicate(ir));
        let is_unsigned = predicate.map_or(self.opcode, Enumeration::name).starts_with(['u', 'l']);
        let [a, b] =
            [lhs, rhs].map(|number| if is_unsigned { number.to_unsigned(ir) } else { number.to_big(ir) });
        let shift = u32::try_from(&b).ok().filter(|&shift| shift < lhs.width(ir));
        Some(match self.opcode {
            "add" => a + b,
            "sub" => a - b,
            "mul" => a * b,
            "and" => a & b,
            "or" => a | b,
            "xor" => a ^ b,
            "shl" => a << shift?,
            "lshr" | "ashr" => a >> shift?,
            "sdiv" | "udiv" if b.sign() != Sign::NoSign => a / b,
            "srem" | "urem" if b.sign() != Sign::NoSign => a % b,
            _ => integer_test(predicate?, a.cmp(&b)).into(),
        })
    }

    fn float_result(&self, operands: &[Typed], format: FloatKind) -> Option<u128> {
        let ir = self.ir;
        // Rounding first to `f64` is harmless for one operation on narrower numbers, and for exact integers.
        let exact =
            |number: BigInt| i64::try_from(number).ok().filter(|number| number.unsigned_abs() >> 53 == 0);
        let number = match (self.opcode, operands) {
            ("bitcast", [only]) => return self.integer(only)?.to_unsigned(ir).try_into().ok(),
            ("fneg", [(only, ty)]) => return Some(self.float_bits(only, *ty)? ^ 1 << (format.width() - 1)),
            ("fpext" | "fptrunc", [only]) => self.float(only)?,
            ("sitofp", [only]) => exact(self.integer(only)?.to_big(ir))? as f64,
            ("uitofp", [only]) => exact(self.integer(only)?.to_unsigned(ir))? as f64,
            ("fadd", [a, b]) => self.float(a)? + self.float(b)?,
            ("fsub", [a, b]) => self.float(a)? - self.float(b)?,
            ("fmul", [a, b]) => self.float(a)? * self.float(b)?,
            ("fdiv", [a, b]) => self.float(a)? / self.float(b)?,
            ("frem", [a, b]) => self.float(a)? % self.float(b)?,
            _ => return None,
        };
        // The sign and payload of a NaN would be those of the machine that translates.
        Some(format.from_f64(if number.is_nan() { f64::NAN } else { number }))
    }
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
