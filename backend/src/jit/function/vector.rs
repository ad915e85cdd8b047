//! Ops that move lanes about, combine them, or access memory under a mask.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, InstBuilder};
use smallvec::smallvec;
use weft_dialects::llvm;
use weft_ir::prelude::{Diagnostic, IntegerAttr, Op, Result, Value};

use super::Translation;
use crate::jit::scalar::{Arithmetic, Rule, Scalar, Sign, Values};
use crate::jit::unsupported;

/// The op that a reduction or an atomic update called `name` combines two values with.
pub(super) fn combining_op(name: &str) -> &str {
    match name {
        "fmax" => "maxnum",
        "fmin" => "minnum",
        "fmaximum" => "maximum",
        "fminimum" => "minimum",
        other => other,
    }
}

/// Where the lanes of a masked access are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Addressing {
    /// Side by side, each in its own place.
    Row,
    /// Side by side, with no place for a lane that is masked off.
    Packed,
    /// Each at its own pointer.
    Scattered,
}

impl Translation<'_, '_> {
    /// Emits `op`, if it is one of these.
    pub(super) fn vector_op(&mut self, name: &str, op: Op) -> Result<Option<Values>> {
        if let Some(kind) = name.strip_prefix("vector.reduce.") {
            return self.reduce(combining_op(kind), op).map(Some);
        }
        let ir = self.ir;
        let number = |name| op.attribute(ir, name).and_then(|value| value.cast::<IntegerAttr>(ir));
        let number = |name| number(name).map_or(0, |value| value.value(ir) as usize);
        Ok(Some(match name {
            "extractelement" => self.extract_element(op)?,
            "insertelement" => self.insert_element(op)?,
            "shufflevector" => {
                let mask = op
                    .cast::<llvm::ShuffleVector>(ir)
                    .expect("the name selects the view")
                    .mask(ir)
                    .elements(ir);
                let lanes = self.flatten(op.operands(ir));
                mask.iter().map(|&index| *lanes.get(index as usize).unwrap_or(&lanes[0])).collect()
            }
            "vector.extract" => {
                let count = self.shape(op.result_at(ir, 0))?.scalars.len();
                self.operand(op, 0).into_iter().cycle().skip(number("pos") % (1 << 16)).take(count).collect()
            }
            "vector.insert" => {
                let (mut lanes, part) = (self.operand(op, 0), self.operand(op, 1));
                lanes.iter_mut().skip(number("pos")).zip(part).for_each(|(lane, new)| *lane = new);
                lanes
            }
            "vector.interleave2" => {
                self.operand(op, 0).into_iter().zip(self.operand(op, 1)).flat_map(<[_; 2]>::from).collect()
            }
            "vector.deinterleave2" => transpose(&self.operand(op, 0), 2),
            "matrix.transpose" => transpose(&self.operand(op, 0), number("rows")),
            "matrix.multiply" => self.multiply_matrices(op, number("lhs_rows"), number("lhs_columns"))?,
            "stepvector" => {
                let shape = self.shape(op.result_at(ir, 0))?;
                shape.scalars.iter().zip(0..).map(|(&scalar, step)| self.e.constant(scalar, step)).collect()
            }
            "get.active.lane.mask" => self.active_lanes(op)?,
            "masked.load" => self.masked_load(op, Addressing::Row)?,
            "masked.expandload" => self.masked_load(op, Addressing::Packed)?,
            "masked.gather" => self.masked_load(op, Addressing::Scattered)?,
            "masked.store" => self.masked_store(op, Addressing::Row)?,
            "masked.compressstore" => self.masked_store(op, Addressing::Packed)?,
            "masked.scatter" => self.masked_store(op, Addressing::Scattered)?,
            _ => return Ok(None),
        }))
    }

    /// Combines the lanes in order, after the start value if the op has one.
    fn reduce(&mut self, name: &str, op: Op) -> Result<Values> {
        let scalar = self.scalar(op.result_at(self.ir, 0))?;
        let rule = Rule::find(name, scalar).ok_or_else(|| unsupported("this op"))?;
        let lanes = self.flatten(op.operands(self.ir)).into_iter();
        Ok(lanes.reduce(|total, lane| rule.combine(self.e, scalar, &[total, lane])).into_iter().collect())
    }

    /// The product of two matrices that are stored by columns. The first has `rows` rows and `inner` columns.
    fn multiply_matrices(&mut self, op: Op, rows: usize, inner: usize) -> Result<Values> {
        let (scalar, left, right) =
            (self.scalar(op.operand(self.ir, 0))?, self.operand(op, 0), self.operand(op, 1));
        let names = if matches!(scalar, Scalar::Float(_)) { ["fmul", "fadd"] } else { ["mul", "add"] };
        let is_uniform =
            self.scalar(op.operand(self.ir, 1))? == scalar && rows.checked_mul(inner) == Some(left.len());
        let (true, [Some(multiply), Some(add)]) = (is_uniform, names.map(|name| Rule::find(name, scalar)))
        else {
            return Err(Diagnostic::new("has operands that do not suit its dimensions"));
        };
        let mut product = Values::new();
        for (column, row) in
            right.chunks_exact(inner).flat_map(|column| (0..rows).map(move |row| (column, row)))
        {
            let pairs = left[row..].iter().step_by(rows).zip(column);
            let terms: Values = pairs.map(|(&a, &b)| multiply.combine(self.e, scalar, &[a, b])).collect();
            product.extend(terms.into_iter().reduce(|sum, term| add.combine(self.e, scalar, &[sum, term])));
        }
        Ok(product)
    }

