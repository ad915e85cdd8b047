//! What the nodes of debug info share: their classes, flags and expressions.

use weft::declare::{ItemDef, Property};
use weft::prelude::*;
use weft::{Location, LocationKind};

use super::fields::attribute_class;
use super::*;

const TYPES: &[&ItemDef] = declarations! {
    DINullTypeAttr DIBasicTypeAttr DICompositeTypeAttr DIDerivedTypeAttr DIStringTypeAttr DISubroutineTypeAttr
};
const LOCAL_SCOPES: &[&ItemDef] =
    declarations! { DISubprogramAttr DILexicalBlockAttr DILexicalBlockFileAttr };
const OTHER_SCOPES: &[&ItemDef] = declarations! {
    DIFileAttr DICompileUnitAttr DIModuleAttr DINamespaceAttr DICommonBlockAttr
};
const VARIABLES: &[&ItemDef] = declarations! { DILocalVariableAttr DIGlobalVariableAttr };
const OTHER_NODES: &[&ItemDef] = declarations! {
    DILabelAttr DIImportedEntityAttr DIAnnotationAttr DISubrangeAttr DIGenericSubrangeAttr
};

fn is_among(cx: &Context, attribute: Attribute, classes: &[&[&ItemDef]]) -> bool {
    attribute.item(cx).is_some_and(|item| classes.iter().any(|class| class.contains(&item.def)))
}

attribute_class! {
    /// Any type.
    DIType, "the debug info of a type", |cx, attribute| is_among(cx, attribute, &[TYPES])
}

attribute_class! {
    /// A function, or a block in one.
    DILocalScope, "the debug info of a local scope", |cx, attribute| is_among(cx, attribute, &[LOCAL_SCOPES])
}

attribute_class! {
    /// Anything that may have declarations in it.
    DIScope, "the debug info of a scope", |cx, attribute| is_among(cx, attribute, &[LOCAL_SCOPES, OTHER_SCOPES, TYPES])
}

attribute_class! {
    /// A local or global variable.
    DIVariable, "the debug info of a variable", |cx, attribute| is_among(cx, attribute, &[VARIABLES])
}

attribute_class! {
    /// Any node.
    DINode, "a node of debug info",
    |cx, attribute| is_among(cx, attribute, &[TYPES, LOCAL_SCOPES, OTHER_SCOPES, VARIABLES, OTHER_NODES])
}

impl DISubprogramAttr {
    /// Whether this describes a function's body, and not only its declaration.
    pub fn is_definition(self, cx: &Context) -> bool {
        const DEFINITION: u32 = 1 << 3;
        self.subprogram_flags(cx) & DEFINITION != 0
    }

    /// The debug info that a function's `location` is fused with.
    pub fn at(cx: &Context, location: Location) -> Option<Self> {
        location.walk(cx).find_map(|kind| match kind {
            LocationKind::Fused(_, metadata) => metadata?.cast(cx),
            _ => None,
        })
    }
}

/// How much debug info a unit has.
#[enumeration]
pub enum DIEmissionKind {
    #[name = "None"]
    None,
    #[name = "Full"]
    Full,
    #[name = "LineTablesOnly"]
    LineTablesOnly,
    #[name = "DebugDirectivesOnly"]
    DebugDirectivesOnly,
}

/// The kind of index of names that a unit has.
#[enumeration]
pub enum DINameTableKind {
    #[name = "Default"]
    Default,
    #[name = "GNU"]
    Gnu,
    #[name = "None"]
    None,
    #[name = "Apple"]
    Apple,
}

/// Declares a field type for LLVM's flags, which are written `Name` or `"One|Other"`.
///
/// The names of each come in the order of their bits, with `-` for a bit that has none.
macro_rules! debug_flags {
    ($($(#[$doc:meta])* $view:ident $groups:expr, $bits:literal;)*) => {$(
        $(#[$doc])*
        pub enum $view {}

        impl Property for $view {
            type Value = u32;
            const DESCRIPTION: &'static str = "flags, as an i32";

            fn decode(cx: &Context, attribute: Attribute) -> Option<u32> {
                u32::decode(cx, attribute)
            }

            fn encode(cx: &Context, bits: u32) -> Attribute {
                u32::encode(cx, bits)
            }

            fn parse(p: &mut dyn Parser) -> Result<Attribute> {
                parse_flags(p, flag_names($groups, $bits)).map(|bits| u32::encode(p.context(), bits))
            }

            fn print(p: &mut Printer, attribute: Attribute) {
                print_flags(p, $groups, $bits, u32::decode(p.context(), attribute).unwrap_or(0));
            }
        }
    )*};
}

type FlagGroups = &'static [(&'static str, u32)];

