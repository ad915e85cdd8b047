//! One run of a conversion.

use smallvec::SmallVec;
use weft::Event;
use weft::prelude::*;

use super::{Conversion, Converter, Prepare, TypeConverter};
use crate::fold::fold_op;
use crate::isolated::for_isolated_inside;

/// How many patterns may follow one another on what began as one op.
const MAX_CHAIN: u32 = 64;

pub(super) fn run<C: TypeConverter>(conversion: &Conversion<C>, root: Op, rw: &mut Rewriter) -> Result {
    if !conversion.is_parallel {
        let ops = root.walk(rw).filter(|&op| concerns(conversion, op, rw)).collect();
        return convert_all(conversion, ops, None, rw);
    }
    let mut ops = convert_functions(conversion, root, rw)?;
    ops.extend(root.find_shallow(rw, |op| concerns(conversion, op, rw)));
    convert_all(conversion, ops, None, rw)
}

/// Whether `op` has a pattern, or may not remain.
#[inline]
fn concerns<C>(Conversion { patterns, target, types, is_full, .. }: &Conversion<C>, op: Op, ir: &Ir) -> bool {
    !patterns.for_kind(op.def(ir)).is_empty()
        || ((*is_full || target.may_forbid()) && !target.judge(op, ir, types).unwrap_or(!is_full))
}

/// Converts the insides of the isolated ops in `root`, and returns the ops that must wait for a serial turn.
fn convert_functions<C: TypeConverter>(
    conversion: &Conversion<C>,
    root: Op,
    rw: &mut Rewriter,
) -> Result<Vec<Op>> {
    let outcomes = for_isolated_inside(root, rw, |function, rw| {
        let mut waiting = convert_functions(conversion, function, rw)?;
        let ops = function.find_shallow(rw, |op| concerns(conversion, op, rw));
        convert_all(conversion, ops, Some(&mut waiting), rw)?;
        for prepare in preparations_for(conversion, function, rw) {
            Converter::apply_once(rw, &conversion.types, |cv| prepare(function, cv));
        }
        Ok(waiting)
    });
    Ok(outcomes.into_iter().collect::<Result<Vec<_>>>()?.concat())
}

/// None, unless it is sure which pattern will convert `function`.
fn preparations_for<'c, C>(conversion: &'c Conversion<C>, function: Op, ir: &Ir) -> &'c [Box<Prepare<C>>] {
    let Conversion { preparations, patterns, target, types, .. } = conversion;
    let is_sure =
        || patterns.for_kind(function.def(ir)).len() == 1 && target.judge(function, ir, types) != Some(true);
    if preparations.is_empty() || is_sure() { preparations } else { &[] }
}

fn convert_all<C: TypeConverter>(
    conversion: &Conversion<C>,
    mut ops: Vec<Op>,
    waiting: Option<&mut Vec<Op>>,
    rw: &mut Rewriter,
) -> Result {
    let Conversion { patterns, types, .. } = conversion;
    let has_patterns = |op: Op, ir: &Ir| !patterns.for_kind(op.def(ir)).is_empty();
    if ops.is_empty() {
        return Ok(());
    }
    rw.record_events(|rw| {
        let mut events = Vec::with_capacity(32);
        if conversion.folds {
            // A new constant would stay behind in a conversion that has no pattern for any.
            let takes_constants = patterns.kinds().any(|kind| kind.has::<ConstantLike>());
            let gives_values =
                |folded: Folded| folded.as_slice().iter().all(|each| matches!(each, Folded::Value(_)));
            let may_fold = |op: Op, ir: &Ir| {
                op.def(ir).fold.is_some()
                    && has_patterns(op, ir)
                    && (takes_constants || op.fold(ir).is_some_and(gives_values))
            };
            // A constant that a fold makes takes the op's turn. Any more wait until the end.
            for index in 0..ops.len() {
                if ops[index].is_live(rw) && may_fold(ops[index], rw) && fold_op(ops[index], rw).is_some() {
                    rw.take_events(&mut events);
                    let mut constants = created(&events);
                    ops[index] = constants.next().unwrap_or(ops[index]);
                    ops.extend(constants);
                }
            }
        }
        let mut run = Run { conversion, cv: Converter::new(rw, types), events, waiting };
        let mut pending = Pending::new();
        for op in ops {
            run.legalize(op, 0, &mut pending)?;
            while let Some((op, chain)) = pending.pop() {
                run.legalize(op, chain, &mut pending)?;
            }
        }
        run.cv.finish();
        Ok(())
    })
}

/// The ops that patterns made, last first, each with the number of patterns that led to it.
type Pending = SmallVec<[(Op, u32); 16]>;

fn created(events: &[Event]) -> impl DoubleEndedIterator<Item = Op> {
    events.iter().filter_map(|event| if let Event::Created(op) = event { Some(*op) } else { None })
}

struct Run<'a, 'r, C> {
    conversion: &'a Conversion<C>,
    cv: Converter<'a, 'r, C>,
    events: Vec<Event>,
    waiting: Option<&'a mut Vec<Op>>,
}

impl<C: TypeConverter> Run<'_, '_, C> {
    fn legalize(&mut self, op: Op, chain: u32, pending: &mut Pending) -> Result {
        let Self { conversion, cv, .. } = self;
        if !op.is_live(cv) {
            return Ok(());
        }
        let verdict = conversion.target.judge(op, cv, &conversion.types);
        if verdict == Some(true) {
            return Ok(());
        } else if let Some(waiting) = self.waiting.as_mut().filter(|_| conversion.serial.contains(op.def(cv)))
        {
            waiting.push(op);
            return Ok(());
        } else if chain > MAX_CHAIN {
            return Err(failure(op, cv).note("its patterns keep making ops that need converting"));
        }
        let patterns = conversion.patterns.for_kind(op.def(cv));
        let mut reasons = SmallVec::<[_; 2]>::new();
        let unconvertible = if patterns.is_empty() { None } else { cv.convert_operands(op).err() };
        for pattern in patterns.iter().filter(|_| unconvertible.is_none()) {
            cv.before(op);
            if (pattern.apply)(op, cv).is_some() {
                cv.take_events(&mut self.events);
                let again = verdict.is_some().then_some(op).into_iter().chain(created(&self.events).rev());
                again
                    .filter(|&op| op.is_live(cv) && concerns(conversion, op, cv))
                    .for_each(|op| pending.push((op, chain + 1)));
                return Ok(());
            }
            reasons.push((pattern.name, cv.take_decline_reason()));
        }
        if let Some(error) = cv.take_error() {
            return Err(error.or_on(cv, op));
        } else if verdict.is_none() && !conversion.is_full {
            return Ok(());
        }
        let unconvertible =
            unconvertible.or_else(|| op.result_types(cv).find(|&ty| cv.types_of(ty).is_none()));
        let error = match unconvertible {
            _ if patterns.is_empty() => failure(op, cv).note("no pattern is for this op"),
            Some(ty) => failure(op, cv).note(format_args!("the type {} cannot be converted", ty.display(cv))),
            None => failure(op, cv),
        };
        Err(reasons.into_iter().fold(error, |error, (name, reason)| match reason {
            Some(reason) => error.note(format_args!("the pattern '{name}' declined: {reason}")),
            None => error.note(format_args!("the pattern '{name}' declined")),
        }))
    }
}

fn failure(op: Op, ir: &Ir) -> Diagnostic {
    Diagnostic::error(ir, op.location(ir), format_args!("failed to legalize operation '{}'", op.name(ir)))
}
