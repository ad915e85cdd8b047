use weft_ir::prelude::*;

#[op(name = "add")]
struct NoDialect {}

#[op(name = "t.op", flod)]
struct MistypedSetting {}

#[op(name = "t.op")]
#[format("$lsh attr-dict")]
struct MistypedField {
    lhs: Operand<I32>,
}

#[op(name = "t.op")]
#[format("$lhs attr-dict")]
struct ForgottenField {
    lhs: Operand<I32>,
    rhs: Operand<I32>,
}

#[op(name = "t.op")]
#[format("$lhs")]
struct NoAttrDict {
    lhs: Operand<I32>,
}

#[op(name = "t.op")]
#[format("(`by` $lhs)? attr-dict")]
struct NoAnchor {
    lhs: Option<Operand<I32>>,
}

#[op(name = "t.op")]
#[format("$lhs to attr-dict")]
struct BareKeyword {
    lhs: Operand<I32>,
}

#[op(name = "t.op")]
struct OptionalRegion {
    body: Option<Region>,
}

#[type_def(name = "t.type")]
#[format("`<` `>`")]
struct ForgottenParameter {
    width: u32,
}

#[pass]
struct Nameless {}

fn main() {}
