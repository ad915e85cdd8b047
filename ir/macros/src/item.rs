//! `#[type_def]` and `#[attribute_def]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::{Error, Expr, Ident, LitStr, Path, Result, Type};

use crate::common::{Settings, head_and_argument, named_fields, optional, plain, with_cx};
use crate::format::{Node, Spaced, Spacing};

struct Param {
    ident: Ident,
    name: String,
    ty: Type,
    default: Option<Expr>,
    is_self_type: bool,
    settings: Settings,
}

impl Param {
    fn read((ident, field): (&Ident, &syn::Field)) -> Result<Self> {
        let mut settings = Settings::new(TokenStream::new(), &field.attrs)?;
        let name = settings.value::<LitStr>("name")?.map_or_else(|| plain(ident), |name| name.value());
        let implied = (head_and_argument(&field.ty).0 == "Option").then(|| syn::parse_quote!(None));
        let (default, is_self_type) =
            (settings.value("default")?.or(implied), settings.flag("self_type")?.is_some());
        settings.finish()?;
        Ok(Self { ident: ident.clone(), name, ty: field.ty.clone(), default, is_self_type, settings })
    }

    fn entry(&self) -> TokenStream {
        let Self { name, ty, .. } = self;
        let store = |value: &Expr| with_cx(value, |cx| quote!(<#ty as __d::Parameter>::store(#cx, #value)));
        let default = optional(self.default.as_ref().map(store));
        quote!(__d::ParamField::of::<#ty>(#name, #default))
    }
}

pub fn expand(arguments: TokenStream, input: syn::ItemStruct, is_type: bool) -> Result<TokenStream> {
    let (view, visibility) = (&input.ident, &input.vis);
    let mut settings = Settings::new(arguments, &input.attrs)?;
    let name = settings.dotted_name(view)?;
    let params: Vec<Param> = named_fields(&input)?.map(Param::read).collect::<Result<_>>()?;
    let handle = format_ident!("{}", if is_type { "Type" } else { "Attribute" });
    let table = table(&mut settings, view, &handle, &name, &params)?;
    settings.finish()?;
    let kept = &settings.kept;
    let accessors = params.iter().enumerate().map(|(index, Param { ident, ty, settings, .. })| {
        let docs = settings.documented(&format!("The parameter `{}`.", plain(ident)));
        quote! {
            #docs
            #[inline]
            pub fn #ident(self, cx: &::weft::Context) -> <#ty as __d::Parameter>::Value<'_> {
                __d::support::param::<#ty>(cx, __d::Entity::#handle(self.0), #index)
            }
        }
    });
    let (idents, types): (Vec<_>, Vec<_>) = params.iter().map(|param| (&param.ident, &param.ty)).unzip();
    let get = format_ident!("get_{}", handle.to_string().to_lowercase());
    let roles = roles(view, &name, is_type, params.is_empty());
    Ok(quote! {
        #(#kept)*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #visibility struct #view(::weft::#handle);

        ::weft::__view!(#view, #handle);

        const _: () = {
            use ::weft::declare as __d;
            static TABLE: __d::ItemDef = #table;
            #roles

            #[allow(dead_code, clippy::too_many_arguments, clippy::wrong_self_convention)]
            impl #view {
                /// The declaration, for the dialect's list.
                pub const DEF: &'static __d::ItemDef = &TABLE;

                /// The instance with these parameters.
                pub fn get(cx: &::weft::Context, #(#idents: <#types as __d::Parameter>::Value<'_>),*) -> Self {
                    Self(__d::support::#get(cx, &TABLE, &mut [#(<#types as __d::Parameter>::store(cx, #idents)),*]))
                }

                #(#accessors)*
            }
        };
    })
}

fn table(
    settings: &mut Settings,
    view: &Ident,
    handle: &Ident,
    name: &LitStr,
    params: &[Param],
) -> Result<TokenStream> {
    let wrap = quote!(#view(match entity { __d::Entity::#handle(handle) => handle, _ => unreachable!() }));
    let text = match (settings.value::<LitStr>("format")?, settings.flag("syntax")?) {
        (None, Some(span)) => quote_spanned! {span=>
            __d::ItemText::Custom(
                |p| <#view as __d::ItemSyntax>::parse(p).map(|view| __d::Entity::#handle(view.0)),
                |entity, cx, p| __d::ItemSyntax::print(#wrap, cx, p),
            )
        },
        (_, Some(span)) => {
            return Err(Error::new(span, "this has a format or its own `syntax`, not both: remove one"));
        }
        (format, None) => compile_format(format.unwrap_or_else(|| LitStr::new("", view.span())), params)?,
    };
    let verify = settings
        .flag("verify")?
        .map(|span| quote_spanned!(span=> |entity, cx| __d::VerifyItem::verify(#wrap, cx)));
    let interfaces: Vec<Path> = settings.list("implements")?.unwrap_or_default();
    let alias = settings.value::<LitStr>("alias")?.map(|alias| alias.value()).unwrap_or_default();
    let (doc, verify, is_type) = (settings.doc(), optional(verify), handle == "Type");
    let (entries, self_type) =
        (params.iter().map(Param::entry), optional(params.iter().position(|param| param.is_self_type)));
    Ok(quote! {
        __d::ItemDef {
            name: #name,
            doc: #doc,
            is_type: #is_type,
            params: &[#(#entries),*],
            self_type: #self_type,
            text: #text,
            alias: #alias,
            verify: #verify,
            interfaces: &[#(<#view as #interfaces>::INTERFACE),*],
        }
    })
}

/// The traits that make the view a constraint or a property.
fn roles(view: &Ident, name: &LitStr, is_type: bool, is_singleton: bool) -> TokenStream {
    let cast = quote!(handle.item(cx).filter(|item| item.def == &TABLE).map(|_| Self(handle)));
    if !is_type {
        return quote! {
            impl ::weft::attributes::AttributeView for #view {
                #[inline]
                fn from_attribute(cx: &::weft::Context, handle: ::weft::Attribute) -> Option<Self> { #cast }
            }

            ::weft::__attribute_view!(
                #view,
                concat!("a #", #name),
                fn starts(p: &dyn ::weft::Parser) -> bool { __d::support::starts_stripped(p) },
                fn parse(p: &mut dyn ::weft::Parser) -> ::weft::Result<::weft::Attribute> { __d::support::parse_stripped(p, &TABLE) },
                fn print(p: &mut ::weft::Printer, attribute: ::weft::Attribute) { p.stripped(__d::Entity::Attribute(attribute)); }
            );
        };
    }
    let fixed = is_singleton.then(|| {
        quote! {
            impl ::weft::types::FixedType for #view {
                fn fixed(cx: &::weft::Context) -> ::weft::Type { Self::get(cx).0 }
            }
        }
    });
    quote! {
        impl ::weft::types::TypeView for #view {
            #[inline]
            fn from_type(cx: &::weft::Context, handle: ::weft::Type) -> Option<Self> { #cast }
        }

        ::weft::__type_view!(#view, concat!("!", #name), Some(&TABLE));
        #fixed
    }
}

struct Compiler<'a> {
    params: &'a [Param],
    spacing: Spacing,
    written: Vec<usize>,
}

fn compile_format(format: LitStr, params: &[Param]) -> Result<TokenStream> {
    let mut compiler = Compiler { params, spacing: Spacing::new(), written: Vec::new() };
    let source = format.value();
    let elements = crate::format::parse(&source).and_then(|nodes| compiler.sequence(&nodes));
    let elements = elements.map_err(|message| Error::new(format.span(), message))?;
    match params
        .iter()
        .enumerate()
        .find(|(index, param)| !param.is_self_type && !compiler.written.contains(index))
    {
        Some((_, Param { ident, .. })) => Err(Error::new(
            ident.span(),
            format!("the format leaves this field out: add `${}` to a `#[format(...)]`", plain(ident)),
        )),
        None => Ok(quote!(__d::ItemText::Format(#elements))),
    }
}

impl Compiler<'_> {
    fn sequence(&mut self, nodes: &[Node]) -> std::result::Result<TokenStream, String> {
        let mut out = Vec::new();
        for node in nodes {
            match node {
                Node::Literal(text) => match self.spacing.literal(text) {
                    Spaced::Text(has_space, text) => out
                        .extend(has_space.then(|| quote!(Space)).into_iter().chain([quote!(Literal(#text))])),
                    Spaced::Space | Spaced::Newline => out.push(quote!(Space)),
                    Spaced::Nothing => {}
                },
                Node::Optional(then, otherwise) => {
                    let anchor = then.iter().find(|node| matches!(node, Node::Anchor(_)));
                    let anchor = anchor.ok_or(
                        "an optional group needs an anchor: put `^` after the field that decides it",
                    )?;
                    let anchor = self.members(anchor, false)?.first().ok_or("an anchor must be a field")?.0;
                    let (then, otherwise) = (self.sequence(then)?, self.sequence(otherwise)?);
                    out.push(quote!(Optional(#anchor, #then, #otherwise)));
                }
                _ => {
                    let members = self.members(node, false)?;
                    self.written.extend(members.iter().map(|member| member.0));
                    out.extend(self.spacing.content().then(|| quote!(Space)));
                    let members =
                        members.into_iter().map(|(index, is_qualified)| quote!((#index, #is_qualified)));
                    let unmarked = if let Node::Anchor(inner) = node { inner } else { node };
                    if matches!(unmarked, Node::Directive("struct", _)) {
                        out.push(quote!(Struct(&[#(#members),*])));
                    } else {
                        out.extend(
                            members
                                .flat_map(|member| {
                                    [quote!(Literal(",")), quote!(Space), quote!(Param #member)]
                                })
                                .skip(2),
                        );
                    }
                }
            }
        }
        Ok(quote!(&[#(__d::ItemElement::#out),*]))
    }

    /// The parameters that `node` names, each with whether it is qualified.
    fn members(&self, node: &Node, is_qualified: bool) -> std::result::Result<Vec<(usize, bool)>, String> {
        match node {
            Node::Anchor(inner) => self.members(inner, is_qualified),
            Node::Variable(name) => {
                let index = self.params.iter().position(|param| plain(&param.ident) == *name);
                Ok(vec![(index.ok_or_else(|| format!("there is no field `{name}`"))?, is_qualified)])
            }
            Node::Directive("params", _) => {
                Ok((0..self.params.len()).filter(|&index| !self.params[index].is_self_type).map(|index| (index, is_qualified)).collect())
            }
            Node::Directive(name @ ("struct" | "qualified"), inner) => {
                let lists = inner.iter().map(|node| self.members(node, is_qualified || *name == "qualified"));
                Ok(lists.collect::<std::result::Result<Vec<_>, _>>()?.concat())
            }
            _ => Err("this format has only literals, fields, `qualified`, `params`, `struct` and groups: for more, use `syntax`".into()),
        }
    }
}
