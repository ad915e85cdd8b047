//! The source language: a modulus, a colon, and an expression in postfix. `97: 2 ^10 3 *` is 2^10 * 3.

use weft::prelude::*;

use crate::dialect::*;

/// Builds a module whose function `main` returns the value of `source`.
pub fn compile(rw: &mut Rewriter, source: &str) -> Result<Module> {
    let file = rw.add_source("<expression>", source.into(), 1);
    let module = Module::create(rw.with_location(file.location(&rw.context().clone(), 0)));
    func::Func::define(rw, "main", &[], &[Type::I64]);
    let (modulus, expression) =
        source.split_once(':').ok_or_else(|| error(rw, "expected a modulus and ':'"))?;
    let ty = IntType::get(rw, modulus.trim().parse().map_err(|cause| error(rw, cause))?);
    ty.verify(rw).map_err(|cause| error(rw, cause.message()))?;
    let (mut stack, mut offset) = (Vec::new(), modulus.len() + 1);
    for word in expression.split(' ') {
        let location = file.location(rw, offset);
        offset += word.len() + 1;
        if !word.is_empty() {
            let op = step(rw.with_location(location), word, ty, &mut stack)?;
            stack.push(op.result_at(rw, 0));
        }
    }
    let [result] = stack[..] else { return Err(error(rw, "an expression leaves exactly one number")) };
    let lifted = Lift::build(rw, result).result(rw);
    func::Return::build(rw, &[lifted]);
    Ok(module)
}

fn step(rw: &mut Rewriter, word: &str, ty: IntType, stack: &mut Vec<Value>) -> Result<Op> {
    let missing = error(rw, "this needs more numbers before it");
    let mut pop = || stack.pop().ok_or(missing.clone());
    let number = |rw: &Rewriter, text: &str| text.parse::<u32>().map_err(|cause| error(rw, cause));
    Ok(match (word, word.strip_prefix('^')) {
        ("+", _) => *Add::build(rw, pop()?, pop()?),
        ("*", _) => *Mul::build(rw, pop()?, pop()?),
        (_, Some(exponent)) => *Pow::build(rw, pop()?, number(rw, exponent)?),
        _ => *Constant::build(rw, ResidueAttr::get(rw, i64::from(number(rw, word)?) % ty.modulus(rw)), *ty),
    })
}

fn error(rw: &Rewriter, message: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(rw, rw.current_location(), message)
}