    /// For each of `count` lanes, whether `position` names it.
    fn lane_selectors(&mut self, position: Value, count: usize) -> Result<Values> {
        let (width, position) = (self.scalar(position)?.width(), self.single(position));
        let position = self.e.resize(Sign::Unsigned, width, 64, position);
        Ok((0..count as u128).map(|lane| self.e.compare_with(IntCC::Equal, 64, position, lane)).collect())
    }

    fn extract_element(&mut self, op: Op) -> Result<Values> {
        let (vector, position) = (op.operand(self.ir, 0), op.operand(self.ir, 1));
        let lanes = &self.values[&vector];
        if let Some(lane) = self.e.known(self.single(position)) {
            return Ok(smallvec![*lanes.get(lane as usize).unwrap_or(&lanes[0])]);
        }
        let lanes = lanes.clone();
        let choices = self.lane_selectors(position, lanes.len())?.into_iter().zip(&lanes);
        Ok(smallvec![choices.fold(lanes[0], |other, (is_named, &lane)| self.e.select(is_named, lane, other))])
    }

    fn insert_element(&mut self, op: Op) -> Result<Values> {
        let (mut lanes, new) = (self.take(op.operand(self.ir, 0)), self.operand(op, 1)[0]);
        let position = op.operand(self.ir, 2);
        if let Some(lane) = self.e.known(self.single(position)) {
            lanes.get_mut(lane as usize).into_iter().for_each(|lane| *lane = new);
            return Ok(lanes);
        }
        let choices = self.lane_selectors(position, lanes.len())?.into_iter().zip(lanes);
        Ok(choices.map(|(is_named, old)| self.e.select(is_named, new, old)).collect())
    }

    fn active_lanes(&mut self, op: Op) -> Result<Values> {
        let width = self.scalar(op.operand(self.ir, 0))?.width();
        let [base, limit] = [0, 1].map(|index| self.operand(op, index)[0]);
        let left = self.e.saturating(Arithmetic::Subtract, Sign::Unsigned, width, limit, base);
        let left = self.e.resize(Sign::Unsigned, width, width.max(64), left);
        let lanes = 0..self.shape(op.result_at(self.ir, 0))?.scalars.len() as u128;
        Ok(lanes
            .map(|lane| self.e.compare_with(IntCC::UnsignedGreaterThan, width.max(64), left, lane))
            .collect())
    }

    fn lane_addresses(
        &mut self,
        scalar: Scalar,
        pointers: &Values,
        mask: &Values,
        addressing: Addressing,
    ) -> Result<Values> {
        if addressing == Addressing::Scattered {
            return Ok(pointers.clone());
        }
        if !scalar.width().is_multiple_of(8) {
            return Err(unsupported(format_args!("a masked access to lanes of {scalar}")));
        }
        let (mut next, stride) = (pointers[0], i64::from(scalar.width() / 8));
        let address = |&is_active: &clif::Value| {
            let after = self.e.ins().iadd_imm_u(next, stride);
            let after =
                if addressing == Addressing::Packed { self.e.select(is_active, after, next) } else { after };
            std::mem::replace(&mut next, after)
        };
        Ok(mask.iter().map(address).collect())
    }

    fn masked_load(&mut self, op: Op, addressing: Addressing) -> Result<Values> {
        let (result, mask) = (op.result_at(self.ir, 0), self.operand(op, 1));
        let scalar = self.scalar(result)?;
        let addresses = self.lane_addresses(scalar, &self.operand(op, 0), &mask, addressing)?;
        let others = if op.operands(self.ir).len() > 2 { self.operand(op, 2) } else { self.zeros(result)? };
        let lanes = mask.into_iter().zip(addresses).zip(others);
        Ok(lanes
            .map(|((is_active, address), other)| {
                self.e.when(is_active, &[other], |e| smallvec![e.load(scalar, address.into())])[0]
            })
            .collect())
    }

    fn masked_store(&mut self, op: Op, addressing: Addressing) -> Result<Values> {
        let (scalar, mask) = (self.scalar(op.operand(self.ir, 0))?, self.operand(op, 2));
        let addresses = self.lane_addresses(scalar, &self.operand(op, 1), &mask, addressing)?;
        for ((is_active, address), value) in mask.into_iter().zip(addresses).zip(self.operand(op, 0)) {
            self.e.when(is_active, &[], |e| {
                e.store(scalar, value, address.into());
                Values::new()
            });
        }
        Ok(Values::new())
    }
}

/// Every `stride`th lane from the first, then from the second, and so on.
fn transpose(lanes: &[clif::Value], stride: usize) -> Values {
    let stride = stride.clamp(1, lanes.len());
    (0..stride).flat_map(|first| lanes.iter().skip(first).step_by(stride).copied()).collect()
}
