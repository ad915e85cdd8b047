//! LLVM's attributes of functions, calls, parameters and results.

use weft_dialects::llvm::{self, MemoryEffectsAttr, ParameterAttribute};
use weft_ir::AttributeKind;
use weft_ir::declare::Property;
use weft_ir::prelude::*;

use super::writer::{Writer, stored};

/// The function attributes that are a bare word. Any other in `passthrough` is a string.
const KEYWORDS: &str = "\
    alwaysinline argmemonly builtin cold convergent coro_elide_safe coro_only_destroy_when_complete \
    disable_sanitizer_instrumentation fn_ret_thunk_extern hot hybrid_patchable inlinehint jumptable minsize \
    mustprogress naked nobuiltin nocallback nocf_check nocreateundeforpoison nodivergencesource noduplicate \
    nofree noimplicitfloat noinline nomerge nonlazybind noprofile norecurse noredzone noreturn \
    nosanitize_bounds nosanitize_coverage nosync nounwind null_pointer_is_valid optdebug optforfuzzing optnone \
    optsize presplitcoroutine readnone readonly returns_twice safestack sanitize_address sanitize_alloc_token \
    sanitize_hwaddress sanitize_memory sanitize_memtag sanitize_numerical_stability sanitize_realtime \
    sanitize_realtime_blocking sanitize_thread sanitize_type shadowcallstack skipprofile speculatable ssp \
    sspreq sspstrong strictfp uwtable willreturn writeonly";

/// The flags of a function or call, and their text.
const FLAGS: [(&str, &str); 15] = [
    ("always_inline", "alwaysinline"),
    ("arm_in_za", "\"aarch64_in_za\""),
    ("arm_inout_za", "\"aarch64_inout_za\""),
    ("arm_locally_streaming", "\"aarch64_pstate_sm_body\""),
    ("arm_new_za", "\"aarch64_new_za\""),
    ("arm_out_za", "\"aarch64_out_za\""),
    ("arm_preserves_za", "\"aarch64_preserves_za\""),
    ("arm_streaming", "\"aarch64_pstate_sm_enabled\""),
    ("arm_streaming_compatible", "\"aarch64_pstate_sm_compatible\""),
    ("convergent", "convergent"),
    ("inline_hint", "inlinehint"),
    ("no_inline", "noinline"),
    ("no_unwind", "nounwind"),
    ("optimize_none", "optnone"),
    ("will_return", "willreturn"),
];

