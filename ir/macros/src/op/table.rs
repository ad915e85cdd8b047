//! An op's `OpDef`.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Expr;
use syn::spanned::Spanned;

use super::format::Compiled;
use super::inference::{self, Rule};
use super::model::{Arity, Field, Kind, Op};
use crate::common::{optional, with_cx};

pub fn generate(op: &Op, format: Option<&Compiled>, built_types: &[Rule]) -> TokenStream {
    let Op { view, name, traits, interfaces, patterns, .. } = op;
    let doc = op.settings.doc();
    let [operands, results, regions, successors] =
        [Kind::Operand, Kind::Result, Kind::Region, Kind::Successor].map(|kind| op.of_kind(kind).map(entry));
    let properties = op.slots.iter().map(|slot| match op.of_kind(Kind::Property).find(|field| field.name == *slot) {
        Some(field) => entry(field),
        None => quote!(__d::PropertyField::of::<::weft::attributes::DenseI32ArrayAttr>(#slot, __d::Presence::Required)),
    });
    let [operand_segments, result_segments, symbol_name] =
        ["operandSegmentSizes", "resultSegmentSizes", "sym_name"].map(|name| optional(op.slot(name)));
    let on_fields = op
        .fields
        .iter()
        .flat_map(|field| field.effects.iter().map(|kind| (kind, optional(Some(field.reference())))));
    let effects = on_fields.chain(op.effects.iter().map(|kind| (kind, quote!(None))));
    let effects = effects.map(|(kind, field)| quote!((::weft::EffectKind::#kind, #field)));
    let (type_rules, built_types) =
        (inference::tokens(op, &inference::declared(op)), inference::tokens(op, built_types));
    let text = match (format, op.syntax) {
        (Some(format), _) => format.tokens(op),
        (_, Some(span)) => quote_spanned! {span=>
            __d::OpText::Custom(<#view as __d::Syntax>::parse, |op, ir, p| __d::Syntax::print(#view(op), ir, p))
        },
        _ => quote!(__d::OpText::Generic),
    };
    let hook = |span: Option<Span>, method: TokenStream| {
        optional(span.map(|span| quote_spanned!(span=> |op, ir| #method(#view(op), ir))))
    };
    let verify = hook(op.verify, quote!(__d::Verify::verify));
    let verify_regions = hook(op.verify_regions, quote!(__d::VerifyRegions::verify_regions));
    let fold = hook(op.fold, quote!(__d::Fold::fold));
    let names = names(op);
    let default_dialect = op.default_dialect.as_ref().map(|name| name.value()).unwrap_or_default();
    quote! {
        __d::OpDef {
            name: #name,
            doc: #doc,
            operands: &[#(#operands),*],
            results: &[#(#results),*],
            properties: &[#(#properties),*],
            regions: &[#(#regions),*],
            successors: &[#(#successors),*],
            operand_segments: #operand_segments,
            result_segments: #result_segments,
            symbol_name: #symbol_name,
            flags: 0 #(| <#traits as ::weft::traits::OpTrait>::FLAG)*,
            traits: &[#(::weft::traits::TraitDef::of::<#traits>(stringify!(#traits))),*],
            interfaces: &[#(<#view as #interfaces>::INTERFACE),*],
            effects: &[#(#effects),*],
            type_rules: #type_rules,
            built_types: #built_types,
            text: #text,
            default_dialect: #default_dialect,
            verify: #verify,
            verify_regions: #verify_regions,
            fold: #fold,
            patterns: &[#(__d::PatternDef { name: stringify!(#patterns), apply: |op, rw| #patterns(#view(op).into(), rw) }),*],
            names: #names,
        }
    }
}

fn entry(field: &Field) -> TokenStream {
    let Field { name, arity, inner, .. } = field;
    match field.kind {
        Kind::Operand | Kind::Result => quote!(__d::ValueField::of::<#inner>(#name, #arity)),
        Kind::Successor => quote!(__d::SuccessorField { name: #name, arity: #arity }),
        Kind::Region => {
            let blocks = match &field.blocks {
                Some(range @ Expr::Range(_)) => quote!(#range),
                Some(count) => quote!(#count..=#count),
                None => quote!(0..=usize::MAX),
            };
            quote!(__d::RegionField { name: #name, arity: #arity, blocks: #blocks })
        }
        Kind::Property => {
            let encode =
                |value: &Expr| with_cx(value, |cx| quote!(<#inner as __d::Property>::encode(#cx, #value)));
            let presence = match (field.default.as_ref().map(encode), field.fallback.as_ref().map(encode)) {
                (Some(default), _) => quote!(Default(#default)),
                (_, Some(fallback)) => quote!(Fallback(#fallback)),
                _ if field.is_flag || *arity == Arity::Optional => quote!(Optional),
                _ => quote!(Required),
            };
            quote_spanned!(inner.span()=> __d::PropertyField::of::<#inner>(#name, __d::Presence::#presence))
        }
    }
}

fn names(op: &Op) -> TokenStream {
    let view = &op.view;
    if let Some(span) = op.names {
        return quote_spanned!(span=> Some(|op, ir, names| __d::NameResults::name_results(#view(op), ir, names)));
    }
    let named: Vec<TokenStream> = (op.of_kind(Kind::Result))
        .filter_map(|field| {
            let (name, number) = (field.printed_name.as_ref()?, field.index as u8);
            Some(quote!(if let Some(first) = __d::support::optional_result(ir, op, #number) { names.set(first, #name) }))
        })
        .collect();
    optional((!named.is_empty()).then(|| quote!(|op, ir, names| { #(#named)* })))
}
