//! The `dlti` dialect: attributes that describe a target, as imported LLVM modules carry them.

use weft::prelude::*;

/// The dialect.
pub const DIALECT: Dialect = Dialect {
    attributes: &[
        EntryAttr::DEF,
        DataLayoutSpecAttr::DEF,
        MapAttr::DEF,
        TargetSystemSpecAttr::DEF,
        TargetDeviceSpecAttr::DEF,
        FunctionPointerAlignmentAttr::DEF,
    ],
    ..Dialect::new("dlti")
};

/// One fact about a target: `#dlti.dl_entry<i64, dense<64> : vector<2xi64>>`.
#[attribute_def(name = "dlti.dl_entry", format = "`<` $key `,` $value `>`", verify)]
pub struct EntryAttr {
    /// A type or a string.
    key: Attribute,
    value: Attribute,
}

impl VerifyItem for EntryAttr {
    fn verify(self, cx: &Context) -> Result {
        let key = self.key(cx);
        ensure!(key.is::<TypeAttr>(cx) || key.is::<StringAttr>(cx), "a key must be a type or a string");
        Ok(())
    }
}

/// How pointers to functions are aligned, in bits.
#[attribute_def(name = "dlti.function_pointer_alignment")]
#[format("`<` $alignment `,` `function_dependent` `=` $function_dependent `>`")]
pub struct FunctionPointerAlignmentAttr {
    alignment: u64,
    /// Whether a function's own alignment counts too.
    function_dependent: bool,
}

macro_rules! tables {
    ($($(#[$doc:meta])* $view:ident $name:tt;)*) => {$(
        $(#[$doc])*
        #[attribute_def(name = $name, syntax)]
        pub struct $view {
            /// Each is an [`EntryAttr`].
            list: Vec<Attribute>,
        }

        impl $view {
            /// The entries, in the order written.
            pub fn entries(self, cx: &Context) -> impl Iterator<Item = EntryAttr> {
                self.list(cx).iter().filter_map(|entry| entry.cast(cx))
            }
        }

        impl ItemSyntax for $view {
            fn parse(p: &mut dyn Parser) -> Result<Self> {
                parse_entries(p).map(|entries| Self::get(p.context(), &entries))
            }

            fn print(self, cx: &Context, p: &mut Printer) {
                p.put("<").separated(self.entries(cx), |p, entry| _ = p.put(entry.key(cx)).put(" = ").put(entry.value(cx)));
                p.put(">");
            }
        }
    )*};
}

tables! {
    /// The sizes and alignments of types, and the like: `#dlti.dl_spec<"dlti.endianness" = "little">`.
    DataLayoutSpecAttr "dlti.dl_spec";
    /// Any facts.
    MapAttr "dlti.map";
    /// The devices of a system, by name.
    TargetSystemSpecAttr "dlti.target_system_spec";
    /// The facts about one device.
    TargetDeviceSpecAttr "dlti.target_device_spec";
}

impl DataLayoutSpecAttr {
    /// The layout that `op` itself is marked with.
    pub fn on(ir: &Ir, op: Op) -> Option<Self> {
        op.discardable_attributes(ir).iter().find_map(|entry| entry.1.cast(ir))
    }
}

fn parse_entries(p: &mut dyn Parser) -> Result<smallvec::SmallVec<[Attribute; 4]>> {
    let mut keys = Set::default();
    p.delimited("<", ">", |p| {
        let (start, first) = (p.offset(), p.attribute()?);
        let entry = match first.cast::<EntryAttr>(p.context()) {
            Some(entry) => entry,
            None => p
                .expect("=")
                .and_then(|()| p.attribute())
                .map(|value| EntryAttr::get(p.context(), first, value))?,
        };
        entry.verify(p.context())?;
        if keys.insert(entry.key(p.context())) {
            Ok(*entry)
        } else {
            Err(p.error_at(start, "this key is given twice"))
        }
    })
}
