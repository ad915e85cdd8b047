//! What is said of a whole module: flags, profiles and libraries.

use weft::prelude::*;

use super::{ComdatKind, List};

/// What the linker does when two modules give a flag different values.
#[enumeration]
pub enum FlagBehavior {
    Error = 1,
    Warning,
    Require,
    Override,
    Append,
    AppendUnique,
    Max,
    Min,
}

/// An entry of `llvm.module_flags`.
#[attribute_def(name = "llvm.mlir.module_flag", format = "`<` params `>`", verify)]
pub struct ModuleFlagAttr {
    behavior: FlagBehavior,
    key: StringAttr,
    value: Attribute,
}

impl VerifyItem for ModuleFlagAttr {
    fn verify(self, cx: &Context) -> Result {
        let (key, value) = (self.key(cx).value(cx), self.value(cx));
        let is_entry = |entry: &Attribute| entry.is::<CallGraphEntryAttr>(cx);
        let (fits, expected) = match key {
            "CG Profile" => (
                value.cast::<ArrayAttr>(cx).is_some_and(|array| array.elements(cx).iter().all(is_entry)),
                "an array of #llvm.cgprofile_entry",
            ),
            "ProfileSummary" => (value.is::<ProfileSummaryAttr>(cx), "a #llvm.profile_summary"),
            _ => (value.is::<IntegerAttr>(cx) || value.is::<StringAttr>(cx), "an integer or a string"),
        };
        ensure!(fits, "the module flag '{key}' must be {expected}");
        Ok(())
    }
}

/// How often one function called another in a profile.
#[attribute_def(name = "llvm.cgprofile_entry", format = "`<` struct(params) `>`")]
pub struct CallGraphEntryAttr {
    from: Option<FlatSymbolRefAttr>,
    to: Option<FlatSymbolRefAttr>,
    count: u64,
}

/// How a profile was gathered.
#[enumeration]
pub enum ProfileFormat {
    #[name = "SampleProfile"]
    Sample,
    #[name = "InstrProf"]
    Instrumented,
    #[name = "CSInstrProf"]
    ContextSensitive,
}

/// The counters that make up a given share of a profile.
#[attribute_def(name = "llvm.profile_summary_detailed", format = "`<` struct(params) `>`")]
pub struct ProfileCutoffAttr {
    cut_off: u32,
    min_count: u64,
    num_counts: u32,
}

/// The totals of a profile.
#[attribute_def(name = "llvm.profile_summary", format = "`<` struct(params) `>`")]
pub struct ProfileSummaryAttr {
    format: ProfileFormat,
    total_count: u64,
    max_count: u64,
    max_internal_count: u64,
    max_function_count: u64,
    num_counts: u64,
    num_functions: u64,
    is_partial_profile: Option<u64>,
    partial_profile_ratio: Option<FloatAttr>,
    detailed_summary: List<ProfileCutoffAttr>,
}

/// The libraries that a module must be linked with.
#[attribute_def(name = "llvm.dependent_libraries", format = "`<` $libraries `>`")]
pub struct DependentLibrariesAttr {
    libraries: List<StringAttr>,
}

/// A [`ComdatKind`], as an attribute.
#[attribute_def(name = "llvm.comdat", format = "$selection")]
pub struct ComdatAttr {
    selection: ComdatKind,
}
