//! `ins(...) outs(...)`, which every structured op writes.

use weft::prelude::*;

/// Reads the inputs and outputs, and returns their types.
pub(super) fn parse_operands(p: &mut dyn Parser, state: &mut OpState) -> Result<Types> {
    let (mut all, mut sizes) = (Types::new(), [0; 2]);
    for (keyword, size) in ["ins", "outs"].into_iter().zip(&mut sizes) {
        if p.eat(keyword) {
            p.expect("(")?;
            let operands = p.operands()?;
            let types = if p.eat(":") { p.types()? } else { Types::new() };
            p.expect(")")?;
            state.operands.extend(p.resolve_all(&operands, &types)?);
            *size = types.len();
            all.extend(types);
        }
    }
    state.set_operand_segments(p.context(), sizes);
    Ok(all)
}

pub(super) fn print_operands(p: &mut Printer, ir: &Ir, op: Op) {
    for (field, keyword) in [" ins(", " outs("].into_iter().enumerate() {
        let values = op.operands_in(ir, op.operand_field(ir, field));
        if values.len() > 0 {
            p.put(keyword).list(values.clone()).put(" : ").list(values.map(|value| value.ty(ir))).put(")");
        }
    }
}
