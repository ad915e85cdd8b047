//! The dialect's attributes and enumerations.

macro_rules! declarations {
    ($($view:ident)*) => { &[$($view::DEF),*] };
}

mod calling_convention;
mod debug;
mod debug_scopes;
mod debug_types;
mod dwarf;
mod enums;
mod fields;
mod loops;
mod memory;
mod module;
mod values;

pub use calling_convention::CConv;
pub use debug::*;
pub use debug_scopes::*;
pub use debug_types::*;
pub use dwarf::*;
pub use enums::*;
pub use fields::*;
pub use loops::*;
pub use memory::*;
pub use module::*;
pub use values::*;
use weft::declare::ItemDef;

pub(super) const ATTRIBUTES: &[&ItemDef] = declarations! {
    CConv Fastmath FramePointerKind Linkage Overflow TailCallKind UwTableKind
    LoopAnnotationAttr LoopDistributeAttr LoopInterleaveAttr LoopLicmAttr LoopPeeledAttr LoopPipelineAttr
    LoopUnrollAndJamAttr LoopUnrollAttr LoopUnswitchAttr LoopVectorizeAttr
    AccessGroupAttr AddressSpaceAttr AliasScopeAttr AliasScopeDomainAttr DereferenceableAttr MemoryEffectsAttr
    MmraTagAttr TbaaMemberAttr TbaaRootAttr TbaaTagAttr TbaaTypeAttr WorkgroupAttributionAttr
    BlockAddressAttr BlockTagAttr ConstantRangeAttr DsoLocalEquivalentAttr PoisonAttr TargetAttr
    TargetFeaturesAttr UndefAttr VScaleRangeAttr VecTypeHintAttr ZeroAttr
    CallGraphEntryAttr ComdatAttr DependentLibrariesAttr ModuleFlagAttr ProfileCutoffAttr ProfileSummaryAttr
    DIAnnotationAttr DIBasicTypeAttr DICommonBlockAttr DICompileUnitAttr DICompositeTypeAttr DIDerivedTypeAttr
    DIExpressionAttr DIExpressionElemAttr DIFileAttr DIGenericSubrangeAttr DIGlobalVariableAttr
    DIGlobalVariableExpressionAttr DIImportedEntityAttr DILabelAttr DILexicalBlockAttr DILexicalBlockFileAttr
    DILocalVariableAttr DIModuleAttr DINamespaceAttr DINullTypeAttr DIStringTypeAttr DISubprogramAttr
    DISubrangeAttr DISubroutineTypeAttr
};
