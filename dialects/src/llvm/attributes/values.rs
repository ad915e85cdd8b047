//! Attributes that stand for constants, ranges of values, and the machine that code is for.

use weft::prelude::*;

use super::List;

/// What `llvm.mlir.zero` folds to.
#[attribute_def(name = "llvm.zero")]
pub struct ZeroAttr {}

/// What `llvm.mlir.undef` folds to.
#[attribute_def(name = "llvm.undef")]
pub struct UndefAttr {}

/// What `llvm.mlir.poison` folds to.
#[attribute_def(name = "llvm.poison")]
pub struct PoisonAttr {}

/// What `llvm.dso_local_equivalent` folds to.
#[attribute_def(name = "llvm.dso_local_equivalent", format = "$function")]
pub struct DsoLocalEquivalentAttr {
    function: FlatSymbolRefAttr,
}

/// The number of a block whose address is taken.
#[attribute_def(name = "llvm.blocktag", format = "`<` struct(params) `>`")]
pub struct BlockTagAttr {
    id: u32,
}

/// The address of a tagged block.
#[attribute_def(name = "llvm.blockaddress", format = "`<` struct(params) `>`")]
pub struct BlockAddressAttr {
    function: FlatSymbolRefAttr,
    tag: BlockTagAttr,
}

/// The integers from `lower` up to `upper`, which may wrap around: `<i32, 0, 10>`.
#[attribute_def(name = "llvm.constant_range", syntax)]
pub struct ConstantRangeAttr {
    lower: IntegerAttr,
    upper: IntegerAttr,
}

impl ItemSyntax for ConstantRangeAttr {
    fn parse(p: &mut dyn Parser) -> Result<Self> {
        p.expect("<")?;
        let ty: IntegerType = p.type_of_kind()?;
        let mut bound = || {
            p.expect(",")?;
            let (value, cx) = (p.big_integer()?, p.context());
            Ok::<_, Diagnostic>(IntegerAttr::get_big(cx, Type::integer(cx, ty.width(cx)), &value))
        };
        let (lower, upper) = (bound()?, bound()?);
        p.expect(">").map(|()| Self::get(p.context(), lower, upper))
    }

    fn print(self, cx: &Context, p: &mut Printer) {
        let (lower, upper) = (self.lower(cx), self.upper(cx));
        p.put("<").put(lower.ty(cx)).put(format_args!(", {}, {}>", lower.to_big(cx), upper.to_big(cx)));
    }
}

/// The least and greatest multiple of a scalable vector's length.
#[attribute_def(name = "llvm.vscale_range", format = "`<` struct(params) `>`")]
pub struct VScaleRangeAttr {
    #[name = "minRange"]
    min: IntegerAttr,
    #[name = "maxRange"]
    max: IntegerAttr,
}

/// The type that an OpenCL kernel mostly computes on.
#[attribute_def(name = "llvm.vec_type_hint", format = "`<` struct(params) `>`")]
pub struct VecTypeHintAttr {
    hint: Type,
    #[default(false)]
    is_signed: bool,
}

/// The features of a processor that are turned on and off: `<["+avx", "-sse4a"]>`.
#[attribute_def(name = "llvm.target_features", format = "`<` `[` $features `]` `>`", verify)]
pub struct TargetFeaturesAttr {
    features: List<StringAttr>,
}

impl VerifyItem for TargetFeaturesAttr {
    fn verify(self, cx: &Context) -> Result {
        for feature in self.features(cx).iter().filter_map(|feature| feature.cast::<StringAttr>(cx)) {
            let feature = feature.value(cx);
            ensure!(feature.starts_with(['+', '-']), "a target feature starts with '+' or '-'");
            ensure!(!feature.contains(','), "a target feature cannot contain ','");
        }
        Ok(())
    }
}

/// The machine that a module is for.
#[attribute_def(name = "llvm.target", format = "`<` struct(params) `>`")]
pub struct TargetAttr {
    triple: StringAttr,
    chip: StringAttr,
    features: Option<TargetFeaturesAttr>,
}
