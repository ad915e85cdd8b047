//! What is known about memory accesses: aliasing, effects and extents.

use weft::declare::{Param, Parameter};
use weft::prelude::*;

use super::fields::attribute_class;
use super::{Distinct, List, ModRef};

/// What a function does to each kind of memory.
#[attribute_def(name = "llvm.memory_effects", format = "`<` struct(params) `>`")]
pub struct MemoryEffectsAttr {
    other: ModRef,
    #[name = "argMem"]
    arguments: ModRef,
    #[name = "inaccessibleMem"]
    inaccessible: ModRef,
    #[name = "errnoMem"]
    errno: ModRef,
    #[name = "targetMem0"]
    target0: ModRef,
    #[name = "targetMem1"]
    target1: ModRef,
}

/// How many bytes can be read behind a pointer.
#[attribute_def(name = "llvm.dereferenceable", format = "`<` struct(params) `>`")]
pub struct DereferenceableAttr {
    bytes: u64,
    #[name = "mayBeNull"]
    #[default(false)]
    may_be_null: bool,
}

/// An address space, as the memory space of another dialect's pointer.
#[attribute_def(name = "llvm.address_space", format = "`<` $number `>`")]
pub struct AddressSpaceAttr {
    number: u32,
}

/// The extent of the workgroup memory that a kernel's argument points to.
#[attribute_def(name = "llvm.mlir.workgroup_attribution", format = "`<` $length `,` $element `>`")]
pub struct WorkgroupAttributionAttr {
    length: IntegerAttr,
    element: Type,
}

/// A set of accesses, which a loop may declare independent across its iterations.
#[attribute_def(name = "llvm.access_group", alias = "access_group", format = "`<` struct(params) `>`")]
pub struct AccessGroupAttr {
    id: Distinct,
}

/// The alias scopes that are compared with each other.
#[attribute_def(name = "llvm.alias_scope_domain", alias = "alias_scope_domain")]
#[format("`<` struct(params) `>`")]
pub struct AliasScopeDomainAttr {
    id: Attribute,
    description: Option<StringAttr>,
}

attribute_class! {
    /// What tells an alias scope from the others.
    ScopeId, "a string or a distinct attribute",
    |cx, attribute| (attribute.is::<StringAttr>(cx) || Distinct::decode(cx, attribute).is_some())
}

/// A set of accesses, which others may declare that they do not overlap.
#[attribute_def(name = "llvm.alias_scope", alias = "alias_scope", format = "`<` struct(params) `>`")]
pub struct AliasScopeAttr {
    id: ScopeId,
    domain: AliasScopeDomainAttr,
    description: Option<StringAttr>,
}

/// A tag that relaxes the ordering between accesses that do not share it.
#[attribute_def(name = "llvm.mmra_tag", alias = "mmra_tag", format = "`<` $prefix `` `:` `` $suffix `>`")]
pub struct MmraTagAttr {
    prefix: StringAttr,
    suffix: StringAttr,
}

/// The root of a language's tree of types, for type-based alias analysis.
#[attribute_def(name = "llvm.tbaa_root", alias = "tbaa_root", format = "(`<` struct(params)^ `>`)?")]
pub struct TbaaRootAttr {
    id: Option<StringAttr>,
}

attribute_class! {
    /// A node of the tree of types.
    TbaaNode, "a #llvm.tbaa_root or #llvm.tbaa_type_desc",
    |cx, attribute| (attribute.is::<TbaaRootAttr>(cx) || attribute.is::<TbaaTypeAttr>(cx))
}

/// A field of a struct, or the parent of a scalar type.
#[attribute_def(name = "llvm.tbaa_member", format = "`<` params `>`")]
pub struct TbaaMemberAttr {
    descriptor: TbaaNode,
    offset: i64,
}

/// The members of a [`TbaaTypeAttr`], which are written in braces.
pub enum TbaaMembers {}

type MemberList = List<TbaaMemberAttr>;

impl Parameter for TbaaMembers {
    type Value<'a> = &'a [Attribute];
    const EXPECTED: &'static str = "a list of #llvm.tbaa_member";

    fn store(cx: &Context, members: &[Attribute]) -> Param {
        MemberList::store(cx, members)
    }

    fn load<'a>(cx: &'a Context, param: &'a Param) -> Option<&'a [Attribute]> {
        MemberList::load(cx, param)
    }

    fn is_next(p: &dyn Parser) -> bool {
        p.at("{")
    }

    fn read(p: &mut dyn Parser) -> Result<Param> {
        p.expect("{")?;
        let members = MemberList::read(p)?;
        p.expect("}").map(|()| members)
    }

    fn write(p: &mut Printer, param: &Param) {
        MemberList::write(p.put("{"), param);
        p.put("}");
    }
}

/// A type of the source language, for type-based alias analysis.
#[attribute_def(name = "llvm.tbaa_type_desc", alias = "tbaa_type_desc", format = "`<` struct(params) `>`")]
pub struct TbaaTypeAttr {
    id: StringAttr,
    members: TbaaMembers,
}

/// The part of a source type that an access touches.
#[attribute_def(name = "llvm.tbaa_tag", alias = "tbaa_tag", format = "`<` struct(params) `>`")]
pub struct TbaaTagAttr {
    base_type: TbaaTypeAttr,
    access_type: TbaaTypeAttr,
    offset: i64,
    #[name = "constant"]
    #[default(false)]
    is_constant: bool,
}
