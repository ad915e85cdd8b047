//! `#[enumeration]`.

use heck::{ToShoutySnakeCase, ToSnakeCase};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Error, Ident, LitStr, Result};

use crate::common::{Settings, optional};

struct Case {
    ident: Ident,
    name: String,
    value: TokenStream,
    docs: TokenStream,
}

pub fn expand(arguments: TokenStream, input: syn::ItemEnum) -> Result<TokenStream> {
    let mut settings = Settings::new(arguments, &input.attrs)?;
    let separator: Option<LitStr> = settings.value("flags")?;
    let attribute: Option<LitStr> = settings.value("attribute")?;
    let storage: Ident = settings.value("storage")?.unwrap_or_else(|| format_ident!("I64"));
    let is_bare = settings.flag("bare")?.is_some();
    settings.finish()?;
    let cases = read_cases(&input)?;
    let (ident, kept) = (&input.ident, &settings.kept);
    let (definition, conversions) =
        if separator.is_some() { flag_set(&input, &cases) } else { plain_enum(&input, &cases) };
    let entries = cases.iter().map(|Case { name, value, .. }| quote!((#name, #value)));
    let separator = optional(separator);
    let property = match attribute {
        Some(name) => as_attribute(ident, &name, settings.doc(), is_bare),
        None => as_integer(ident, &storage),
    };
    Ok(quote! {
        #(#kept)*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #definition

        const _: () = {
            use ::weft::declare as __d;

            impl __d::Enumeration for #ident {
                const TABLE: &'static __d::EnumDef = &__d::EnumDef { cases: &[#(#entries),*], separator: #separator };
                #conversions
            }

            #property
        };
    })
}

fn read_cases(input: &syn::ItemEnum) -> Result<Vec<Case>> {
    let (mut base, mut offset) = (quote!(0), 0u64);
    let read = |variant: &syn::Variant| {
        if !variant.fields.is_empty() {
            return Err(Error::new_spanned(
                &variant.fields,
                "a case holds no data: use `#[attribute_def]` for that",
            ));
        }
        let mut settings = Settings::new(TokenStream::new(), &variant.attrs)?;
        let name = settings
            .value::<LitStr>("name")?
            .map_or_else(|| variant.ident.to_string().to_snake_case(), |name| name.value());
        settings.finish()?;
        if let Some((_, value)) = &variant.discriminant {
            (base, offset) = (quote!(#value), 0);
        }
        let value = if offset == 0 { base.clone() } else { quote!((#base) + #offset) };
        offset += 1;
        Ok(Case {
            ident: variant.ident.clone(),
            docs: settings.documented(&format!("`{name}`.")),
            name,
            value,
        })
    };
    input.variants.iter().map(read).collect()
}

fn plain_enum(input: &syn::ItemEnum, cases: &[Case]) -> (TokenStream, TokenStream) {
    let (visibility, ident) = (&input.vis, &input.ident);
    let variants = cases.iter().map(|Case { ident, docs, value, .. }| quote!(#docs #ident = #value));
    let idents = cases.iter().map(|case| &case.ident);
    let conversions = quote! {
        #[inline]
        fn bits(self) -> u64 { self as u64 }

        #[inline]
        fn from_bits(bits: u64) -> Option<Self> { [#(Self::#idents),*].into_iter().find(|&case| case as u64 == bits) }
    };
    (quote!(#[repr(u64)] #visibility enum #ident { #(#variants),* }), conversions)
}

fn flag_set(input: &syn::ItemEnum, cases: &[Case]) -> (TokenStream, TokenStream) {
    let (visibility, ident) = (&input.vis, &input.ident);
    let names: Vec<Ident> = cases
        .iter()
        .map(|case| Ident::new(&case.ident.to_string().to_shouty_snake_case(), case.ident.span()))
        .collect();
    let constants = cases
        .iter()
        .zip(&names)
        .map(|(Case { docs, value, .. }, name)| quote!(#docs pub const #name: Self = Self(#value);));
    let definition = quote! {
        #[derive(Default)]
        #visibility struct #ident(u64);

        #[allow(dead_code)]
        impl #ident {
            #(#constants)*

            /// Whether every flag of `other` is set.
            pub fn contains(self, other: Self) -> bool { self.0 & other.0 == other.0 }
        }

        impl ::core::ops::BitOr for #ident {
            type Output = Self;
            fn bitor(self, other: Self) -> Self { Self(self.0 | other.0) }
        }

        impl ::core::ops::BitAnd for #ident {
            type Output = Self;
            fn bitand(self, other: Self) -> Self { Self(self.0 & other.0) }
        }
    };
    let conversions = quote! {
        #[inline]
        fn bits(self) -> u64 { self.0 }

        #[inline]
        fn from_bits(bits: u64) -> Option<Self> { (bits & !(0 #(| Self::#names.0)*) == 0).then_some(Self(bits)) }
    };
    (definition, conversions)
}

fn as_integer(ident: &Ident, storage: &Ident) -> TokenStream {
    let description = format!("a case of {ident}, as an {}", storage.to_string().to_lowercase());
    quote! {
        impl __d::Property for #ident {
            type Value = Self;
            const DESCRIPTION: &'static str = #description;

            #[inline]
            fn decode(cx: &::weft::Context, attribute: ::weft::Attribute) -> Option<Self> {
                __d::support::enum_from_integer(cx, ::weft::Type::#storage, attribute)
            }

            fn encode(cx: &::weft::Context, value: Self) -> ::weft::Attribute {
                __d::support::enum_to_integer(cx, ::weft::Type::#storage, value)
            }

            fn starts(p: &dyn ::weft::Parser) -> bool { <Self as __d::Enumeration>::TABLE.is_next(p) }

            fn parse(p: &mut dyn ::weft::Parser) -> ::weft::Result<::weft::Attribute> {
                let value = <Self as __d::Enumeration>::parse_bare(p)?;
                Ok(Self::encode(p.context(), value))
            }

            fn print(p: &mut ::weft::Printer, attribute: ::weft::Attribute) {
                if let Some(value) = Self::decode(p.context(), attribute) { __d::Enumeration::print_bare(value, p) }
            }
        }
    }
}

fn as_attribute(ident: &Ident, name: &LitStr, doc: TokenStream, is_bare: bool) -> TokenStream {
    let (format, starts) = match is_bare {
        true => (quote!(Space, Param(0, false)), quote!(<Case as __d::Property>::starts)),
        false => (quote!(Literal("<"), Param(0, false), Literal(">")), quote!(__d::support::starts_stripped)),
    };
    quote! {
        type Case = __d::support::Bare<#ident>;

        static TABLE: __d::ItemDef = __d::ItemDef {
            name: #name,
            doc: #doc,
            is_type: false,
            params: &[__d::ParamField::of::<Case>("value", None)],
            self_type: None,
            text: __d::ItemText::Format({ use __d::ItemElement::*; &[#format] }),
            alias: "",
            verify: None,
            interfaces: &[],
        };

        impl #ident {
            /// The declaration, for the dialect's list of attributes.
            pub const DEF: &'static __d::ItemDef = &TABLE;
        }

        impl __d::Property for #ident {
            type Value = Self;
            const DESCRIPTION: &'static str = concat!("a #", #name);

            fn decode(cx: &::weft::Context, attribute: ::weft::Attribute) -> Option<Self> {
                <Case as __d::Parameter>::load(cx, &attribute.item(cx).filter(|item| item.def == &TABLE)?.params[0])
            }

            fn encode(cx: &::weft::Context, value: Self) -> ::weft::Attribute {
                __d::support::get_attribute(cx, &TABLE, &mut [<Case as __d::Parameter>::store(cx, value)])
            }

            fn starts(p: &dyn ::weft::Parser) -> bool { #starts(p) }

            fn parse(p: &mut dyn ::weft::Parser) -> ::weft::Result<::weft::Attribute> { __d::support::parse_stripped(p, &TABLE) }

            fn print(p: &mut ::weft::Printer, attribute: ::weft::Attribute) { p.stripped(__d::Entity::Attribute(attribute)); }
        }
    }
}
