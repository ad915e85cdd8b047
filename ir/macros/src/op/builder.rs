//! An op's `build` function.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, Result};

use super::inference::Rule;
use super::model::{Arity, Field, Kind, Op};
use crate::common::plain;

pub fn generate(op: &Op, inferred: &[Rule]) -> Result<TokenStream> {
    let is_usual = |(position, field): &(usize, &Field)| match field.kind {
        Kind::Operand | Kind::Successor => true,
        Kind::Result => inferred.iter().all(|rule| rule.target != *position),
        Kind::Property => !field.is_flag && field.default_value().is_none(),
        Kind::Region => field.arity == Arity::Variadic,
    };
    let taken: Vec<&Field> = match &op.builder_fields {
        None => op.fields.iter().enumerate().filter(is_usual).map(|entry| entry.1).collect(),
        Some(names) => {
            let find = |name| op.field(&plain(name)).map_err(|message| Error::new(name.span(), message));
            names.iter().map(|name| Ok(&op.fields[find(name)?])).collect::<Result<_>>()?
        }
    };
    let is_taken = |field: &Field| taken.iter().any(|other| other.ident == field.ident);
    let is_needed = |entry: &(usize, &Field)| is_usual(entry) && entry.1.arity == Arity::One;
    if let Some((_, field)) =
        op.fields.iter().enumerate().find(|entry| is_needed(entry) && !is_taken(entry.1))
    {
        return Err(Error::new(
            field.ident.span(),
            "the op cannot be built without this field: add it to `build(...)`",
        ));
    }
    let parameters = taken.iter().map(|field| {
        let (ident, ty) = (&field.ident, parameter_type(field));
        quote!(#ident: #ty)
    });
    let slices = |kind| {
        let slices = op.of_kind(kind).map(|field| match (&field.ident, field.arity) {
            _ if !is_taken(field) => quote!(&[]),
            (ident, Arity::One) => quote!(&[#ident]),
            (ident, Arity::Optional) => quote!(#ident.as_slice()),
            (ident, Arity::Variadic) => quote!(#ident),
        });
        quote!(&[#(#slices),*])
    };
    let (operands, results, successors) =
        (slices(Kind::Operand), slices(Kind::Result), slices(Kind::Successor));
    let properties = taken.iter().filter(|field| field.kind == Kind::Property).map(|field| {
        let (slot, value) = (field.index, field.encoded(quote!(rw), &field.ident));
        quote!((#slot, #value))
    });
    let more_regions = taken.iter().find(|field| field.kind == Kind::Region).map(|field| &field.ident);
    let more_regions = more_regions.map_or_else(|| quote!(0), |ident| quote!(#ident));
    Ok(quote! {
        /// Creates this op at the rewriter's point.
        #[inline]
        pub fn build(rw: &mut ::weft::Rewriter, #(#parameters),*) -> Self {
            let parts = __d::support::Parts {
                operands: #operands,
                results: #results,
                properties: &[#(#properties),*],
                successors: #successors,
                more_regions: #more_regions,
            };
            Self(__d::support::build(rw, &TABLE, &parts))
        }
    })
}

fn parameter_type(field: &Field) -> TokenStream {
    let single = match field.kind {
        Kind::Operand => quote!(::weft::Value),
        Kind::Result => quote!(::weft::Type),
        Kind::Successor => quote!(::weft::Block),
        Kind::Region => return quote!(usize),
        Kind::Property => return field.property_type(),
    };
    match field.arity {
        Arity::One => single,
        Arity::Optional => quote!(Option<#single>),
        Arity::Variadic => quote!(&[#single]),
    }
}
