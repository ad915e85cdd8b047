//! Command lines in LLVM's manner: a long flag takes one dash or two.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::builder::BoolishValueParser;
use clap::{Arg, ArgMatches, Command};

/// A tool's command, which takes one input file.
pub fn command(name: &'static str, about: &'static str) -> Command {
    let input = Arg::new("input").value_name("FILE").value_parser(clap::value_parser!(OsString));
    let command = Command::new(name).about(about).version(env!("CARGO_PKG_VERSION")).args_override_self(true);
    command.arg(input.help("MLIR text or bytecode; standard input if it is `-` or left out"))
}

/// A flag that is on or off: `--name`, or `--name=false`.
pub fn switch(name: &'static str, help: &'static str) -> Arg {
    let flag = Arg::new(name).long(name).help(help).value_name("BOOL").hide_possible_values(true);
    flag.num_args(0..=1)
        .require_equals(true)
        .default_missing_value("true")
        .value_parser(BoolishValueParser::new())
}

/// A flag that takes a value: `--name=value` or `--name value`.
pub fn option(name: &'static str, value_name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).value_name(value_name)
}

/// The flags that a tool was given. One that it does not have reads as absent.
pub struct Flags(pub ArgMatches);

impl Flags {
    /// Reads `args`, which start with the program's name. An error means that the tool is done: it has
    /// printed its help, its version or what was wrong.
    pub fn parse(
        command: Command,
        args: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Self, ExitCode> {
        let is_short = |word: &str| {
            let mut letters = word.chars();
            let (first, rest) = (letters.next(), letters.as_str());
            // `-o`, `-o=file` and `-O2` are short flags; `-opt` is not.
            (rest.is_empty() || rest.starts_with(|c: char| c == '=' || c.is_ascii_digit()))
                && command.get_arguments().any(|flag| flag.get_short() == first)
        };
        let spell = |arg: OsString| match arg.to_str().and_then(|text| text.strip_prefix('-')) {
            Some(word) if word.len() > 1 && word.starts_with(char::is_alphabetic) && !is_short(word) => {
                format!("--{word}").into()
            }
            _ => arg,
        };
        let mut args: Vec<OsString> = args.into_iter().map(Into::into).collect();
        // What follows `--` is a file's name, whatever it starts with.
        for arg in args.iter_mut().take_while(|arg| arg.as_os_str() != "--") {
            *arg = spell(std::mem::take(arg));
        }
        command.try_get_matches_from(args).map(Self).map_err(|error| {
            // Only what a switch may be given is left out: it would bury the names.
            let text =
                error.render().to_string().replace("[=<BOOL>]  ", "           ").replace("[=<BOOL>]", "");
            let mut sink: Box<dyn std::io::Write> =
                if error.use_stderr() { Box::new(std::io::stderr()) } else { Box::new(std::io::stdout()) };
            _ = sink.write_all(text.as_bytes());
            ExitCode::from(u8::from(error.use_stderr()))
        })
    }

    /// Whether the switch `name` is on.
    pub fn is_on(&self, name: &str) -> bool {
        self.get(name).copied().unwrap_or(false)
    }

    /// The value of the flag `name`.
    pub fn get<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Option<&T> {
        self.0.try_get_one(name).ok().flatten()
    }

    /// The text of the flag `name`.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.get::<String>(name).map(String::as_str)
    }

    /// Each text given for the flag `name`.
    pub fn texts(&self, name: &str) -> Vec<String> {
        self.0.try_get_many(name).ok().flatten().into_iter().flatten().cloned().collect()
    }
}
