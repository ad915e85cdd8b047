//! The dialect's attributes and enumerations.

mod calling_convention;
mod enums;
mod fields;
mod loops;
mod memory;
mod values;

pub use calling_convention::CConv;
pub use enums::*;
pub use fields::*;
pub use loops::*;
pub use memory::*;
pub use values::*;
use weft::declare::ItemDef;

macro_rules! declarations {
    ($($view:ident)*) => { &[$($view::DEF),*] };
}

pub(super) const ATTRIBUTES: &[&ItemDef] = declarations! {
    CConv Fastmath FramePointerKind Linkage Overflow TailCallKind UwTableKind
    LoopAnnotationAttr LoopDistributeAttr LoopInterleaveAttr LoopLicmAttr LoopPeeledAttr LoopPipelineAttr
    LoopUnrollAndJamAttr LoopUnrollAttr LoopUnswitchAttr LoopVectorizeAttr
    AccessGroupAttr AddressSpaceAttr AliasScopeAttr AliasScopeDomainAttr DereferenceableAttr MemoryEffectsAttr
    MmraTagAttr TbaaMemberAttr TbaaRootAttr TbaaTagAttr TbaaTypeAttr WorkgroupAttributionAttr
    BlockAddressAttr BlockTagAttr ConstantRangeAttr DsoLocalEquivalentAttr PoisonAttr TargetAttr
    TargetFeaturesAttr UndefAttr VScaleRangeAttr VecTypeHintAttr ZeroAttr
};
