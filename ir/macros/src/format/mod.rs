//! Format strings: their syntax tree, and where the printer puts spaces.

use lalrpop_util::ParseError;

#[allow(clippy::all)]
mod grammar {
    include!("grammar.generated.rs");
}

#[derive(Clone, Debug)]
pub enum Node<'a> {
    Literal(&'a str),
    Variable(&'a str),
    Directive(&'a str, Vec<Node<'a>>),
    Custom(&'a str, Vec<Node<'a>>),
    Anchor(Box<Node<'a>>),
    Optional(Vec<Node<'a>>, Vec<Node<'a>>),
    Clauses(Vec<Vec<Node<'a>>>),
}

#[derive(Clone, Debug)]
pub enum Token<'a> {
    Literal(&'a str),
    Variable(&'a str),
    Word(&'a str),
    /// A directive that takes arguments.
    Call(&'a str),
    Custom,
    Oilist,
    Mark(char),
}

fn tokens(text: &str) -> Result<Vec<(usize, Token<'_>, usize)>, String> {
    let word_end = |from: usize, extra: char| {
        text[from..]
            .find(|c: char| !c.is_alphanumeric() && c != '_' && c != extra)
            .map_or(text.len(), |n| from + n)
    };
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let (token, end) = match first {
            '`' => {
                let length = text[start + 1..].find('`').ok_or("a literal lacks its closing backquote")?;
                (Some(Token::Literal(&text[start + 1..][..length])), start + length + 2)
            }
            '$' => {
                (Some(Token::Variable(&text[start + 1..word_end(start + 1, '_')])), word_end(start + 1, '_'))
            }
            _ if first.is_alphabetic() => {
                let token = match &text[start..word_end(start, '-')] {
                    "custom" => Token::Custom,
                    "oilist" => Token::Oilist,
                    call @ ("type" | "qualified" | "functional-type" | "ref" | "struct") => Token::Call(call),
                    word => Token::Word(word),
                };
                (Some(token), word_end(start, '-'))
            }
            _ => ((!first.is_whitespace()).then_some(Token::Mark(first)), start + first.len_utf8()),
        };
        tokens.extend(token.map(|token| (start, token, end)));
        start = end;
    }
    Ok(tokens)
}

pub fn parse(text: &str) -> Result<Vec<Node<'_>>, String> {
    grammar::NodesParser::new().parse(tokens(text)?).map_err(|error| match error {
        ParseError::UnrecognizedToken { token: (start, _, end), .. } | ParseError::ExtraToken { token: (start, _, end) } => {
            let (before, found) = (text[..start].trim_end(), &text[start..end]);
            format!("the format has a stray '{found}' after \"{before}\": put literal text in backquotes, and `?` after a group")
        }
        _ => "the format ends too early: close each `(`, and put `?` after a group".into(),
    })
}

/// Where MLIR's printer puts spaces between the elements of a format.
pub struct Spacing {
    wants_space: bool,
    after_punctuation: bool,
}

/// What a literal in a format stands for.
pub enum Spaced<'a> {
    /// Text, and whether a space goes before it.
    Text(bool, &'a str),
    Space,
    Newline,
    Nothing,
}

impl Spacing {
    pub fn new() -> Self {
        Self { wants_space: true, after_punctuation: false }
    }

    pub fn literal<'a>(&mut self, text: &'a str) -> Spaced<'a> {
        if matches!(text, "\n" | "\\n") {
            return Spaced::Newline;
        } else if text.trim().is_empty() {
            (self.wants_space, self.after_punctuation) = (false, text.is_empty());
            return if text.is_empty() { Spaced::Nothing } else { Spaced::Space };
        }
        let hugs = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
        let has_space = self.wants_space && !(text.len() == 1 && hugs.contains(text));
        self.wants_space = !(text.len() == 1 && "<({[".contains(text));
        self.after_punctuation = !text.starts_with(|c: char| c == '_' || c.is_alphabetic());
        Spaced::Text(has_space, text)
    }

    /// Whether a space goes before a variable or directive.
    pub fn content(&mut self) -> bool {
        let has_space = self.wants_space || !self.after_punctuation;
        (self.wants_space, self.after_punctuation) = (true, false);
        has_space
    }

    /// An attribute dictionary brings its own space.
    pub fn dictionary(&mut self) {
        self.after_punctuation = false;
    }
}