impl Writer<'_> {
    /// Writes the attributes that the properties of a function or call stand for, each after a space.
    pub(super) fn function_attributes(&mut self, op: Op) -> &mut Self {
        let ir = self.ir;
        for (name, value) in stored(ir, op) {
            match name {
                "memory_effects" if let Some(effects) = value.cast(ir) => self.memory(effects),
                "uwtable_kind" => {
                    self.unwind_table(llvm::UwTableKind::decode(ir, value).map_or(0, Enumeration::bits))
                }
                "vscale_range" if let Some(range) = value.cast::<llvm::VScaleRangeAttr>(ir) => self
                    .put(" vscale_range(")
                    .list([range.min(ir), range.max(ir)].map(|bound| bound.value(ir)))
                    .put(")"),
                "target_cpu"
                | "tune_cpu"
                | "target_features"
                | "frame_pointer"
                | "reciprocal_estimates"
                | "prefer_vector_width"
                | "no_infs_fp_math"
                | "no_nans_fp_math"
                | "no_signed_zeros_fp_math"
                | "denormal_fp_math"
                | "denormal_fp_math_f32"
                | "fp_contract"
                | "instrument_function_entry"
                | "instrument_function_exit" => {
                    self.string_attribute(name.replace('_', "-").as_bytes(), &as_text(ir, value))
                }
                _ if *value.kind(ir) != AttributeKind::Unit => continue,
                _ if let Some(flag) = FLAGS.iter().find(|flag| flag.0 == name) => self.put(" ").put(flag.1),
                _ => continue,
            };
        }
        self
    }

    fn memory(&mut self, effects: MemoryEffectsAttr) -> &mut Self {
        let ir = self.ir;
        let kinds = [
            ("argmem", effects.arguments(ir)),
            ("inaccessiblemem", effects.inaccessible(ir)),
            ("errnomem", effects.errno(ir)),
            ("target_mem0", effects.target0(ir)),
            ("target_mem1", effects.target1(ir)),
        ];
        self.put(" memory(").put(effects.other(ir).name());
        let special = kinds.into_iter().filter(|kind| kind.1 != effects.other(ir));
        special.fold(self, |w, (kind, access)| w.put(", ").put(kind).put(": ").put(access.name())).put(")")
    }

    fn unwind_table(&mut self, kind: u64) -> &mut Self {
        self.put_if(kind != 0, " uwtable").put_if(kind == llvm::UwTableKind::Sync.bits(), "(sync)")
    }

    /// Writes attributes that are each a name, or a pair of a name and a value.
    pub(super) fn passthrough(&mut self, attributes: Option<ArrayAttr>) -> &mut Self {
        let ir = self.ir;
        for entry in attributes.map_or(&[][..], |all| all.elements(ir)) {
            let parts =
                entry.cast::<ArrayAttr>(ir).map_or(std::slice::from_ref(entry), |pair| pair.elements(ir));
            match parts.iter().map(|part| part.cast::<StringAttr>(ir)).collect::<Vec<_>>()[..] {
                [Some(key)] => self.named_attribute(key, &[]),
                [Some(key), Some(value)] => self.named_attribute(key, value.bytes(ir)),
                _ => self
                    .fail("needs a string, or a pair of strings, for each attribute that it passes through"),
            };
        }
        self
    }

    /// Writes an attribute. One that LLVM keeps as a number has that number as its `value`.
    fn named_attribute(&mut self, key: StringAttr, value: &[u8]) -> &mut Self {
        const ALLOCATION_KINDS: [&str; 6] =
            ["alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"];
        let name = key.value(self.ir);
        let is_keyword = KEYWORDS.split(' ').any(|keyword| keyword == name);
        match (name, str::from_utf8(value).ok().and_then(|value| value.parse::<u64>().ok())) {
            ("uwtable", Some(kind)) => self.unwind_table(kind),
            ("alignstack", Some(bytes)) => self.put(" alignstack(").put(bytes).put(")"),
            ("vscale_range" | "allocsize", Some(pair)) => {
                let halves = [(pair >> 32) as u32, pair as u32].into_iter().filter(|&half| half != u32::MAX);
                self.put(" ").put(name).put("(").list(halves).put(")")
            }
            ("allockind", Some(bits)) => {
                let kinds = ALLOCATION_KINDS.iter().enumerate().filter(|kind| bits >> kind.0 & 1 == 1);
                self.put(" allockind(\"")
                    .put(&*kinds.map(|kind| *kind.1).collect::<Vec<_>>().join(","))
                    .put("\")")
            }
            ("alignstack" | "vscale_range" | "allocsize" | "allockind", None) => {
                self.fail(format_args!("needs a number for the attribute '{name}'"))
            }
            _ if is_keyword && value.is_empty() => self.put(" ").put(name),
            _ if is_keyword => {
                self.fail(format_args!("gives a value to the attribute '{name}', which takes none"))
            }
            _ => self.string_attribute(key.bytes(self.ir), value),
        }
    }

    /// Writes the attributes of parameter `index`, each after a space.
    #[inline]
    pub(super) fn parameter_attributes(&mut self, all: Option<ArrayAttr>, index: usize) -> &mut Self {
        let ir = self.ir;
        let entries = all.and_then(|all| all.elements(ir).get(index)?.cast::<DictionaryAttr>(ir));
        for &(name, value) in entries.map_or(&[][..], |entries| entries.entries(ir)) {
            if let Some(known) = ParameterAttribute::named(name.value(ir)) {
                match known.check_value(ir, value) {
                    Ok(()) => self.parameter_attribute(&known.name["llvm.".len()..], value),
                    Err(fault) => self.fail(fault.message()),
                };
            }
        }
        self
    }

    /// Writes the attributes of the result, each before a space.
    #[inline]
    pub(super) fn result_attributes(&mut self, all: Option<ArrayAttr>) -> &mut Self {
        if all.is_none() {
            return self;
        }
        let text = self.capture(|w| _ = w.parameter_attributes(all, 0));
        self.put(text.trim_ascii_start()).put_if(!text.is_empty(), " ")
    }

    fn parameter_attribute(&mut self, name: &str, value: Attribute) -> &mut Self {
        let ir = self.ir;
        match (name, value.cast::<IntegerAttr>(ir).map(|number| number.value(ir) as u64)) {
            ("nocapture", _) => self.put(" captures(none)"),
            ("align", bytes) => self.alignment(" ", bytes),
            (_, Some(0)) => self,
            (_, Some(number)) => self.put(format_args!(" {name}({number})")),
            _ if let Some(ty) = value.cast::<TypeAttr>(ir) => {
                self.put(" ").put(name).put("(").put(ty.value(ir)).put(")")
            }
            _ if let Some(range) = value.cast::<llvm::ConstantRangeAttr>(ir) => {
                let (lower, upper) = (range.lower(ir), range.upper(ir));
                self.put(" range(").put(lower.ty(ir)).put(format_args!(
                    " {}, {})",
                    lower.to_big(ir),
                    upper.to_big(ir)
                ))
            }
            _ => self.put(" ").put(name),
        }
    }
}

/// The string that LLVM keeps a function's property as.
fn as_text(cx: &Context, value: Attribute) -> Vec<u8> {
    match value.cast::<StringAttr>(cx) {
        Some(text) => text.bytes(cx).into(),
        _ if let Some(truth) = bool::decode(cx, value) => truth.to_string().into(),
        _ if let Some(all) = value.cast::<llvm::TargetFeaturesAttr>(cx) => {
            all.features(cx).iter().map(|&feature| as_text(cx, feature)).collect::<Vec<_>>().join(&b',')
        }
        _ => llvm::FramePointerKind::decode(cx, value).map_or("", Enumeration::name).into(),
    }
}
