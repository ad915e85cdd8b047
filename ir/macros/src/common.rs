//! Reading the parts that all declarations have.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, Expr, Ident, LitStr, Meta, Result, Token, Type};

/// The settings of a declaration or field, from a macro's arguments and from attributes.
/// Each is taken out as it is read, so that what remains is a mistake.
pub struct Settings {
    unread: Vec<Meta>,
    asked: Vec<&'static str>,
    /// Doc comments and lint levels, to be put on the output.
    pub kept: Vec<Attribute>,
}

impl Settings {
    pub fn new(arguments: TokenStream, attributes: &[Attribute]) -> Result<Self> {
        let is_rusts = |attribute: &Attribute| {
            ["doc", "allow", "expect", "derive"].iter().any(|name| attribute.path().is_ident(name))
        };
        let (kept, own): (Vec<_>, Vec<_>) = attributes.iter().cloned().partition(is_rusts);
        let listed = Punctuated::<Meta, Token![,]>::parse_terminated.parse2(arguments)?;
        let unread = listed.into_iter().chain(own.into_iter().map(|attribute| attribute.meta)).collect();
        Ok(Self { unread, asked: Vec::new(), kept })
    }

    pub fn take(&mut self, name: &'static str) -> Option<Meta> {
        if !self.asked.contains(&name) {
            self.asked.push(name);
        }
        let position = self.unread.iter().position(|meta| meta.path().is_ident(name))?;
        Some(self.unread.remove(position))
    }

    /// The span of a bare word.
    pub fn flag(&mut self, name: &'static str) -> Result<Option<Span>> {
        self.take(name).map(|meta| Ok(meta.require_path_only()?.segments[0].ident.span())).transpose()
    }

    /// `name = value` or `name(value)`.
    pub fn value<T: Parse>(&mut self, name: &'static str) -> Result<Option<T>> {
        match self.take(name) {
            Some(Meta::List(list)) => list.parse_args().map(Some),
            Some(other) => syn::parse2(other.require_name_value()?.value.to_token_stream()).map(Some),
            None => Ok(None),
        }
    }

    /// Every `name(a, b)`, joined; `None` if there is none.
    pub fn list<T: Parse>(&mut self, name: &'static str) -> Result<Option<Vec<T>>> {
        let mut all: Option<Vec<T>> = None;
        while let Some(meta) = self.take(name) {
            let entries =
                meta.require_list()?.parse_args_with(Punctuated::<T, Token![,]>::parse_terminated)?;
            all.get_or_insert_default().extend(entries);
        }
        Ok(all)
    }

    /// The `name = "dialect.thing"` that `owner` must have.
    pub fn dotted_name(&mut self, owner: &Ident) -> Result<LitStr> {
        let missing = || Error::new(owner.span(), "this needs a name: add `name = \"dialect.thing\"`");
        let name: LitStr = self.value("name")?.ok_or_else(missing)?;
        if !name.value().contains('.') {
            return Err(Error::new(name.span(), "a name starts with its dialect: write \"dialect.thing\""));
        }
        Ok(name)
    }

    /// Fails on any setting that was not read.
    pub fn finish(&self) -> Result<()> {
        let Some(meta) = self.unread.first() else { return Ok(()) };
        let name = meta.path().to_token_stream().to_string();
        let message = match self.asked.contains(&name.as_str()) {
            true => format!("`{name}` is given twice: remove one"),
            false => format!("`{name}` means nothing here: use one of `{}`", self.asked.join("`, `")),
        };
        Err(Error::new_spanned(meta.path(), message))
    }

    /// The doc comment as one string.
    pub fn doc(&self) -> TokenStream {
        let lines = self.kept.iter().filter_map(|attribute| match &attribute.meta {
            Meta::NameValue(pair) if pair.path.is_ident("doc") => Some(&pair.value),
            _ => None,
        });
        quote!(concat!(#(#lines, "\n"),*))
    }

    /// The kept attributes, with `summary` as the doc comment if there is none.
    pub fn documented(&self, summary: &str) -> TokenStream {
        let kept = &self.kept;
        let summary = (!kept.iter().any(|attribute| attribute.path().is_ident("doc")))
            .then(|| quote!(#[doc = #summary]));
        quote!(#summary #(#kept)*)
    }
}

/// The name of a field, without any `r#`.
pub fn plain(ident: &Ident) -> String {
    ident.unraw().to_string()
}

pub fn named_fields(input: &syn::ItemStruct) -> Result<impl Iterator<Item = (&Ident, &syn::Field)>> {
    if matches!(input.fields, syn::Fields::Unnamed(_)) || !input.generics.params.is_empty() {
        return Err(Error::new(
            input.ident.span(),
            "a declaration is a struct with named fields and no generics",
        ));
    }
    Ok(input.fields.iter().filter_map(|field| Some((field.ident.as_ref()?, field))))
}

/// The last name in the path of `ty`, and its first type argument.
pub fn head_and_argument(ty: &Type) -> (String, Option<&Type>) {
    match ty {
        Type::Group(group) => head_and_argument(&group.elem),
        Type::Path(path) if path.qself.is_none() => {
            let last = path.path.segments.last().expect("a path has a segment");
            let argument = match &last.arguments {
                syn::PathArguments::AngleBracketed(list) => list.args.first(),
                _ => None,
            };
            let argument = argument
                .and_then(|first| if let syn::GenericArgument::Type(ty) = first { Some(ty) } else { None });
            (last.ident.to_string(), argument)
        }
        _ => (String::new(), None),
    }
}

/// Makes the compiler count the names in a field's type as used, and editors follow them.
pub fn mention_types<'a>(types: impl Iterator<Item = &'a Type>) -> TokenStream {
    quote!(#(const _: Option<&#types> = None;)*)
}

/// An expression that may use `cx`, whichever macro wrote it, as a closure.
pub fn with_cx(value: &Expr, wrap: impl FnOnce(&Ident) -> TokenStream) -> TokenStream {
    fn find(tokens: TokenStream) -> Option<Ident> {
        tokens.into_iter().find_map(|token| match token {
            proc_macro2::TokenTree::Ident(ident) if ident == "cx" => Some(ident),
            proc_macro2::TokenTree::Group(group) => find(group.stream()),
            _ => None,
        })
    }
    let cx = find(value.to_token_stream()).unwrap_or_else(|| Ident::new("_cx", Span::call_site()));
    let body = wrap(&cx);
    quote!(|#cx: &::weft::Context| #body)
}

/// `Some(tokens)` or `None`, as code.
pub fn optional(tokens: Option<impl ToTokens>) -> TokenStream {
    tokens.map_or_else(|| quote!(None), |tokens| quote!(Some(#tokens)))
}
