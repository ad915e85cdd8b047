//! The methods that read and set one field.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::model::{Arity, Field, Kind, Op};
use crate::common::{plain, with_cx};

pub fn generate(op: &Op, field: &Field) -> TokenStream {
    let (ident, name) = (&field.ident, plain(&field.ident));
    let docs =
        field.settings.documented(&format!("The {} `{name}`.", format!("{:?}", field.kind).to_lowercase()));
    let (ty, body) = getter(op, field);
    let setters = setters(field, &name);
    quote! {
        #docs
        #[inline]
        pub fn #ident(self, ir: &::weft::Ir) -> #ty { #body }
        #setters
    }
}

fn getter(op: &Op, field: &Field) -> (TokenStream, TokenStream) {
    let (index, number, inner) = (field.index, field.index as u8, &field.inner);
    let is_at_fixed_place = op.of_kind(field.kind).take(index).all(|earlier| earlier.arity == Arity::One);
    let value = quote!(::weft::Value);
    let call = |ty: TokenStream, function: &str| {
        let function = format_ident!("{function}");
        (ty, quote!(__d::support::#function(ir, self.0, #number)))
    };
    match (field.kind, field.arity) {
        (Kind::Operand, Arity::One) if is_at_fixed_place => (value, quote!(self.0.operand(ir, #index))),
        (Kind::Operand, Arity::One) => call(value, "operand"),
        (Kind::Operand, Arity::Optional) => call(quote!(Option<#value>), "optional_operand"),
        (Kind::Operand, Arity::Variadic) => call(quote!(::weft::Values), "operands"),
        (Kind::Result, Arity::One) if is_at_fixed_place => (value, quote!(self.0.result_at(ir, #index))),
        (Kind::Result, Arity::One) => call(value, "result"),
        (Kind::Result, Arity::Optional) => call(quote!(Option<#value>), "optional_result"),
        (Kind::Result, Arity::Variadic) => call(quote!(::weft::Values), "results"),
        (Kind::Region, Arity::One) => (quote!(::weft::Region), quote!(self.0.region(ir, #index))),
        (Kind::Region, _) => (quote!(Vec<::weft::Region>), quote!(__d::support::regions(ir, self.0, #index))),
        (Kind::Successor, Arity::One) => (quote!(::weft::Block), quote!(self.0.successor(ir, #index))),
        (Kind::Successor, _) => {
            (quote!(Vec<::weft::Block>), quote!(__d::support::successors(ir, self.0, #index)))
        }
        (Kind::Property, arity) => {
            let stored = quote!(__d::support::optional_property::<#inner>(ir, self.0, #index));
            let body = match field.default_value() {
                _ if field.is_flag => quote!(self.0.slots(ir)[#index].is_some()),
                Some(default) => {
                    let default = with_cx(default, |_| quote!(#default));
                    quote!({ let default = #default; #stored.unwrap_or_else(|| default(ir)) })
                }
                None if arity == Arity::One => quote!(__d::support::property::<#inner>(ir, self.0, #index)),
                None => stored,
            };
            (field.property_type(), body)
        }
    }
}

fn setters(field: &Field, name: &str) -> Option<TokenStream> {
    let (index, setter, doc) = (field.index, format_ident!("set_{name}"), format!("Sets `{name}`."));
    if field.kind == Kind::Property {
        let (ty, encoded) = (field.property_type(), field.encoded(quote!(rw), quote!(value)));
        return Some(quote! {
            #[doc = #doc]
            #[inline]
            pub fn #setter(self, rw: &mut ::weft::Rewriter, value: #ty) { rw.set_slot(self.0, #index, #encoded) }
        });
    }
    let (range, range_doc) =
        (format_ident!("{name}_range"), format!("The positions of `{name}` among the operands."));
    (field.kind == Kind::Operand && field.arity != Arity::One).then(|| quote! {
        #[doc = #doc]
        #[inline]
        pub fn #setter(self, rw: &mut ::weft::Rewriter, values: &[::weft::Value]) {
            rw.set_operand_field(self.0, #index, values)
        }

        #[doc = #range_doc]
        #[inline]
        pub fn #range(self, ir: &::weft::Ir) -> ::core::ops::Range<usize> { self.0.operand_field(ir, #index) }
    })
}
