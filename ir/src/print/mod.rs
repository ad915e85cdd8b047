//! Writing IR as MLIR text.

mod affine;
mod aliases;
mod attributes;
mod dense;
mod fragments;
mod kept;
mod naming;
mod ops;
mod parallel;
mod put;
mod resources;
mod types;
mod users;

use std::fmt;
use std::io;
use std::sync::Arc;

pub use fragments::Fragments;
pub use ops::RegionStyle;
pub use put::Print;

use self::aliases::Aliases;
use self::naming::Naming;
use self::resources::UsedResources;
use crate::{Attribute, Context, Ir, Map, Op, Type};

/// How IR is printed.
#[derive(Clone, Debug, Default)]
pub struct PrintOptions {
    /// Prints every op in the generic form.
    pub generic: bool,
    /// Prints locations.
    pub locations: bool,
    /// Prints no aliases, so that each op can be read by itself.
    pub local_scope: bool,
    /// Leaves out the elements of constants that have more than this many.
    pub elide_elements_above: Option<u64>,
    /// Prints constants that have more than this many elements in hexadecimal. `None` stands for 100.
    pub hex_elements_above: Option<u64>,
    /// Leaves out the resources whose text is longer than this.
    pub elide_resources_above: Option<u64>,
    /// Prints `{...}` for each region.
    pub skip_regions: bool,
    /// Adds comments that say which ops use each value.
    pub value_users: bool,
    /// Numbers values through the whole text, as the generic form does.
    pub unique_ids: bool,
    /// Names each value after the first name in its location, if there is one.
    pub names_from_locations: bool,
    /// Prints the custom form without first checking that the op verifies.
    pub assume_verified: bool,
}

impl PrintOptions {
    fn numbers_throughout(&self) -> bool {
        self.generic || self.unique_ids
    }
}

/// Where text goes. A dialect's syntax writes through it; its methods chain.
pub struct Printer<'a> {
    cx: &'a Context,
    /// Absent when only a type or attribute is printed.
    ir: Option<&'a Ir>,
    options: &'a PrintOptions,
    out: Vec<u8>,
    /// Where `out` is emptied when it grows large, and how that has gone.
    sink: Option<(&'a mut dyn io::Write, io::Result<()>)>,
    indent: usize,
    /// The names of each body being printed, outermost first.
    namings: Vec<Arc<Naming>>,
    /// The prefix that ops of the present region leave out.
    default_dialect: &'static str,
    open_types: Vec<Type>,
    aliases: Aliases,
    /// The printed number of each `distinct` attribute, by its id.
    distinct_numbers: Map<u64, usize>,
    resources: UsedResources,
    /// How many types and attributes are being written whose text must stay in `out` until it is whole.
    open_items: usize,
    /// The text of each short type that has been written.
    type_texts: Map<Type, Box<[u8]>>,
    /// Whether long blocks are shared out among threads.
    may_fork: bool,
}

impl<'a> Printer<'a> {
    fn new(cx: &'a Context, ir: Option<&'a Ir>, options: &'a PrintOptions) -> Self {
        Self {
            cx,
            ir,
            options,
            out: Vec::new(),
            sink: None,
            indent: 0,
            namings: Vec::new(),
            default_dialect: "builtin",
            open_types: Vec::new(),
            aliases: Aliases::Unused,
            distinct_numbers: Map::default(),
            resources: UsedResources::default(),
            open_items: 0,
            type_texts: Map::default(),
            may_fork: false,
        }
    }

    /// The context.
    #[inline]
    pub fn context(&self) -> &'a Context {
        self.cx
    }

    /// The options.
    pub fn options(&self) -> &'a PrintOptions {
        self.options
    }

    /// The types being printed that may hold themselves, outermost first, for their syntax to manage.
    pub fn open_types(&mut self) -> &mut Vec<Type> {
        &mut self.open_types
    }

    fn ir(&self) -> &'a Ir {
        self.ir.expect("a type or attribute cannot print values or regions")
    }

    fn flush(&mut self) {
        if let Some((sink, status)) = &mut self.sink {
            if status.is_ok() {
                *status = sink.write_all(&self.out);
            }
            self.out.clear();
        }
    }

    /// Writes a long `text` with no copy.
    fn pass_on(&mut self, text: &[u8]) {
        self.flush();
        match &mut self.sink {
            Some((sink, status @ Ok(()))) => *status = sink.write_all(text),
            Some(_) => {}
            None => self.out.extend_from_slice(text),
        }
    }

    #[inline]
    fn flush_if_large(&mut self) {
        if self.out.len() > 64 * 1024 && self.open_items == 0 {
            self.flush();
        }
    }
}

fn display(cx: &Context, thing: impl Print + Copy) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let options = PrintOptions::default();
        let mut printer = Printer::new(cx, None, &options);
        f.write_str(&String::from_utf8_lossy(&printer.put(thing).out))
    })
}

impl Type {
    /// This type's text, for `format!`.
    pub fn display(self, cx: &Context) -> impl fmt::Display {
        display(cx, self)
    }
}

impl Attribute {
    /// This attribute's text, for `format!`.
    pub fn display(self, cx: &Context) -> impl fmt::Display {
        display(cx, self)
    }
}

impl Op {
    /// Writes this op's text and a newline to `sink`. An op that does not verify prints in generic form.
    pub fn write_text(self, ir: &Ir, options: &PrintOptions, sink: &mut dyn io::Write) -> io::Result<()> {
        let generic = options.generic || (!options.assume_verified && crate::verify(ir, self).is_err());
        let options = PrintOptions { generic, ..options.clone() };
        let mut printer = Printer::new(ir, Some(ir), &options);
        printer.sink = Some((sink, Ok(())));
        printer.top_level(self);
        printer.flush();
        printer.sink.map_or(Ok(()), |(_, status)| status)
    }

    /// This op's text, as [`write_text`](Self::write_text) gives it.
    pub fn to_text(self, ir: &Ir, options: &PrintOptions) -> String {
        let mut bytes = Vec::new();
        self.write_text(ir, options, &mut bytes).expect("writing to memory cannot fail");
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// This op's text with default options and no last newline, for `format!`.
    pub fn display(self, ir: &Ir) -> impl fmt::Display {
        fmt::from_fn(move |f| f.write_str(self.to_text(ir, &PrintOptions::default()).trim_end()))
    }
}
