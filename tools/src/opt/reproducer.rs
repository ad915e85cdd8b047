//! A file that holds an input and the pipeline that failed on it, in MLIR's form.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use regex_lite::Regex;
use weft::PrintOptions;
use weft_passes::prelude::*;

use crate::flags::Flags;
use crate::output::Output;

/// All that decides a run but the input.
pub struct Reproducer {
    pub pipeline: Pipeline,
    pub verifies_each: bool,
    pub is_threaded: bool,
}

impl Reproducer {
    /// The settings saved in `file`.
    pub fn read(cx: &Context, file: &[u8], known: &[PassInfo]) -> Result<Self> {
        let text = String::from_utf8_lossy(file);
        let section = text.rsplit_once("mlir_reproducer").map_or("", |parts| parts.1);
        let entry = |key: &str| {
            let pattern = Regex::new(&format!(r#"\b{key}\s*:\s*("(?:\\.|[^"\\])*"|\w+)"#)).ok()?;
            weft_parser::parse_attribute(cx, &pattern.captures(section)?[1]).ok()
        };
        let switch =
            |key| entry(key).and_then(|value| value.cast::<BoolAttr>(cx)).map(|value| value.value(cx));
        let pipeline = entry("pipeline").and_then(|value| value.cast::<StringAttr>(cx));
        let pipeline =
            pipeline.ok_or_else(|| Diagnostic::new("the input has no `mlir_reproducer` pipeline"))?;
        Ok(Self {
            pipeline: Pipeline::parse(pipeline.value(cx), known)?,
            verifies_each: switch("verify_each").unwrap_or(true),
            is_threaded: !switch("disable_threading").unwrap_or(!cx.is_threaded()),
        })
    }

    fn text(&self, ir: &Ir, op: Op) -> String {
        let input = op.to_text(ir, &PrintOptions { locations: true, ..PrintOptions::default() });
        let pipeline = StringAttr::get(ir, &self.pipeline.to_string());
        format!(
            "{input}\n{{-#\n  external_resources: {{\n    mlir_reproducer: {{\n      pipeline: {},\n      \
             disable_threading: {},\n      verify_each: {}\n    }}\n  }}\n#-}}\n",
            pipeline.display(ir),
            !self.is_threaded,
            self.verifies_each
        )
    }

    /// Runs `passes`, turns a panic in them into an error, and saves a reproducer if the flags ask for one.
    pub fn guard(
        &self,
        flags: &Flags,
        ir: &mut Ir,
        op: Op,
        passes: impl FnOnce(&mut Ir) -> Result,
    ) -> Result {
        let save = |path: &str, text: &str| {
            let mut output = Output::open(Some(Path::new(path)))?;
            output.sink().write_all(text.as_bytes()).and_then(|()| output.keep())
        };
        if let Some(path) = flags.text("mlir-generate-reproducer") {
            let saved = save(path, &self.text(ir, op));
            saved.map_err(|error| op.error(ir, format_args!("cannot be saved in '{path}': {error}")))?;
        }
        let on_failure =
            flags.text("mlir-pass-pipeline-crash-reproducer").map(|path| (path, self.text(ir, op)));
        let location = op.location(ir);
        let outcome = catch_unwind(AssertUnwindSafe(|| passes(ir)));
        let outcome = outcome.unwrap_or_else(|_| Err(Diagnostic::error(ir, location, "a pass panicked")));
        outcome.map_err(|error| match on_failure.map(|(path, text)| (path, save(path, &text))) {
            Some((path, Ok(()))) => error.note(format_args!("a reproducer is in '{path}'")),
            Some((path, Err(cause))) => {
                error.note(format_args!("cannot write the reproducer '{path}': {cause}"))
            }
            None => error,
        })
    }
}
