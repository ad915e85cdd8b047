//! Types inside the dialect's own types, which leave out `!llvm.`.

use weft::declare::Entity;
use weft::prelude::*;
use weft::with_stack;

use super::{PpcFp128Type, TYPES};

const PREFIX: &str = "llvm.";
const NESTING_LIMIT: usize = 4096;

pub(super) fn parse_nested(p: &mut dyn Parser) -> Result<Type> {
    let Some(def) = TYPES.iter().find(|def| p.at(&def.name[PREFIX.len()..])) else { return p.ty() };
    p.advance();
    if p.open_types().len() >= NESTING_LIMIT {
        return Err(p.error(format_args!("types nest deeper than the limit of {NESTING_LIMIT} levels")));
    }
    // The entry only counts the level: no struct is ever equal to it.
    p.open_types().push(Type::NONE);
    let parsed = with_stack(|| def.parse(p, None));
    p.open_types().pop();
    parsed?.as_type().ok_or_else(|| p.unexpected("a type"))
}

pub(super) fn print_nested(p: &mut Printer, ty: Type) {
    // MLIR counts `ppc_fp128` among the builtin floats, and so prints it in full.
    let def = ty.item(p.context()).map(|item| item.def).filter(|&def| def != PpcFp128Type::DEF);
    match def.and_then(|def| Some((def, def.name.strip_prefix(PREFIX)?))) {
        Some((def, keyword)) => with_stack(|| def.print(p.put(keyword), Entity::Type(ty))),
        None => _ = p.ty(ty),
    }
}
