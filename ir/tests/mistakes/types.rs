extern crate weft_ir as weft;

use weft::prelude::*;

#[op(name = "t.op")]
#[format("$input attr-dict")]
struct UnknownType {
    input: Operand<AnyFloat>,
}

fn main() {}
