//! `#[interface]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::parse::{ParseStream, Parser};
use syn::{Error, FnArg, Ident, Path, Result, Token, TraitItem, parse_quote};

use crate::common::{Settings, optional};

pub fn expand(arguments: TokenStream, mut input: syn::ItemTrait) -> Result<TokenStream> {
    let split = |stream: ParseStream| {
        let view = stream
            .parse::<Ident>()
            .map_err(|error| Error::new(error.span(), "name the view: `#[interface(MyOp)]`"))?;
        stream.parse::<Option<Token![,]>>()?;
        Ok((view, stream.parse::<TokenStream>()?))
    };
    let (view, rest) = split.parse2(arguments)?;
    let mut settings = Settings::new(rest, &[])?;
    let handle: Ident = settings.value("on")?.unwrap_or_else(|| format_ident!("Op"));
    let verify: Option<Path> = settings.value("verify")?;
    settings.finish()?;
    let (name, visibility, table) =
        (input.ident.clone(), input.vis.clone(), format_ident!("{}Table", input.ident));
    let (mut slots, mut entries, mut methods) = (Vec::new(), Vec::new(), Vec::new());
    for method in input
        .items
        .iter()
        .filter_map(|item| if let TraitItem::Fn(method) = item { Some(method) } else { None })
    {
        let syn::Signature { ident, inputs, output, generics, .. } = &method.sig;
        if method.sig.receiver().is_none_or(|receiver| receiver.reference.is_some())
            || !generics.params.is_empty()
        {
            return Err(Error::new_spanned(
                &method.sig,
                "a method of an interface takes `self` by value, and has no generics",
            ));
        }
        let types: Vec<_> = inputs
            .iter()
            .filter_map(|input| if let FnArg::Typed(typed) = input { Some(&typed.ty) } else { None })
            .collect();
        let names: Vec<Ident> = inputs.iter().skip(1).enumerate().map(parameter_name).collect();
        let docs = method.attrs.iter().filter(|attribute| attribute.path().is_ident("doc"));
        slots.push(quote!(#ident: fn(::weft::#handle, #(#types),*) #output));
        entries.push(quote! {
            #ident: |handle, #(#names),*| <Self as #name>::#ident(::weft::declare::support::Wraps::wrap(handle), #(#names),*)
        });
        methods.push(quote! {
            #(#docs)*
            #[inline]
            pub fn #ident(self, #(#names: #types),*) #output { (self.1.#ident)(self.0, #(#names),*) }
        });
    }
    let verify = optional(
        verify.map(|verify| quote!(|op, ir| op.cast::<#view>(ir).map_or(Ok(()), |op| #verify(op, ir)))),
    );
    input.supertraits.push(parse_quote!(::weft::declare::support::Wraps<::weft::#handle>));
    input.items.push(parse_quote! {
        #[doc(hidden)]
        const INTERFACE: ::weft::declare::Interface =
            ::weft::declare::Interface::new(stringify!(#name), &#table { #(#entries),* }, #verify);
    });
    let cast = cast(&view, &handle, &name)?;
    let doc = format!("Any {} that implements [`{name}`].", handle.to_string().to_lowercase());
    Ok(quote! {
        #input

        #[allow(clippy::type_complexity)]
        struct #table { #(#slots),* }

        #[doc = #doc]
        #[derive(Clone, Copy)]
        #visibility struct #view(::weft::#handle, &'static #table);

        #[allow(dead_code)]
        impl #view { #(#methods)* }

        impl ::core::ops::Deref for #view {
            type Target = ::weft::#handle;

            #[inline]
            fn deref(&self) -> &::weft::#handle { &self.0 }
        }

        impl From<#view> for ::weft::#handle {
            #[inline]
            fn from(view: #view) -> Self { view.0 }
        }

        impl PartialEq for #view {
            #[inline]
            fn eq(&self, other: &Self) -> bool { self.0 == other.0 }
        }

        impl Eq for #view {}

        impl ::core::hash::Hash for #view {
            #[inline]
            fn hash<H: ::core::hash::Hasher>(&self, state: &mut H) { self.0.hash(state) }
        }

        impl ::core::fmt::Debug for #view {
            fn fmt(&self, f: &mut ::core::fmt::Formatter) -> ::core::fmt::Result { self.0.fmt(f) }
        }

        #cast
    })
}

fn parameter_name((position, input): (usize, &FnArg)) -> Ident {
    match input {
        FnArg::Typed(typed) if let syn::Pat::Ident(pattern) = &*typed.pat => {
            format_ident!("{}", pattern.ident.to_string().trim_start_matches('_'))
        }
        _ => format_ident!("argument{position}"),
    }
}

fn cast(view: &Ident, handle: &Ident, name: &Ident) -> Result<TokenStream> {
    let of_item =
        quote!(Some(Self(handle, ::weft::declare::Interface::find(handle.item(cx)?.def.interfaces)?)));
    match handle.to_string().as_str() {
        "Op" => Ok(quote! {
            impl ::weft::declare::OpView for #view {
                const NAME: &'static str = stringify!(#name);

                #[inline]
                fn from_op(ir: &::weft::Ir, op: ::weft::Op) -> Option<Self> {
                    Some(Self(op, ::weft::declare::Interface::find(op.def(ir).interfaces)?))
                }
            }
        }),
        "Type" => Ok(quote! {
            impl ::weft::types::TypeView for #view {
                #[inline]
                fn from_type(cx: &::weft::Context, handle: ::weft::Type) -> Option<Self> { #of_item }
            }

            ::weft::__type_view!(#view, concat!("a type that implements ", stringify!(#name)), None);
        }),
        "Attribute" => Ok(quote! {
            impl ::weft::attributes::AttributeView for #view {
                #[inline]
                fn from_attribute(cx: &::weft::Context, handle: ::weft::Attribute) -> Option<Self> { #of_item }
            }

            ::weft::__attribute_view!(#view, concat!("an attribute that implements ", stringify!(#name)));
        }),
        _ => Err(Error::new(handle.span(), "an interface is `on` one of `Op`, `Type` and `Attribute`")),
    }
}
