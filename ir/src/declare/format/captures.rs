//! What a format has read so far, and how it becomes an op.

use smallvec::SmallVec;

use super::Format;
use crate::declare::{Arity, Field, OpState, TypeRule, TypeSource};
use crate::{Block, Diagnostic, Parser, Region, Result, Type, Types, Unresolved, ensure};

/// The pieces of one op, each with the field that it was read for.
pub struct Captures<'a> {
    /// The op being read. Properties go straight into it.
    pub state: &'a mut OpState,
    operands: SmallVec<[(Field, Unresolved); 4]>,
    types: SmallVec<[(Field, Type); 8]>,
    regions: SmallVec<[(Field, Region); 1]>,
    successors: SmallVec<[(Field, Block); 2]>,
}

/// What a custom directive may return for an operand, type, region or successor: one, an `Option`,
/// or a list.
#[diagnostic::on_unimplemented(
    message = "a custom directive cannot return `{Self}` for this argument",
    note = "return `Unresolved` for an operand, `Type` for a type, `Region` or `Block`; or an `Option` or list of them"
)]
pub trait Capture {
    /// Adds this to what was read for `field`.
    fn capture(self, field: Field, captures: &mut Captures);
}

macro_rules! capture {
    ($($piece:ty => $list:ident),*) => {$(
        impl Capture for $piece {
            #[inline]
            fn capture(self, field: Field, captures: &mut Captures) {
                captures.$list.push((field, self));
            }
        }
    )*};
}
capture!(Unresolved => operands, Type => types, Region => regions, Block => successors);

macro_rules! capture_each {
    ($([$($generics:tt)*] $list:ty),*) => {$(
        impl<$($generics)*> Capture for $list {
            fn capture(self, field: Field, captures: &mut Captures) {
                self.into_iter().for_each(|piece| piece.capture(field, captures));
            }
        }
    )*};
}
capture_each!([T: Capture] Option<T>, [T: Capture] Vec<T>, [T: Capture, const N: usize] SmallVec<[T; N]>);

#[inline]
fn of<T: Copy>(list: &[(Field, T)], field: Field) -> impl Iterator<Item = T> + Clone {
    list.iter().filter(move |entry| entry.0 == field).map(|entry| entry.1)
}

impl<'a> Captures<'a> {
    #[inline]
    pub(super) fn new(state: &'a mut OpState) -> Self {
        let (operands, types, regions, successors) = Default::default();
        Self { state, operands, types, regions, successors }
    }

    /// The operands read so far for `field`.
    pub fn operands(&self, field: Field) -> SmallVec<[Unresolved; 4]> {
        of(&self.operands, field).collect()
    }

    /// The types read so far for `field`.
    pub fn types(&self, field: Field) -> Types {
        of(&self.types, field).collect()
    }

    /// Infers the missing types, resolves the operands, and puts everything in its order.
    pub(super) fn finish(&mut self, p: &mut dyn Parser, format: &Format) -> Result {
        let def = self.state.def;
        format.inferred.iter().try_for_each(|rule| self.infer(p, rule))?;
        let operand_fields = || (0..def.operands.len() as u8).map(Field::Operand);
        let result_fields = || (0..def.results.len() as u8).map(Field::Result);
        if !self.resolve_plainly(p)? {
            self.resolve(p)?;
        }
        for field in result_fields().chain([Field::Results]) {
            of(&self.types, field).for_each(|ty| self.state.result_types.push(ty));
        }
        let cx = p.context();
        self.state.set_operand_segments(cx, operand_fields().map(|field| of(&self.operands, field).count()));
        self.state.set_result_segments(cx, result_fields().map(|field| of(&self.types, field).count()));
        if !def.successors.is_empty() {
            let fields = (0..def.successors.len() as u8).map(Field::Successor).chain([Field::Successors]);
            self.state.successors.extend(fields.flat_map(|field| of(&self.successors, field)));
        }
        self.finish_regions(p);
        Ok(())
    }

