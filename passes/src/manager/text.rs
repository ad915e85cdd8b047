//! Reading pipelines and pass options from text.

use lalrpop_util::ParseError;
use weft::prelude::*;

use super::{PassInfo, Pipeline};

#[allow(clippy::all)]
mod grammar {
    include!("grammar.generated.rs");
}

const MAX_NESTING: usize = 256;

#[derive(Clone, Debug)]
pub enum Token<'a> {
    Name(&'a str),
    Options(&'a str),
    Open,
    Close,
    Comma,
}

pub enum Element<'a> {
    /// Where it starts, its name and its options.
    Pass(usize, &'a str, &'a str),
    Nested(&'a str, Vec<Element<'a>>),
}

pub(super) fn parse(text: &str, known: &[PassInfo]) -> Result<Pipeline> {
    let place = |cx: &Context, offset| cx.add_source("<pipeline>", text.into(), 1).location(cx, offset);
    let at = |offset, error: Diagnostic| {
        let cx = Context::new([]);
        error.or_at(&cx, place(&cx, offset))
    };
    let elements = grammar::ElementsParser::new().parse(tokens(text)).map_err(|error| {
        let (offset, message) = match error {
            ParseError::User { error } => error,
            ParseError::UnrecognizedEof { location, .. } => (location, "expected ')'"),
            ParseError::UnrecognizedToken { token: (start, ..), .. }
            | ParseError::ExtraToken { token: (start, ..) }
            | ParseError::InvalidToken { location: start } => (start, "this is out of place in a pipeline"),
        };
        at(offset, Diagnostic::new(message))
    })?;
    let built = match &elements[..] {
        [Element::Nested(anchor, inner)] => build(anchor, inner, known),
        _ => build("any", &elements, known),
    };
    built.map_err(|(offset, error)| at(offset, error))
}

fn build(anchor: &str, elements: &[Element], known: &[PassInfo]) -> Result<Pipeline, (usize, Diagnostic)> {
    elements.iter().try_fold(Pipeline::on(anchor), |pipeline, element| match *element {
        Element::Nested(anchor, ref inner) => Ok(pipeline.nest(build(anchor, inner, known)?)),
        Element::Pass(start, name, options) => {
            pipeline.pass_named(name, options, known).map_err(|error| (start, error))
        }
    })
}

type Spanned<'a> = Result<(usize, Token<'a>, usize), (usize, &'static str)>;

fn tokens(text: &str) -> impl Iterator<Item = Spanned<'_>> {
    let (mut end, mut depth) = (0, 0usize);
    std::iter::from_fn(move || {
        let rest = text[end..].trim_start();
        let start = text.len() - rest.len();
        let (token, length) = match rest.chars().next()? {
            '(' if depth == MAX_NESTING => return Some(Err((start, "pipelines nest at most 256 deep"))),
            '(' => (Token::Open, 1),
            ')' => (Token::Close, 1),
            ',' => (Token::Comma, 1),
            '{' => match group_length(rest) {
                Some(length) => (Token::Options(&rest[1..length - 1]), length),
                None => return Some(Err((start, "this '{' is never closed"))),
            },
            _ => {
                let length =
                    rest.find(|c: char| c.is_whitespace() || "(),{".contains(c)).unwrap_or(rest.len());
                (Token::Name(&rest[..length]), length)
            }
        };
        depth = (depth + usize::from(matches!(token, Token::Open)))
            .saturating_sub(matches!(token, Token::Close).into());
        end = start + length;
        Some(Ok((start, token, end)))
    })
}

/// The length of the braced or quoted group that `text` starts with, if it is closed.
fn group_length(text: &str) -> Option<usize> {
    let (mut depth, mut quote) = (0usize, None);
    let position = text.bytes().position(|byte| {
        match (quote, byte) {
            (Some(open), _) => quote = Some(open).filter(|&open| open != byte),
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'{') => depth += 1,
            (None, b'}') => depth -= 1,
            _ => {}
        }
        depth == 0 && quote.is_none()
    });
    position.map(|last| last + 1)
}

/// The names and values in `a=1 b={x y} c="x y" flag`.
pub(super) fn split_options(mut text: &str) -> Result<Vec<(&str, &str)>> {
    let mut options = Vec::new();
    loop {
        text = text.trim_start();
        if text.is_empty() {
            return Ok(options);
        }
        let (name, rest) =
            text.split_at(text.find(|c: char| c == '=' || c.is_whitespace()).unwrap_or(text.len()));
        let Some(rest) = rest.strip_prefix('=') else {
            options.push((name, ""));
            text = rest;
            continue;
        };
        let mut length = 0;
        while let Some(next) = rest[length..].chars().next().filter(|c| !c.is_whitespace()) {
            let step =
                if "{\"'".contains(next) { group_length(&rest[length..]) } else { Some(next.len_utf8()) };
            length +=
                step.ok_or_else(|| Diagnostic::new(format_args!("the value of '{name}' is never closed")))?;
        }
        let value = &rest[..length];
        let is_wrapped = value.starts_with(['{', '"', '\'']) && group_length(value) == Some(length);
        options.push((name, if is_wrapped { &value[1..length - 1] } else { value }));
        text = &rest[length..];
    }
}
