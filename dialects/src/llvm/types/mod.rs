//! The dialect's types. Integers, floats and vectors are the builtin ones.

mod constraints;
mod layout;
mod structure;
mod syntax;

pub use constraints::*;
pub use layout::Layout;
pub use structure::StructType;
use weft::declare::ItemDef;
use weft::prelude::*;

use self::syntax::{parse_nested, print_nested};

pub(super) const TYPES: &[&ItemDef] = &[
    PointerType::DEF,
    StructType::DEF,
    ArrayType::DEF,
    FuncType::DEF,
    VoidType::DEF,
    TokenType::DEF,
    LabelType::DEF,
    MetadataType::DEF,
    PpcFp128Type::DEF,
    X86AmxType::DEF,
    TargetExtType::DEF,
];

/// `!llvm.ptr`: a pointer into the default address space.
pub fn ptr(cx: &Context) -> Type {
    PointerType::get(cx, 0).into()
}

/// `!llvm.void`.
pub fn void(cx: &Context) -> Type {
    VoidType::get(cx).into()
}

/// An untyped pointer: `!llvm.ptr`, or `!llvm.ptr<3>` in another address space.
#[type_def(name = "llvm.ptr")]
#[format("(`<` $address_space^ `>`)?")]
pub struct PointerType {
    #[default(0)]
    address_space: u32,
}

/// What a function with no result returns.
#[type_def(name = "llvm.void")]
pub struct VoidType {}

/// A value that ties ops together, and cannot be stored or chosen between.
#[type_def(name = "llvm.token")]
pub struct TokenType {}

/// The type of a block's label.
#[type_def(name = "llvm.label")]
pub struct LabelType {}

/// The type of metadata that is passed to an intrinsic.
#[type_def(name = "llvm.metadata")]
pub struct MetadataType {}

/// PowerPC's pair of doubles.
#[type_def(name = "llvm.ppc_fp128")]
pub struct PpcFp128Type {}

/// A tile register of x86's matrix unit.
#[type_def(name = "llvm.x86_amx")]
pub struct X86AmxType {}

/// A fixed number of elements: `!llvm.array<4 x i32>`.
#[type_def(name = "llvm.array", syntax, verify)]
pub struct ArrayType {
    element: Type,
    length: u64,
}

impl ItemSyntax for ArrayType {
    fn parse(p: &mut dyn Parser) -> Result<Self> {
        p.expect("<")?;
        let length = p.integer()?;
        if !p.spelling().starts_with(b"x") {
            return Err(p.unexpected("'x'"));
        }
        p.rewind(Offset(p.offset().0 + 1));
        let element = parse_nested(p)?;
        p.expect(">").map(|()| Self::get(p.context(), element, length))
    }

    fn print(self, cx: &Context, p: &mut Printer) {
        print_nested(p.put("<").put(self.length(cx)).put(" x "), self.element(cx));
        p.put(">");
    }
}

impl VerifyItem for ArrayType {
    fn verify(self, cx: &Context) -> Result {
        let element = self.element(cx);
        ensure!(element.is::<Storable>(cx), "an array cannot hold {}", element.display(cx));
        Ok(())
    }
}

/// A function's signature: `!llvm.func<i32 (ptr, ...)>`.
#[type_def(name = "llvm.func", syntax, verify)]
pub struct FuncType {
    /// What it returns, which may be `void`.
    return_type: Type,
    parameters: Vec<Type>,
    is_variadic: bool,
}

impl FuncType {
    /// The type of functions with a fixed number of `parameters`.
    pub fn fixed(cx: &Context, parameters: &[Type], result: Option<Type>) -> Self {
        Self::get(cx, result.unwrap_or_else(|| void(cx)), parameters, false)
    }

    /// What it returns, unless that is `void`.
    pub fn result(self, cx: &Context) -> Option<Type> {
        Some(self.return_type(cx)).filter(|ty| !ty.is::<VoidType>(cx))
    }
}

