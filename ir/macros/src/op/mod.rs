//! `#[op]`.

mod accessors;
mod builder;
mod custom;
mod format;
mod inference;
mod model;
mod table;

use proc_macro2::TokenStream;
use quote::quote;

use self::model::Op;
use crate::common::mention_types;

pub fn expand(arguments: TokenStream, input: syn::ItemStruct) -> syn::Result<TokenStream> {
    let op = Op::read(arguments, &input)?;
    let format = op.format.as_ref().map(|text| format::compile(&op, text)).transpose()?;
    let built_types = inference::for_builder(&op, format.as_ref().map_or(&[], |format| &format.inferred));
    let accessors = op.fields.iter().map(|field| accessors::generate(&op, field));
    let builder = builder::generate(&op, &built_types)?;
    let table = table::generate(&op, format.as_ref(), &built_types);
    let mentions = mention_types(
        op.fields.iter().filter(|field| field.kind != model::Kind::Property).map(|field| &field.written),
    );
    let (visibility, view, name, kept) = (&input.vis, &op.view, &op.name, &op.settings.kept);
    Ok(quote! {
        #(#kept)*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #visibility struct #view(::weft::Op);

        ::weft::__view!(#view, Op);

        const _: () = {
            use ::weft::declare as __d;
            #mentions
            static TABLE: __d::OpDef = #table;

            impl __d::OpView for #view {
                const NAME: &'static str = #name;
                const KIND: Option<&'static __d::OpDef> = Some(&TABLE);

                #[inline]
                fn from_op(ir: &::weft::Ir, op: ::weft::Op) -> Option<Self> {
                    if ::core::ptr::eq(op.def(ir), &TABLE) { Some(Self(op)) } else { None }
                }
            }

            #[allow(dead_code, clippy::too_many_arguments, clippy::wrong_self_convention, clippy::should_implement_trait)]
            impl #view {
                /// The declaration, for the dialect's list of ops.
                pub const DEF: &'static __d::OpDef = &TABLE;
                #builder
                #(#accessors)*
            }
        };
    })
}
