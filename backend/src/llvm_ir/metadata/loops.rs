//! The nodes that `!llvm.loop` names.

use weft_dialects::llvm::LoopAnnotationAttr;
use weft_ir::prelude::*;

use super::parameter;
use crate::llvm_ir::writer::{Hole, Writer};

/// How a hint's parameter becomes a tuple that starts with the hint's name.
#[derive(Clone, Copy)]
enum Style {
    /// The name alone, if the parameter has this truth value.
    If(bool),
    /// The name, then the value.
    Value,
    /// The name, then the opposite truth value.
    Negated,
    /// The name, then the value as an `i32`.
    Count,
}

use Style::*;

type Hint = (&'static str, &'static str, Style);

/// For each parameter of the annotation, or for itself, the parameters and the hints that they become.
const HINTS: &[(&str, &[Hint])] = &[
    (
        "",
        &[
            ("disableNonforced", "loop.disable_nonforced", If(true)),
            ("mustProgress", "loop.mustprogress", If(true)),
            ("isVectorized", "loop.isvectorized", Count),
        ],
    ),
    (
        "vectorize",
        &[
            ("disable", "loop.vectorize.enable", Negated),
            ("predicateEnable", "loop.vectorize.predicate.enable", Value),
            ("scalableEnable", "loop.vectorize.scalable.enable", Value),
            ("width", "loop.vectorize.width", Count),
            ("followupVectorized", "loop.vectorize.followup_vectorized", Value),
            ("followupEpilogue", "loop.vectorize.followup_epilogue", Value),
            ("followupAll", "loop.vectorize.followup_all", Value),
        ],
    ),
    ("interleave", &[("count", "loop.interleave.count", Count)]),
    (
        "unroll",
        &[
            ("disable", "loop.unroll.disable", If(true)),
            ("disable", "loop.unroll.enable", If(false)),
            ("count", "loop.unroll.count", Count),
            ("runtimeDisable", "loop.unroll.runtime.disable", Value),
            ("full", "loop.unroll.full", If(true)),
            ("followupUnrolled", "loop.unroll.followup_unrolled", Value),
            ("followupRemainder", "loop.unroll.followup_remainder", Value),
            ("followupAll", "loop.unroll.followup_all", Value),
        ],
    ),
    (
        "unrollAndJam",
        &[
            ("disable", "loop.unroll_and_jam.disable", If(true)),
            ("disable", "loop.unroll_and_jam.enable", If(false)),
            ("count", "loop.unroll_and_jam.count", Count),
            ("followupOuter", "loop.unroll_and_jam.followup_outer", Value),
            ("followupInner", "loop.unroll_and_jam.followup_inner", Value),
            ("followupRemainderOuter", "loop.unroll_and_jam.followup_remainder_outer", Value),
            ("followupRemainderInner", "loop.unroll_and_jam.followup_remainder_inner", Value),
            ("followupAll", "loop.unroll_and_jam.followup_all", Value),
        ],
    ),
    (
        "licm",
        &[
            ("disable", "licm.disable", If(true)),
            ("versioningDisable", "loop.licm_versioning.disable", If(true)),
        ],
    ),
    (
        "distribute",
        &[
            ("disable", "loop.distribute.enable", Negated),
            ("followupCoincident", "loop.distribute.followup_coincident", Value),
            ("followupSequential", "loop.distribute.followup_sequential", Value),
            ("followupFallback", "loop.distribute.followup_fallback", Value),
            ("followupAll", "loop.distribute.followup_all", Value),
        ],
    ),
    (
        "pipeline",
        &[
            ("disable", "loop.pipeline.disable", Value),
            ("initiationinterval", "loop.pipeline.initiationinterval", Count),
        ],
    ),
    ("peeled", &[("count", "loop.peeled.count", Count)]),
    ("unswitch", &[("partialDisable", "loop.unswitch.partial.disable", If(true))]),
];

impl Writer<'_> {
    pub(super) fn loop_node(&mut self, annotation: LoopAnnotationAttr) -> &mut Self {
        let ir = self.ir;
        self.put("distinct !{").put(Hole::Node(*annotation));
        for bound in [annotation.start_loc(ir), annotation.end_loc(ir)].into_iter().flatten() {
            let location = Location::from_attribute(ir, bound).unwrap_or_default();
            if let Some(place) = self.find_place(location, None, None) {
                self.put(", ").place(place);
            }
        }
        for &(group, hints) in HINTS {
            let group = if group.is_empty() { Some(*annotation) } else { parameter(ir, *annotation, group) };
            for &(name, hint, style) in hints {
                if let Some(value) = group.and_then(|group| parameter(ir, group, name)) {
                    self.hint(hint, style, value);
                }
            }
        }
        if let groups @ [_, ..] = annotation.parallel_accesses(ir) {
            self.put(", !{!\"llvm.loop.parallel_accesses\", ")
                .list(groups.iter().copied().map(Hole::Node))
                .put("}");
        }
        self.put("}")
    }

    fn hint(&mut self, hint: &str, style: Style, value: Attribute) {
        let ir = self.ir;
        let truth = value.cast::<BoolAttr>(ir).map(|truth| truth.value(ir));
        let value = match style {
            If(needed) if truth != Some(needed) => return,
            If(_) => None,
            Value => Some(value),
            Negated => Some(*BoolAttr::get(ir, truth == Some(false))),
            Count => {
                let number =
                    truth.map(i64::from).or(value.cast::<IntegerAttr>(ir).map(|number| number.value(ir)));
                number.map(|number| *IntegerAttr::get(ir, Type::I32, number))
            }
        };
        self.put(", ").tuple([*StringAttr::get(ir, &format!("llvm.{hint}"))].into_iter().chain(value));
    }
}
