//! Which types follow from which, for the verifier, the parser and the builder.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Path;
use syn::spanned::Spanned;

use super::model::{Arity, Kind, Op};
use crate::common::plain;

/// The type of field `target` follows from that of field `source`, or else from its own constraint.
#[derive(Clone)]
pub struct Rule {
    pub target: usize,
    source: Option<usize>,
    derive: Option<Path>,
}

/// The rules that `#[type_of]` states.
pub fn declared(op: &Op) -> Vec<Rule> {
    let rule = |(target, field): (usize, &super::model::Field)| {
        let (source, derive) = field.type_of.as_ref()?;
        Some(Rule { target, source: op.field(&plain(source)).ok(), derive: derive.clone() })
    };
    op.fields.iter().enumerate().filter_map(rule).collect()
}

/// Every way to get one type from another, those from single values first.
fn possible(op: &Op) -> Vec<Rule> {
    let mut rules = declared(op);
    let same = |target, source| Rule { target, source: Some(source), derive: None };
    let symmetric = rules.iter().filter(|rule| rule.derive.is_none());
    let reversed: Vec<Rule> = symmetric.filter_map(|rule| Some(same(rule.source?, rule.target))).collect();
    rules.extend(reversed.into_iter().filter(|rule| op.fields[rule.target].is_value()));
    let is_tied = |position: &usize| match op.fields[*position].kind {
        Kind::Operand => op.has_trait("SameOperandsAndResultType") || op.has_trait("SameTypeOperands"),
        Kind::Result => op.has_trait("SameOperandsAndResultType"),
        _ => false,
    };
    let tied = (0..op.fields.len()).filter(is_tied);
    rules.extend(tied.clone().flat_map(|target| tied.clone().map(move |source| same(target, source))));
    rules.sort_by_key(|rule| rule.source.map(|source| op.fields[source].arity != Arity::One));
    rules
}

/// How to find the type of each operand and result that a format does not write.
pub fn for_parser(op: &Op, is_written: impl Fn(usize) -> bool) -> Vec<Rule> {
    let mut is_known: Vec<bool> =
        (0..op.fields.len()).map(|field| is_written(field) || !op.fields[field].is_value()).collect();
    let (possible, mut rules) = (possible(op), Vec::new());
    loop {
        let follows = possible
            .iter()
            .find(|rule| !is_known[rule.target] && rule.source.is_some_and(|source| is_known[source]));
        let unknown = (0..is_known.len())
            .filter(|&field| !is_known[field])
            .min_by_key(|&field| op.fields[field].type_of.is_some());
        let Some(rule) =
            follows.cloned().or(unknown.map(|target| Rule { target, source: None, derive: None }))
        else {
            return rules;
        };
        is_known[rule.target] = true;
        rules.push(rule);
    }
}

/// How to find the result types that `build` need not take.
pub fn for_builder(op: &Op, parser_rules: &[Rule]) -> Vec<Rule> {
    let possible = possible(op);
    let is_listed =
        |field: usize| op.builder_fields.iter().flatten().any(|name| *name == op.fields[field].ident);
    let results =
        (0..op.fields.len()).filter(|&field| op.fields[field].kind == Kind::Result && !is_listed(field));
    let rule_for = |target: usize| {
        let field = &op.fields[target];
        let is_usable = |rule: &&Rule| {
            let source = rule.source.map(|source| &op.fields[source]);
            rule.target == target
                && source.is_some_and(|source| source.kind != Kind::Result && source.arity == field.arity)
        };
        let is_fixed =
            field.is_fixed || parser_rules.iter().any(|rule| rule.target == target && rule.source.is_none());
        let fixed =
            (is_fixed && field.arity == Arity::One).then_some(Rule { target, source: None, derive: None });
        possible.iter().find(is_usable).cloned().or(fixed)
    };
    results.filter_map(rule_for).collect()
}

/// A list of `TypeRule`s, as code.
pub fn tokens(op: &Op, rules: &[Rule]) -> TokenStream {
    let rules = rules.iter().map(|rule| {
        let (target, constraint) = (op.fields[rule.target].reference(), &op.fields[rule.target].inner);
        let source = match (rule.source.map(|source| op.fields[source].reference()), &rule.derive) {
            (Some(source), Some(derive)) => quote!(Derived(#source, #derive, stringify!(#derive))),
            (Some(source), None) => quote!(Same(#source)),
            (None, _) => quote_spanned!(op.fields[rule.target].written.span()=> Fixed(<#constraint as ::weft::types::FixedType>::fixed)),
        };
        quote!(__d::TypeRule(#target, __d::TypeSource::#source))
    });
    quote!(&[#(#rules),*])
}
