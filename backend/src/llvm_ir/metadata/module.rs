//! Named metadata: module flags, linker options and the like.

use weft_dialects::llvm::{self, ModuleFlagAttr, ProfileSummaryAttr};
use weft_ir::prelude::*;

use super::parameter;
use crate::llvm_ir::writer::Writer;

pub(super) fn module_flags(ir: &Ir, module_level: &[Op]) -> impl Iterator<Item = ModuleFlagAttr> {
    let lists = module_level.iter().filter_map(|op| op.cast::<llvm::ModuleFlags>(ir));
    lists.flat_map(|op| op.flags(ir).elements(ir)).filter_map(|flag| flag.cast(ir))
}

impl Writer<'_> {
    /// Writes the named lists. `units` are the compile units' numbers, and `next` is the first free one.
    pub(super) fn named_metadata(&mut self, module_level: &[Op], units: &[u32], mut next: u32) -> &mut Self {
        let (ir, module) = (self.ir, self.shared.module);
        self.put("\n");
        if !units.is_empty() {
            self.put("!llvm.dbg.cu = ").number_list(units.iter().copied());
        }
        let strings =
            |w: &mut Self, texts: &&[Attribute]| match texts.iter().all(|text| text.is::<StringAttr>(ir)) {
                true => _ = w.tuple(texts.iter().copied()),
                false => _ = w.fail("needs strings for its libraries, 'llvm.ident' and 'llvm.commandline'"),
            };
        for name in ["llvm.ident", "llvm.commandline", "llvm.dependent_libraries"] {
            let value = module.attribute(ir, name);
            let texts = match value {
                Some(all) if let Some(all) = all.cast::<ArrayAttr>(ir) => all.elements(ir),
                Some(all) if let Some(all) = all.cast::<llvm::DependentLibrariesAttr>(ir) => {
                    all.libraries(ir)
                }
                _ => value.as_slice(),
            };
            self.named_list(
                &name.replace('_', "-"),
                &mut next,
                &texts.chunks(1).collect::<Vec<_>>(),
                strings,
            );
        }
        let options = module_level.iter().filter_map(|op| op.cast::<llvm::LinkerOptions>(ir));
        let options: Vec<_> = options.map(|op| op.options(ir).elements(ir)).collect();
        self.named_list("llvm.linker.options", &mut next, &options, strings);

        let mut flags: Vec<_> = module_flags(ir, module_level).collect();
        let mut keys = Set::default();
        let mut plain = flags.iter().filter(|flag| flag.behavior(ir) != llvm::FlagBehavior::Require);
        if let Some(again) = plain.find(|flag| !keys.insert(flag.key(ir))) {
            self.fail(format_args!("has the module flag '{}' twice", again.key(ir).value(ir)));
        }
        let triple =
            module.attribute(ir, "llvm.target_triple").and_then(|triple| triple.cast::<StringAttr>(ir));
        let needs_code_view =
            !units.is_empty() && triple.is_some_and(|triple| triple.value(ir).contains("windows-msvc"));
        for (key, value) in
            needs_code_view.then_some(("CodeView", 1)).into_iter().chain([("Debug Info Version", 3)])
        {
            let (key, value) = (StringAttr::get(ir, key), IntegerAttr::get(ir, Type::I32, value));
            if flags.iter().all(|flag| flag.key(ir) != key) {
                flags.push(ModuleFlagAttr::get(ir, llvm::FlagBehavior::Warning, key, *value));
            }
        }
        self.named_list("llvm.module.flags", &mut next, &flags, |w, &flag| w.module_flag(flag));
        self
    }

    fn number_list(&mut self, numbers: impl Iterator<Item = u32>) {
        self.put("!{").separated(numbers, |w, number| _ = w.put("!").put(number)).put("}\n");
    }

    fn named_list<T>(&mut self, name: &str, next: &mut u32, entries: &[T], write: impl Fn(&mut Self, &T)) {
        if entries.is_empty() {
            return;
        }
        self.put("!").put(name).put(" = ").number_list((*next..).take(entries.len()));
        for entry in entries {
            write(self.put("!").put(*next).put(" = "), entry);
            self.put("\n");
            *next += 1;
        }
    }

    fn module_flag(&mut self, flag: ModuleFlagAttr) {
        let (ir, value) = (self.ir, flag.value(self.ir));
        self.put("!{i32 ").put(flag.behavior(ir).bits()).put(", !").put(flag.key(ir)).put(", ");
        if let Some(summary) = value.cast(ir) {
            self.profile_summary(summary);
        } else if let Some(number) = value.cast::<IntegerAttr>(ir) {
            self.metadata_value(*IntegerAttr::get(ir, Type::I32, number.value(ir)));
        } else {
            self.metadata_value(value);
        }
        self.put("}");
    }

    /// Writes the value of the flag `CG Profile`.
    pub(super) fn call_graph(&mut self, calls: ArrayAttr) -> &mut Self {
        let ir = self.ir;
        self.put("distinct !{").separated(calls.elements(ir), |w, &call| {
            w.put("!{").separated(["from", "to", "count"], |w, name| match parameter(ir, call, name) {
                Some(value) => _ = w.metadata_value(value),
                None => _ = w.put("null"),
            });
            w.put("}");
        });
        self.put("}")
    }

    fn profile_summary(&mut self, summary: ProfileSummaryAttr) {
        const FIELDS: [(&str, &str); 8] = [
            ("total_count", "TotalCount"),
            ("max_count", "MaxCount"),
            ("max_internal_count", "MaxInternalCount"),
            ("max_function_count", "MaxFunctionCount"),
            ("num_counts", "NumCounts"),
            ("num_functions", "NumFunctions"),
            ("is_partial_profile", "IsPartialProfile"),
            ("partial_profile_ratio", "PartialProfileRatio"),
        ];
        let ir = self.ir;
        self.put("!{!{!\"ProfileFormat\", !\"").put(summary.format(ir).name()).put("\"}");
        for (name, key) in FIELDS {
            if let Some(value) = parameter(ir, *summary, name) {
                self.put(", ").tuple([*StringAttr::get(ir, key), value]);
            }
        }
        let cutoffs = summary
            .detailed_summary(ir)
            .iter()
            .filter_map(|cutoff| cutoff.cast::<llvm::ProfileCutoffAttr>(ir));
        self.put(", !{!\"DetailedSummary\", !{").separated(cutoffs, |w, cutoff| {
            let counts = [cutoff.cut_off(ir).into(), cutoff.min_count(ir), cutoff.num_counts(ir).into()];
            w.tuple(counts.map(|count: u64| *IntegerAttr::get(ir, Type::I64, count as i64)));
        });
        self.put("}}}");
    }
}