debug_flags! {
    /// The flags of a type or variable.
    DIFlags &[("Public", 3), ("Protected", 2), ("Private", 1), ("Zero", 0)],
    "Bit0 Bit1 FwdDecl AppleBlock ReservedBit4 Virtual Artificial Explicit Prototyped ObjcClassComplete \
     ObjectPointer Vector StaticMember LValueReference RValueReference ExportSymbols \
     SingleInheritance|MultipleInheritance|VirtualInheritance - IntroducedVirtual BitField NoReturn - \
     TypePassByValue TypePassByReference EnumClass Thunk NonTrivial BigEndian LittleEndian AllCallsDescribed";
    /// The flags of a function.
    DISubprogramFlags &[],
    "Virtual PureVirtual LocalToUnit Definition Optimized Pure Elemental Recursive MainSubprogram Deleted - ObjCDirect";
}

fn flag_names(groups: FlagGroups, bits: &'static str) -> impl Iterator<Item = (&'static str, u32)> + Clone {
    let named = bits.split(' ').enumerate().filter(|entry| entry.1 != "-");
    groups.iter().copied().chain(named.map(|(bit, names)| (names, 1 << bit)))
}

fn parse_flags(p: &mut dyn Parser, known: impl Iterator<Item = (&'static str, u32)> + Clone) -> Result<u32> {
    let start = p.offset();
    let text = match p.peek() {
        TokenKind::String => p.string()?.value(p.context()).to_owned(),
        _ => p.keyword()?,
    };
    text.split('|').map(str::trim).try_fold(0, |bits, name| {
        let flag = known.clone().find(|flag| flag.0.split('|').any(|known| known == name));
        flag.map(|flag| bits | flag.1)
            .ok_or_else(|| p.error_at(start, format_args!("there is no flag '{name}'")))
    })
}

fn print_flags(p: &mut Printer, groups: FlagGroups, names: &'static str, mut bits: u32) {
    let is_single = bits.is_power_of_two();
    let set = flag_names(groups, names).filter(|&(_, mask)| {
        let is_set = mask != 0 && bits & mask == mask;
        bits &= if is_set { !mask } else { !0 };
        is_set
    });
    let text = set.map(|flag| flag.0).collect::<Vec<_>>().join("|");
    if is_single && !text.contains('|') {
        p.put(text)
    } else {
        p.string(text.as_bytes())
    };
}

/// A step of a [`DIExpressionAttr`]: `DW_OP_plus_uconst(16)`.
#[attribute_def(name = "llvm.di_expression_elem", syntax)]
pub struct DIExpressionElemAttr {
    opcode: DwarfOperation,
    /// Each is an `i64`.
    arguments: Vec<Attribute>,
}

impl ItemSyntax for DIExpressionElemAttr {
    fn parse(p: &mut dyn Parser) -> Result<Self> {
        let opcode =
            DwarfOperation::parse(p)?.cast(p.context()).ok_or_else(|| p.unexpected("an operation"))?;
        let argument = |p: &mut (dyn Parser + '_)| match DwarfEncoding::starts(p) {
            true => {
                let (cx, name) = (p.context().clone(), DwarfEncoding::parse(p)?);
                let number =
                    DwarfEncoding::decode(&cx, name).and_then(|name| DwarfEncoding::number(name.value(&cx)));
                Ok(u64::encode(&cx, number.unwrap_or(0)))
            }
            false => u64::parse(p),
        };
        let arguments = if p.at("(") { p.delimited("(", ")", |p| argument(p))? } else { Default::default() };
        Ok(Self::get(p.context(), opcode, &arguments))
    }

    fn print(self, cx: &Context, p: &mut Printer) {
        p.put(self.opcode(cx).value(cx));
        if !self.arguments(cx).is_empty() {
            let is_conversion = self.opcode(cx).value(cx) == "DW_OP_LLVM_convert";
            p.put("(").separated(self.arguments(cx).iter().enumerate(), |p, (index, &argument)| {
                match u64::decode(cx, argument)
                    .filter(|_| is_conversion && index > 0)
                    .and_then(DwarfEncoding::name)
                {
                    Some(encoding) => _ = p.put(encoding),
                    None => u64::print(p, argument),
                }
            });
            p.put(")");
        }
    }
}

/// How to compute a variable's place or value: `<[DW_OP_deref]>`.
#[attribute_def(name = "llvm.di_expression", syntax)]
pub struct DIExpressionAttr {
    operations: List<DIExpressionElemAttr>,
}

impl ItemSyntax for DIExpressionAttr {
    fn parse(p: &mut dyn Parser) -> Result<Self> {
        p.expect("<")?;
        let step = |p: &mut (dyn Parser + '_)| <DIExpressionElemAttr as Property>::parse(p);
        let steps = if p.at("[") { p.delimited("[", "]", |p| step(p))? } else { Default::default() };
        let are_steps = steps.iter().all(|step| step.is::<DIExpressionElemAttr>(p.context()));
        ensure!(are_steps, "an expression holds only DWARF operations");
        p.expect(">").map(|()| Self::get(p.context(), &steps))
    }

    fn print(self, cx: &Context, p: &mut Printer) {
        let steps = self.operations(cx).iter().filter_map(|step| step.cast::<DIExpressionElemAttr>(cx));
        match self.operations(cx) {
            [] => p.put("<>"),
            _ => p.put("<[").separated(steps, |p, step| step.print(cx, p)).put("]>"),
        };
    }
}
