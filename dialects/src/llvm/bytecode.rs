//! The binary forms that MLIR's bytecode has for this dialect.

use weft::declare::Wire::{Bool, List, Number, Numbers, Optional, OptionalNumber, Required, Text};
use weft::declare::{Encodings, Wire};

use super::*;

const TAG: Wire = Wire::Name(DwarfTag::number, DwarfTag::name);
const ENCODING: Wire = Wire::Name(DwarfEncoding::number, DwarfEncoding::name);
const LANGUAGE: Wire = Wire::Name(DwarfLanguage::number, DwarfLanguage::name);
const CONVENTION: Wire = Wire::Name(DwarfConvention::number, DwarfConvention::name);
const OPERATION: Wire = Wire::Name(DwarfOperation::number, DwarfOperation::name);

#[rustfmt::skip]
pub(super) const ENCODINGS: Encodings = Encodings {
    properties: &[("noWrapFlags", Number), ("op_bundle_sizes", Required), ("overflowFlags", Number)],
    attributes: &[
        (DIBasicTypeAttr::DEF, &[TAG, Text, Number, ENCODING]),
        (DICompileUnitAttr::DEF, &[Required, LANGUAGE, Required, Optional, Bool, Number, Number]),
        (DICompositeTypeAttr::DEF, &[
            Optional, Bool, TAG, Optional, Optional, Number, Optional, Optional,
            Number, Number, Number, Optional, Optional, Optional, Optional, List,
        ]),
        (DIDerivedTypeAttr::DEF, &[TAG, Optional, Optional, Number, Number, Number, OptionalNumber, Optional]),
        (DIExpressionElemAttr::DEF, &[OPERATION, Numbers]),
        (DIExpressionAttr::DEF, &[List]),
        (DIFileAttr::DEF, &[Text, Text]),
        (DIGlobalVariableAttr::DEF, &[Optional, Optional, Optional, Required, Number, Required, Bool, Bool, Number]),
        (DIGlobalVariableExpressionAttr::DEF, &[Required, Optional]),
        (DIImportedEntityAttr::DEF, &[TAG, Required, Required, Optional, Number, Optional, List]),
        (DILabelAttr::DEF, &[Required, Optional, Optional, Number]),
        (DILexicalBlockAttr::DEF, &[Required, Optional, Number, Number]),
        (DILexicalBlockFileAttr::DEF, &[Required, Optional, Number]),
        (DILocalVariableAttr::DEF, &[Required, Optional, Optional, Number, Number, Number, Optional, Number]),
        (DINamespaceAttr::DEF, &[Optional, Optional, Bool]),
        (DISubprogramAttr::DEF, &[
            Optional, Bool, Optional, Optional, Optional, Optional, Optional,
            Optional, Number, Number, Number, Optional, List, List,
        ]),
        (DISubrangeAttr::DEF, &[Optional, Optional, Optional, Optional]),
        (DISubroutineTypeAttr::DEF, &[CONVENTION, List]),
        (LoopAnnotationAttr::DEF, &[
            Optional, Optional, Optional, Optional, Optional, Optional, Optional, Optional,
            Optional, Optional, Optional, Optional, Optional, Optional, List,
        ]),
    ],
    ..Encodings::DEFAULT
};
