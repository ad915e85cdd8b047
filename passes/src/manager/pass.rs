//! What a pass is, and how a tool knows one by name.

use std::sync::Arc;

use weft::declare::{DeclaredPass, OptionDef};
use weft::prelude::*;

use super::Pipeline;
use super::text::split_options;

/// A transformation or check of one op and what is inside it. Declare its struct with [`pass`].
pub trait Pass: DeclaredPass + Send + Sync + 'static {
    /// The op that it runs on: a declared op, an interface, or [`Op`] for any. Given a module that is
    /// none of these, it runs on each such op in the module, in parallel.
    type Anchor: OpView;

    /// Runs the pass. It may edit what is inside `anchor`, and `anchor`'s attributes.
    fn run(&self, anchor: Self::Anchor, rw: &mut Rewriter) -> Result;

    /// Called when the pass is made from text, with the passes that the text may name. It is for a pass
    /// whose options hold pipelines.
    fn meet_passes(&mut self, _known: &[PassInfo]) {}
}

/// A pass that stands for other passes, which a [`PassManager`](super::PassManager) then runs and shows
/// one by one. Declare its struct with [`pass`].
pub trait PipelinePass: DeclaredPass + Send + Sync + 'static {
    /// The passes to run on `op`.
    fn pipeline(&self, op: Op, ir: &Ir) -> Pipeline;
}

/// A [`Pass`] or [`PipelinePass`] of any type, with its options set.
pub trait AnyPass: Send + Sync + Schedule {
    /// The name in a pipeline.
    fn name(&self) -> &'static str;

    /// The name of its struct.
    fn title(&self) -> &'static str;

    /// The name with the options, as a pipeline spells it.
    fn text(&self) -> String;
}

/// What the manager needs of a pass.
pub trait Schedule {
    fn anchor(&self) -> &'static str;
    fn accepts(&self, op: Op, ir: &Ir) -> bool;
    fn action(&self, op: Op, ir: &Ir) -> Action;
    fn run(&self, op: Op, rw: &mut Rewriter) -> Result;
}

pub enum Action {
    Run,
    Pipeline(Pipeline),
}

/// A pass, and the functions that hide its type.
struct Erased<P> {
    pass: P,
    anchor: &'static str,
    accepts: fn(Op, &Ir) -> bool,
    action: fn(&P, Op, &Ir) -> Action,
    run: fn(&P, Op, &mut Rewriter) -> Result,
}

pub(super) fn erase<P: Pass>(pass: P) -> Arc<dyn AnyPass> {
    Arc::new(Erased {
        pass,
        anchor: P::Anchor::NAME,
        accepts: |op, ir| op.is::<P::Anchor>(ir),
        action: |_, _, _| Action::Run,
        run: |pass, op, rw| op.cast(rw).map_or(Ok(()), |anchor| pass.run(anchor, rw)),
    })
}

pub(super) fn erase_pipeline<P: PipelinePass>(pass: P) -> Arc<dyn AnyPass> {
    Arc::new(Erased {
        pass,
        anchor: Op::NAME,
        accepts: |_, _| true,
        action: |pass, op, ir| Action::Pipeline(pass.pipeline(op, ir)),
        run: |pass, op, rw| pass.pipeline(op, rw).run(op, rw),
    })
}

impl<P: DeclaredPass + Send + Sync> AnyPass for Erased<P> {
    fn name(&self) -> &'static str {
        P::NAME
    }

    fn title(&self) -> &'static str {
        crate::patterns::function_name::<P>()
    }

    fn text(&self) -> String {
        let spell = |(option, value): (&OptionDef, String)| {
            let is_bare = !value.is_empty() && !value.contains(' ');
            if is_bare { format!("{}={value}", option.name) } else { format!("{}={{{value}}}", option.name) }
        };
        let options: Vec<String> = P::OPTIONS.iter().zip(self.pass.option_texts()).map(spell).collect();
        if options.is_empty() { P::NAME.into() } else { format!("{}{{{}}}", P::NAME, options.join(" ")) }
    }
}

impl<P> Schedule for Erased<P> {
    fn anchor(&self) -> &'static str {
        self.anchor
    }

    fn accepts(&self, op: Op, ir: &Ir) -> bool {
        (self.accepts)(op, ir)
    }

    fn action(&self, op: Op, ir: &Ir) -> Action {
        (self.action)(&self.pass, op, ir)
    }

    fn run(&self, op: Op, rw: &mut Rewriter) -> Result {
        (self.run)(&self.pass, op, rw)
    }
}

type Create = fn(&str, &[PassInfo]) -> Result<Arc<dyn AnyPass>>;

/// A pass as a tool or a textual pipeline knows it.
#[derive(Clone, Copy)]
pub struct PassInfo {
    /// The name in a pipeline, and the command-line flag.
    pub name: &'static str,
    /// The doc comment.
    pub doc: &'static str,
    /// The options.
    pub options: &'static [OptionDef],
    pub(super) create: Create,
}

impl PassInfo {
    /// The entry for the pass `P`.
    pub const fn of<P: Pass>() -> Self {
        Self {
            name: P::NAME,
            doc: P::DOC,
            options: P::OPTIONS,
            create: |text, known| {
                let mut pass = configure::<P>(text)?;
                pass.meet_passes(known);
                Ok(erase(pass))
            },
        }
    }

    /// The entry called `name` among `known`.
    pub fn find<'a>(known: &'a [Self], name: &str) -> Result<&'a Self> {
        known.iter().rfind(|info| info.name == name).ok_or_else(|| {
            let error = Diagnostic::new(format_args!("there is no pass called '{name}'"));
            error.suggest(name, known.iter().map(|info| info.name))
        })
    }

    /// The entry for the pipeline `P`.
    pub const fn of_pipeline<P: PipelinePass>() -> Self {
        let create: Create = |text, _| configure::<P>(text).map(erase_pipeline);
        Self { name: P::NAME, doc: P::DOC, options: P::OPTIONS, create }
    }
}

fn configure<P: DeclaredPass>(text: &str) -> Result<P> {
    let mut pass = P::default();
    set_options(P::NAME, P::OPTIONS, text, &mut |index, value| pass.set_option(index, value))?;
    Ok(pass)
}

fn set_options(
    pass: &str,
    options: &[OptionDef],
    text: &str,
    set: &mut dyn FnMut(usize, &str) -> Result<(), String>,
) -> Result {
    for (name, value) in split_options(text)? {
        let index = options.iter().position(|option| option.name == name).ok_or_else(|| {
            let error = Diagnostic::new(format_args!("the pass '{pass}' has no option '{name}'"));
            error.suggest(name, options.iter().map(|option| option.name))
        })?;
        set(index, value).map_err(|expected| {
            Diagnostic::new(format_args!("the option '{name}' of '{pass}' must be {expected}, not '{value}'"))
        })?;
    }
    Ok(())
}
