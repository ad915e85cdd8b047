//! The actors that make and steer tokens.
//!
//! A *phase* is the sequence of K trues and one false that describes one run of a loop of K trips.

use weft::prelude::*;

use crate::arith::CmpIPredicate;

/// How a [`Stream`] goes from one value to the next.
#[enumeration(storage = I32)]
pub enum StepKind {
    Add,
    Sub,
    Mul,
    Sdiv,
    Udiv,
    Shl,
    Ashr,
    Lshr,
}

/// Counts from `init` while the predicate holds, and gives the loop's phase:
/// `%i, %phase = dataflow.stream %init, %limit, %step step add while slt : i32`.
#[op(name = "dataflow.stream", traits(Pure))]
#[format("$init `,` $limit `,` $step `step` $step_kind `while` $predicate attr-dict `:` type($init)")]
pub struct Stream {
    init: Operand<SignlessInteger>,
    #[type_of(init)]
    limit: Operand<SignlessInteger>,
    #[type_of(init)]
    step: Operand<SignlessInteger>,
    step_kind: StepKind,
    predicate: CmpIPredicate,
    #[type_of(init)]
    #[named("iv")]
    iv: OpResult<SignlessInteger>,
    #[named("phase")]
    phase: OpResult<I1>,
}

/// Gives `init`, and then one `carry` token for each true of the phase:
/// `%x = dataflow.carry %phase, %init, %next : i32`.
#[op(name = "dataflow.carry", traits(Pure))]
#[format("$cond `,` $init `,` $carry attr-dict `:` type($init)")]
pub struct Carry {
    cond: Operand<I1>,
    init: Operand,
    #[type_of(init)]
    carry: Operand,
    #[type_of(init)]
    output: OpResult,
}

/// Gives `init`, and repeats it for each true of the phase: `%x = dataflow.invariant %phase, %init : i32`.
#[op(name = "dataflow.invariant", traits(Pure))]
#[format("$cond `,` $init attr-dict `:` type($init)")]
pub struct Invariant {
    cond: Operand<I1>,
    init: Operand,
    #[type_of(init)]
    output: OpResult,
}

/// Lets through the values that come with a true, and tells of each whether another follows:
/// `%more, %x = dataflow.gate %phase, %v : i32`.
#[op(name = "dataflow.gate", traits(Pure))]
#[format("$before_cond `,` $before_value attr-dict `:` type($before_value)")]
pub struct Gate {
    before_cond: Operand<I1>,
    before_value: Operand,
    #[named("after_cond")]
    after_cond: OpResult<I1>,
    #[type_of(before_value)]
    #[named("after_value")]
    after_value: OpResult,
}

/// Gives a constant for each event: `%x = dataflow.constant %e {const_value = 9 : i32} : i32`.
#[op(name = "dataflow.constant", traits(Pure), verify)]
#[format("$ctrl attr-dict `:` type($value)")]
pub struct Constant {
    ctrl: Operand<NoneType>,
    const_value: Attribute,
    value: OpResult,
}

impl Verify for Constant {
    fn verify(self, ir: &Ir) -> Result {
        let ty = self.value(ir).ty(ir);
        ensure!(self.const_value(ir).ty(ir) == Some(ty), "needs a 'const_value' of type {}", ty.display(ir));
        Ok(())
    }
}

/// Waits for a token on each input, and passes them all on: `%x, %y = dataflow.sync %a, %b : (A, B) -> (A, B)`.
#[op(name = "dataflow.sync", traits(Pure), verify)]
#[format("$inputs attr-dict `:` functional-type($inputs, $outputs)")]
pub struct Synchronize {
    inputs: Variadic<Operand>,
    outputs: Variadic<OpResult>,
}

impl Synchronize {
    /// Builds the actor for `inputs`, and returns its outputs.
    pub fn of(rw: &mut Rewriter, inputs: &[Value]) -> Values {
        let types: Types = inputs.iter().map(|input| input.ty(rw)).collect();
        Self::build(rw, inputs, &types).outputs(rw)
    }
}

impl Verify for Synchronize {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(self.operand_types(ir).eq(self.result_types(ir)), "needs one result of each operand's type");
        Ok(())
    }
}

/// Takes a token from the selected lane only: `%x = dataflow.mux %sel, %if_false, %if_true : (i1, T, T) -> T`.
#[op(name = "dataflow.mux", traits(Pure), verify)]
#[format("$sel `,` $inputs attr-dict `:` functional-type(operands, results)")]
pub struct Mux {
    sel: Operand,
    inputs: Variadic<Operand>,
    output: OpResult,
}

impl Verify for Mux {
    fn verify(self, ir: &Ir) -> Result {
        verify_lanes(ir, self.sel(ir), &self.inputs(ir), self.output(ir))
    }
}

/// Sends a token down the selected lane only: `%if_false, %if_true = dataflow.demux %sel, %x : (i1, T) -> (T, T)`.
#[op(name = "dataflow.demux", traits(Pure), verify)]
#[format("$sel `,` $input attr-dict `:` functional-type(operands, results)")]
pub struct Demux {
    sel: Operand,
    input: Operand,
    outputs: Variadic<OpResult>,
}

impl Demux {
    /// Builds the actor with `lanes` outputs, and returns them.
    pub fn of(rw: &mut Rewriter, selector: Value, input: Value, lanes: usize) -> Values {
        Self::build(rw, selector, input, &vec![input.ty(rw); lanes]).outputs(rw)
    }
}

impl Verify for Demux {
    fn verify(self, ir: &Ir) -> Result {
        verify_lanes(ir, self.sel(ir), &self.outputs(ir), self.input(ir))
    }
}

fn verify_lanes(ir: &Ir, selector: Value, lanes: &[Value], trunk: Value) -> Result {
    ensure!(lanes.len() >= 2, "needs at least two lanes");
    let needed = if lanes.len() == 2 { Type::I1 } else { Type::INDEX };
    ensure!(
        selector.ty(ir) == needed,
        "has {} lanes, so its selector must be {}",
        lanes.len(),
        needed.display(ir)
    );
    let ty = trunk.ty(ir);
    ensure!(lanes.iter().all(|lane| lane.ty(ir) == ty), "needs every lane to be {}", ty.display(ir));
    Ok(())
}
