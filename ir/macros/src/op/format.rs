//! Checking an op's format against its fields, and compiling it to a table.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::{Error, LitStr};

use super::inference::{self, Rule};
use super::model::{Arity, Field, Kind, Op};
use crate::common::plain;
use crate::format::{Node, Spaced, Spacing};

pub type Result<T> = std::result::Result<T, String>;

pub struct Compiled {
    elements: TokenStream,
    pub inferred: Vec<Rule>,
    elided: u64,
}

impl Compiled {
    pub fn tokens(&self, op: &Op) -> TokenStream {
        let (Self { elements, elided, .. }, inferred) = (self, inference::tokens(op, &self.inferred));
        quote!(__d::OpText::Format(__d::format::Format { elements: #elements, inferred: #inferred, elided: #elided }))
    }
}

/// A field, or all those of one kind.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Field(usize),
    All(Kind),
}

pub struct Compiler<'a> {
    pub op: &'a Op,
    pub span: Span,
    spacing: Spacing,
    /// What has been written, and whether it was the type.
    written: Vec<(Target, bool)>,
    dictionaries: usize,
}

pub fn compile(op: &Op, text: &LitStr) -> syn::Result<Compiled> {
    let mut compiler =
        Compiler { op, span: text.span(), spacing: Spacing::new(), written: Vec::new(), dictionaries: 0 };
    let source = text.value();
    let elements = crate::format::parse(&source).and_then(|nodes| compiler.sequence(&nodes, false, false));
    let elements = elements.map_err(|message| Error::new(text.span(), message))?;
    if compiler.dictionaries != 1 {
        return Err(Error::new(
            text.span(),
            "a format needs `attr-dict` once, to say where other attributes go",
        ));
    }
    let covers = |position: usize, is_type: bool| {
        [Target::Field(position), Target::All(op.fields[position].kind)]
            .iter()
            .any(|&target| compiler.written.contains(&(target, is_type)))
    };
    let mut elided = 0;
    for (position, field) in op.fields.iter().enumerate() {
        match field.kind {
            Kind::Property => elided |= u64::from(covers(position, false)) << field.index,
            Kind::Result => {}
            _ if covers(position, false) => {}
            _ => {
                return Err(Error::new(
                    field.ident.span(),
                    format!("the format leaves this field out: add `${}` to it", plain(&field.ident)),
                ));
            }
        }
    }
    Ok(Compiled { elements, inferred: inference::for_parser(op, |position| covers(position, true)), elided })
}

impl Compiler<'_> {
    fn sequence(&mut self, nodes: &[Node], is_guarded: bool, colon_follows: bool) -> Result<TokenStream> {
        let mut elements = Vec::new();
        for (position, node) in nodes.iter().enumerate() {
            let next =
                nodes[position + 1..].iter().find(|next| !matches!(next, Node::Directive("attr-dict", _)));
            let is_before_colon = next.map_or(colon_follows, |next| matches!(next, Node::Literal(":")));
            self.node(node, is_guarded && position > 0, is_before_colon, &mut elements)?;
        }
        Ok(quote!(&[#(__d::format::Element::#elements),*]))
    }

    /// `is_guarded` says that what came before in the group has shown this to be present.
    fn node(
        &mut self,
        node: &Node,
        is_guarded: bool,
        is_before_colon: bool,
        out: &mut Vec<TokenStream>,
    ) -> Result<()> {
        match node {
            Node::Anchor(inner) => return self.node(inner, is_guarded, is_before_colon, out),
            Node::Literal(text) => match self.spacing.literal(text) {
                Spaced::Text(has_space, text) => {
                    out.extend(has_space.then(|| quote!(Space)).into_iter().chain([quote!(Literal(#text))]))
                }
                Spaced::Space => out.push(quote!(Space)),
                Spaced::Newline => out.push(quote!(Newline)),
                Spaced::Nothing => {}
            },
            Node::Directive(name @ ("attr-dict" | "attr-dict-with-keyword"), _) => {
                self.spacing.dictionary();
                self.dictionaries += 1;
                let has_keyword = *name != "attr-dict";
                out.push(quote!(AttrDict(#has_keyword)));
            }
            Node::Optional(then, otherwise) => {
                let anchor = self
                    .anchor(then)?
                    .ok_or("an optional group needs an anchor: put `^` after the field that decides it")?;
                let then = self.sequence(then, true, is_before_colon)?;
                let otherwise = self.sequence(otherwise, false, is_before_colon)?;
                out.push(quote!(Optional(#anchor, #then, #otherwise)));
            }
            Node::Clauses(clauses) => {
                let clauses = clauses.iter().map(|clause| self.clause(clause)).collect::<Result<Vec<_>>>()?;
                out.push(quote!(Clauses(&[#(#clauses),*])));
            }
            Node::Variable(name) if is_guarded && self.op.fields[self.op.field(name)?].is_flag => {
                let slot = self.op.fields[self.op.field(name)?].index;
                self.write(node, false)?;
                out.push(quote!(Flag(#slot)));
            }
            _ => {
                out.extend(self.spacing.content().then(|| quote!(Space)));
                out.push(self.content(node, false, is_before_colon)?);
            }
        }
        Ok(())
    }

    fn clause(&mut self, nodes: &[Node]) -> Result<TokenStream> {
        if !matches!(nodes.first(), Some(Node::Literal(_))) {
            return Err("each clause of `oilist` starts with a keyword in backquotes".into());
        }
        let first = self.written.len();
        let elements = self.sequence(nodes, true, false)?;
        let fields = self.written[first..].iter().map(|entry| self.reference(entry.0));
        Ok(quote!((&[#(#fields),*], #elements)))
    }

    fn content(&mut self, node: &Node, is_qualified: bool, is_before_colon: bool) -> Result<TokenStream> {
        Ok(match node {
            Node::Custom(name, arguments) => self.custom(name, arguments)?,
            Node::Directive("qualified", arguments) => {
                self.content(only(arguments)?, true, is_before_colon)?
            }
            Node::Directive("type", arguments) => {
                let target = self.write(only(arguments)?, true)?;
                let field = self.reference(target);
                quote!(Types(#field, #is_qualified))
            }
            Node::Directive("functional-type", arguments) => {
                let [inputs, results] = &arguments[..] else {
                    return Err("write `functional-type(inputs, results)`".into());
                };
                let [inputs, results] = [self.write(inputs, true)?, self.write(results, true)?]
                    .map(|target| self.reference(target));
                quote!(FunctionalType(#inputs, #results))
            }
            _ => {
                let target = self.write(node, false)?;
                match self.field(target).filter(|field| field.kind == Kind::Property).map(|field| field.index)
                {
                    Some(slot) => {
                        quote!(Property { slot: #slot, is_qualified: #is_qualified, is_before_colon: #is_before_colon })
                    }
                    None => {
                        let field = self.reference(target);
                        quote!(Field(#field))
                    }
                }
            }
        })
    }

    /// The field that `^` marks among `nodes`.
    fn anchor(&self, nodes: &[Node]) -> Result<Option<TokenStream>> {
        fn marked<'n>(node: &'n Node<'n>, is_marked: bool) -> Option<&'n Node<'n>> {
            match node {
                Node::Anchor(inner) => marked(inner, true),
                Node::Directive(_, inner) | Node::Custom(_, inner) if !inner.is_empty() => inner
                    .iter()
                    .filter(|node| !matches!(node, Node::Directive("ref", _)))
                    .find_map(|node| marked(node, is_marked)),
                _ => is_marked.then_some(node),
            }
        }
        let Some(node) = nodes.iter().find_map(|node| marked(node, false)) else { return Ok(None) };
        let target = self.target(node)?;
        if let Some(field) =
            self.field(target).filter(|field| field.arity == Arity::One && field.kind != Kind::Region)
            && !field.is_flag
            && field.default_value().is_none()
        {
            return Err(format!(
                "`${}` is always there, so it cannot anchor a group: make it an `Option`",
                plain(&field.ident)
            ));
        }
        Ok(Some(self.reference(target)))
    }

    pub fn target(&self, node: &Node) -> Result<Target> {
        Ok(match node {
            Node::Anchor(inner) => self.target(inner)?,
            Node::Variable(name) => Target::Field(self.op.field(name)?),
            Node::Directive("operands", _) => Target::All(Kind::Operand),
            Node::Directive("results", _) => Target::All(Kind::Result),
            Node::Directive("regions", _) => Target::All(Kind::Region),
            Node::Directive("successors", _) => Target::All(Kind::Successor),
            Node::Directive(word, _) => {
                return Err(format!(
                    "`{word}` means nothing here: put a keyword in backquotes, and `$` before a field"
                ));
            }
            _ => return Err("only a field, such as `$lhs`, can be the argument of a directive".into()),
        })
    }

    /// Notes that the format writes what `node` names, or its type.
    pub fn write(&mut self, node: &Node, is_type: bool) -> Result<Target> {
        let target = self.target(node)?;
        let (kind, name) = match target {
            Target::Field(position) => {
                (self.op.fields[position].kind, format!("${}", plain(&self.op.fields[position].ident)))
            }
            Target::All(kind) => (kind, format!("{kind:?}s").to_lowercase()),
        };
        if is_type && !matches!(kind, Kind::Operand | Kind::Result) {
            return Err(format!("only operands and results have a type: write `{name}` by itself"));
        } else if !is_type && kind == Kind::Result {
            return Err(format!(
                "results are named before the `=`, so a format gives only their type: write `type({name})`"
            ));
        } else if self.written.contains(&(target, is_type)) {
            return Err(format!(
                "the format gives {}`{name}` twice: remove one",
                if is_type { "the type of " } else { "" }
            ));
        }
        self.written.push((target, is_type));
        Ok(target)
    }

    pub fn field(&self, target: Target) -> Option<&Field> {
        if let Target::Field(position) = target { Some(&self.op.fields[position]) } else { None }
    }

    pub fn reference(&self, target: Target) -> TokenStream {
        match target {
            Target::Field(position) => self.op.fields[position].reference(),
            Target::All(kind) => {
                let variant = format_ident!("{}s", format!("{kind:?}"));
                quote!(__d::Field::#variant)
            }
        }
    }
}

pub fn only<'n>(arguments: &'n [Node<'n>]) -> Result<&'n Node<'n>> {
    if let [only] = arguments {
        Ok(only)
    } else {
        Err("`type`, `qualified` and `ref` each take one argument".into())
    }
}