impl ItemSyntax for FuncType {
    fn parse(p: &mut dyn Parser) -> Result<Self> {
        p.expect("<")?;
        let return_type = parse_nested(p)?;
        let mut is_variadic = false;
        let parameters = p.delimited("(", ")", |p| {
            if is_variadic {
                return Err(p.error("'...' must be the last parameter"));
            }
            is_variadic = p.eat("...");
            (!is_variadic).then(|| parse_nested(p)).transpose()
        })?;
        let parameters: Types = parameters.into_iter().flatten().collect();
        p.expect(">").map(|()| Self::get(p.context(), return_type, &parameters, is_variadic))
    }

    fn print(self, cx: &Context, p: &mut Printer) {
        print_nested(p.put("<"), self.return_type(cx));
        p.put(" (").separated(self.parameters(cx), |p, &ty| print_nested(p, ty));
        if self.is_variadic(cx) {
            p.put(if self.parameters(cx).is_empty() { "..." } else { ", ..." });
        }
        p.put(")>");
    }
}

impl VerifyItem for FuncType {
    fn verify(self, cx: &Context) -> Result {
        let result = self.return_type(cx);
        ensure!(
            !result.is::<Either<FuncType, Either<MetadataType, LabelType>>>(cx),
            "a function cannot return {}",
            result.display(cx)
        );
        for parameter in self.parameters(cx) {
            ensure!(
                !parameter.is::<Either<VoidType, FuncType>>(cx),
                "a function cannot take {}",
                parameter.display(cx)
            );
        }
        Ok(())
    }
}

/// A type that only a target knows: `!llvm.target<"spirv.Image", f32, 1>`.
#[type_def(name = "llvm.target", syntax)]
pub struct TargetExtType {
    name: StringAttr,
    types: Vec<Type>,
    integers: Vec<i64>,
}

impl TargetExtType {
    /// Whether it has a zero.
    pub fn has_zero(self, cx: &Context) -> bool {
        self.name(cx).value(cx).starts_with("spirv.")
    }

    /// Whether it can be the type of a global.
    pub fn is_global(self, cx: &Context) -> bool {
        self.has_zero(cx) || self.name(cx).value(cx) == "amdgcn.named.barrier"
    }

    /// Whether it can be allocated, loaded and stored.
    pub fn is_in_memory(self, cx: &Context) -> bool {
        self.has_zero(cx) || self.name(cx).value(cx) == "aarch64.svcount"
    }
}

impl ItemSyntax for TargetExtType {
    fn parse(p: &mut dyn Parser) -> Result<Self> {
        p.expect("<")?;
        let (name, mut types, mut integers) = (p.string()?, Types::new(), Vec::new());
        while p.eat(",") {
            match p.peek() == TokenKind::Integer || !integers.is_empty() {
                true => integers.push(p.integer::<u32>()?.into()),
                false => types.push(parse_nested(p)?),
            }
        }
        p.expect(">").map(|()| Self::get(p.context(), name, &types, &integers))
    }

    fn print(self, cx: &Context, p: &mut Printer) {
        p.put("<").string(self.name(cx).bytes(cx));
        self.types(cx).iter().for_each(|ty| _ = p.put(", ").put(ty));
        self.integers(cx).iter().for_each(|&integer| _ = p.put(", ").put(integer));
        p.put(">");
    }
}

/// The type of member `index` of a struct or an array.
pub fn member_type(cx: &Context, aggregate: Type, index: u64) -> Option<Type> {
    match aggregate.cast::<ArrayType>(cx) {
        Some(array) => (index < array.length(cx)).then(|| array.element(cx)),
        None => aggregate.cast::<StructType>(cx)?.fields(cx).get(usize::try_from(index).ok()?).copied(),
    }
}

/// The address space of a pointer, or of a vector of pointers.
pub fn address_space(cx: &Context, ty: Type) -> Option<u32> {
    Some(ty.element_or_self(cx).cast::<PointerType>(cx)?.address_space(cx))
}

/// The length of a one-dimensional vector, and whether it is scalable.
pub fn vector_length(cx: &Context, ty: Type) -> Option<(u64, bool)> {
    let vector = ty.cast::<VectorType>(cx)?;
    if let [length] = *vector.shape(cx) { Some((length as u64, vector.is_scalable(cx))) } else { None }
}
