//! Debug info for types.
//!
//! A node that contains itself has a `rec_id`, and inside it a stub with that id and `is_rec_self`.

use weft::prelude::*;

use super::*;

/// No type: `void`.
#[attribute_def(name = "llvm.di_null_type", alias = "di_null_type")]
pub struct DINullTypeAttr {}

/// A scalar type.
#[attribute_def(name = "llvm.di_basic_type", alias = "di_basic_type")]
#[format("`<` struct(params) `>`")]
pub struct DIBasicTypeAttr {
    tag: Option<DwarfTag>,
    name: Option<StringAttr>,
    #[name = "sizeInBits"]
    #[default(0)]
    size_in_bits: u64,
    encoding: Option<DwarfEncoding>,
}

/// A struct, class, union, array or enumeration.
#[attribute_def(name = "llvm.di_composite_type", alias = "di_composite_type")]
#[format("`<` struct(params) `>`")]
pub struct DICompositeTypeAttr {
    #[name = "recId"]
    rec_id: Option<Distinct>,
    #[name = "isRecSelf"]
    #[default(false)]
    is_rec_self: bool,
    tag: Option<DwarfTag>,
    name: Option<StringAttr>,
    file: Option<DIFileAttr>,
    #[default(0)]
    line: u32,
    scope: Option<DIScope>,
    #[name = "baseType"]
    base_type: Option<DIType>,
    #[default(0)]
    flags: DIFlags,
    #[name = "sizeInBits"]
    #[default(0)]
    size_in_bits: u64,
    #[name = "alignInBits"]
    #[default(0)]
    align_in_bits: u64,
    #[name = "dataLocation"]
    data_location: Option<DIExpressionAttr>,
    rank: Option<DIExpressionAttr>,
    allocated: Option<DIExpressionAttr>,
    associated: Option<DIExpressionAttr>,
    #[default(&[])]
    elements: List<DINode>,
}

/// A pointer, qualified type, type alias or member.
#[attribute_def(name = "llvm.di_derived_type", alias = "di_derived_type")]
#[format("`<` struct(params) `>`")]
pub struct DIDerivedTypeAttr {
    tag: Option<DwarfTag>,
    name: Option<StringAttr>,
    #[name = "baseType"]
    base_type: Option<DIType>,
    #[name = "sizeInBits"]
    #[default(0)]
    size_in_bits: u64,
    #[name = "alignInBits"]
    #[default(0)]
    align_in_bits: u32,
    #[name = "offsetInBits"]
    #[default(0)]
    offset_in_bits: u64,
    #[name = "dwarfAddressSpace"]
    dwarf_address_space: Option<u32>,
    #[name = "extraData"]
    extra_data: Option<DINode>,
}

/// Fortran's string type.
#[attribute_def(name = "llvm.di_string_type", alias = "di_string_type")]
#[format("`<` struct(params) `>`")]
pub struct DIStringTypeAttr {
    tag: Option<DwarfTag>,
    name: StringAttr,
    #[name = "sizeInBits"]
    #[default(0)]
    size_in_bits: u64,
    #[name = "alignInBits"]
    #[default(0)]
    align_in_bits: u32,
    #[name = "stringLength"]
    string_length: Option<DIVariable>,
    #[name = "stringLengthExp"]
    string_length_exp: Option<DIExpressionAttr>,
    #[name = "stringLocationExp"]
    string_location_exp: Option<DIExpressionAttr>,
    encoding: Option<DwarfEncoding>,
}

/// The type of a function: its result, then its parameters.
#[attribute_def(name = "llvm.di_subroutine_type", alias = "di_subroutine_type")]
#[format("`<` struct(params) `>`")]
pub struct DISubroutineTypeAttr {
    #[name = "callingConvention"]
    calling_convention: Option<DwarfConvention>,
    #[default(&[])]
    types: List<DIType>,
}

/// A dimension of an array. Each bound is a number, a variable or an expression.
#[attribute_def(name = "llvm.di_subrange")]
#[format("`<` struct(params) `>`")]
pub struct DISubrangeAttr {
    count: Option<Attribute>,
    #[name = "lowerBound"]
    lower_bound: Option<Attribute>,
    #[name = "upperBound"]
    upper_bound: Option<Attribute>,
    stride: Option<Attribute>,
}

/// Every dimension of an array whose rank is known only at run time.
#[attribute_def(name = "llvm.di_generic_subrange")]
#[format("`<` struct(params) `>`")]
pub struct DIGenericSubrangeAttr {
    count: Option<Attribute>,
    #[name = "lowerBound"]
    lower_bound: Attribute,
    #[name = "upperBound"]
    upper_bound: Option<Attribute>,
    stride: Attribute,
}
