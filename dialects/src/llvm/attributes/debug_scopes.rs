//! Debug info for scopes, and for what is declared in them.

use weft::prelude::*;

use super::*;

/// A source file.
#[attribute_def(name = "llvm.di_file", alias = "di_file", format = "`<` $name `in` $directory `>`")]
pub struct DIFileAttr {
    name: StringAttr,
    directory: StringAttr,
}

/// A translation unit.
#[attribute_def(name = "llvm.di_compile_unit", alias = "di_compile_unit")]
#[format("`<` struct(params) `>`")]
pub struct DICompileUnitAttr {
    id: Distinct,
    #[name = "sourceLanguage"]
    source_language: DwarfLanguage,
    file: DIFileAttr,
    producer: Option<StringAttr>,
    #[name = "isOptimized"]
    is_optimized: bool,
    #[name = "emissionKind"]
    emission_kind: DIEmissionKind,
    #[name = "nameTableKind"]
    #[default(DINameTableKind::Default)]
    name_table_kind: DINameTableKind,
    #[name = "splitDebugFilename"]
    split_debug_filename: Option<StringAttr>,
}

/// A function.
#[attribute_def(name = "llvm.di_subprogram", alias = "di_subprogram")]
#[format("`<` struct(params) `>`")]
pub struct DISubprogramAttr {
    #[name = "recId"]
    rec_id: Option<Distinct>,
    #[name = "isRecSelf"]
    #[default(false)]
    is_rec_self: bool,
    id: Option<Distinct>,
    #[name = "compileUnit"]
    compile_unit: Option<DICompileUnitAttr>,
    scope: Option<DIScope>,
    name: Option<StringAttr>,
    #[name = "linkageName"]
    linkage_name: Option<StringAttr>,
    file: Option<DIFileAttr>,
    #[default(0)]
    line: u32,
    #[name = "scopeLine"]
    #[default(0)]
    scope_line: u32,
    #[name = "subprogramFlags"]
    #[default(0)]
    subprogram_flags: DISubprogramFlags,
    #[name = "type"]
    ty: Option<DISubroutineTypeAttr>,
    #[name = "retainedNodes"]
    #[default(&[])]
    retained_nodes: List<DINode>,
    #[default(&[])]
    annotations: List<DINode>,
}

/// A block of statements.
#[attribute_def(name = "llvm.di_lexical_block", alias = "di_lexical_block")]
#[format("`<` struct(params) `>`")]
pub struct DILexicalBlockAttr {
    scope: DIScope,
    file: Option<DIFileAttr>,
    #[default(0)]
    line: u32,
    #[default(0)]
    column: u32,
}

/// The part of a block that comes from one file.
#[attribute_def(name = "llvm.di_lexical_block_file", alias = "di_lexical_block_file")]
#[format("`<` struct(params) `>`")]
pub struct DILexicalBlockFileAttr {
    scope: DIScope,
    file: Option<DIFileAttr>,
    discriminator: u32,
}

/// A module of the source language.
#[attribute_def(name = "llvm.di_module", alias = "di_module")]
#[format("`<` struct(params) `>`")]
pub struct DIModuleAttr {
    file: Option<DIFileAttr>,
    scope: Option<DIScope>,
    name: Option<StringAttr>,
    #[name = "configMacros"]
    config_macros: Option<StringAttr>,
    #[name = "includePath"]
    include_path: Option<StringAttr>,
    apinotes: Option<StringAttr>,
    #[default(0)]
    line: u32,
    #[name = "isDecl"]
    #[default(false)]
    is_decl: bool,
}

/// A namespace.
#[attribute_def(name = "llvm.di_namespace", alias = "di_namespace")]
#[format("`<` struct(params) `>`")]
pub struct DINamespaceAttr {
    name: Option<StringAttr>,
    scope: Option<DIScope>,
    #[name = "exportSymbols"]
    export_symbols: bool,
}

/// Fortran's common block.
#[attribute_def(name = "llvm.di_common_block", alias = "di_common_block")]
#[format("`<` struct(params) `>`")]
pub struct DICommonBlockAttr {
    scope: DIScope,
    decl: Option<DIGlobalVariableAttr>,
    name: StringAttr,
    file: Option<DIFileAttr>,
    #[default(0)]
    line: u32,
}

/// A local variable or a parameter.
#[attribute_def(name = "llvm.di_local_variable", alias = "di_local_variable")]
#[format("`<` struct(params) `>`")]
pub struct DILocalVariableAttr {
    scope: DIScope,
    name: Option<StringAttr>,
    file: Option<DIFileAttr>,
    #[default(0)]
    line: u32,
    #[default(0)]
    arg: u32,
    #[name = "alignInBits"]
    #[default(0)]
    align_in_bits: u32,
    #[name = "type"]
    ty: Option<DIType>,
    #[default(0)]
    flags: DIFlags,
}

/// A global variable.
#[attribute_def(name = "llvm.di_global_variable", alias = "di_global_variable")]
#[format("`<` struct(params) `>`")]
pub struct DIGlobalVariableAttr {
    scope: Option<DIScope>,
    name: Option<StringAttr>,
    #[name = "linkageName"]
    linkage_name: Option<StringAttr>,
    file: DIFileAttr,
    line: u32,
    #[name = "type"]
    ty: DIType,
    #[name = "isLocalToUnit"]
    #[default(false)]
    is_local_to_unit: bool,
    #[name = "isDefined"]
    #[default(false)]
    is_defined: bool,
    #[name = "alignInBits"]
    #[default(0)]
    align_in_bits: u32,
}

/// A global variable, and how to find it from a symbol's address.
#[attribute_def(name = "llvm.di_global_variable_expression", alias = "di_global_variable_expression")]
#[format("`<` struct(params) `>`")]
pub struct DIGlobalVariableExpressionAttr {
    var: DIGlobalVariableAttr,
    expr: Option<DIExpressionAttr>,
}

/// A label.
#[attribute_def(name = "llvm.di_label", alias = "di_label")]
#[format("`<` struct(params) `>`")]
pub struct DILabelAttr {
    scope: DIScope,
    name: Option<StringAttr>,
    file: Option<DIFileAttr>,
    #[default(0)]
    line: u32,
}

/// A name that a scope imports.
#[attribute_def(name = "llvm.di_imported_entity", alias = "di_imported_entity")]
#[format("`<` struct(params) `>`")]
pub struct DIImportedEntityAttr {
    tag: Option<DwarfTag>,
    scope: DIScope,
    entity: DINode,
    file: Option<DIFileAttr>,
    #[default(0)]
    line: u32,
    name: Option<StringAttr>,
    #[default(&[])]
    elements: List<DINode>,
}

/// A note that the source attaches to a declaration.
#[attribute_def(name = "llvm.di_annotation")]
#[format("`<` struct(params) `>`")]
pub struct DIAnnotationAttr {
    name: StringAttr,
    value: StringAttr,
}