    /// Resolves the operands if, as in most ops, each field has one, with one type, and they are in order.
    #[inline]
    fn resolve_plainly(&mut self, p: &mut dyn Parser) -> Result<bool> {
        const MOST: usize = 8;
        let count = self.operands.len();
        if count > MOST || (0..).zip(&self.operands).any(|(index, entry)| entry.0 != Field::Operand(index)) {
            return Ok(false);
        }
        let mut types = [None; MOST];
        for &(field, ty) in &self.types {
            match field {
                Field::Operand(index)
                    if usize::from(index) < count && types[usize::from(index)].is_none() =>
                {
                    types[usize::from(index)] = Some(ty);
                }
                Field::Operand(_) | Field::Operands => return Ok(false),
                _ => {}
            }
        }
        if types[..count].contains(&None) {
            return Ok(false);
        }
        for (entry, ty) in self.operands.iter().zip(types.into_iter().flatten()) {
            self.state.operands.push(p.resolve(entry.1, ty)?);
        }
        Ok(true)
    }

    fn resolve(&mut self, p: &mut dyn Parser) -> Result {
        let def = self.state.def;
        let fields = || (0..def.operands.len() as u8).map(Field::Operand).chain([Field::Operands]);
        let mut types = Types::new();
        fields().for_each(|field| of(&self.types, field).for_each(|ty| types.push(ty)));
        let (name, count) = (def.name, self.operands.len());
        ensure!(types.len() == count, "'{name}' has {count} operands, but {} operand types", types.len());
        let mut types = types.into_iter();
        for field in fields() {
            for (operand, ty) in of(&self.operands, field).zip(&mut types) {
                self.state.operands.push(p.resolve(operand, ty)?);
            }
        }
        Ok(())
    }

    fn finish_regions(&mut self, p: &mut dyn Parser) {
        let def = self.state.def;
        if def.regions.is_empty() {
            return;
        }
        self.state.regions.extend(of(&self.regions, Field::Regions));
        if self.state.regions.is_empty() {
            for field in (0..def.regions.len() as u8).map(Field::Region) {
                let before = self.state.regions.len();
                self.state.regions.extend(of(&self.regions, field));
                if self.state.regions.len() == before && def.arity(field) == Arity::One {
                    self.state.regions.push(p.empty_region());
                }
            }
        }
        if let Some(terminator) = def.implicit_terminator() {
            self.regions.iter().for_each(|&(_, region)| p.ensure_terminator(region, terminator));
        }
    }

    fn infer(&mut self, p: &dyn Parser, TypeRule(target, source): &TypeRule) -> Result {
        let def = self.state.def;
        if let TypeSource::Same(field) = *source
            && def.arity(*target) == Arity::One
            && let Some(ty) = { of(&self.types, field).next() }
        {
            self.types.push((*target, ty));
            return Ok(());
        }
        let cx = p.context();
        let sources: SmallVec<[Type; 4]> = match source.field() {
            Some(Field::Property(slot)) => {
                self.state.properties[usize::from(slot)].and_then(|value| value.ty(cx)).into_iter().collect()
            }
            Some(field) => of(&self.types, field).collect(),
            None => SmallVec::new(),
        };
        let is_pairwise = source.field().is_some_and(|field| def.arity(field) != Arity::One);
        let count = match (*target, def.arity(*target)) {
            (_, Arity::One) => 1,
            (Field::Operand(_), _) => of(&self.operands, *target).count(),
            _ => sources.len(),
        };
        for index in 0..count {
            let from = sources.get(if is_pairwise { index } else { 0 }).copied();
            let ty = source.apply(cx, from).ok_or_else(|| {
                let (target, source) =
                    (def.field_name(*target), source.field().map(|field| def.field_name(field)));
                let given = from.map_or("no type".into(), |ty| format!("type {}", ty.display(cx)));
                Diagnostic::new(format_args!(
                    "the type of '{target}' of '{}' follows from '{}', which cannot have {given}",
                    def.name,
                    source.unwrap_or_default()
                ))
            })?;
            self.types.push((*target, ty));
        }
        Ok(())
    }
}
