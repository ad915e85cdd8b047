//! `custom<Name>(...)` in an op's format: calls to the user's two functions.

use heck::ToSnakeCase;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::format::{Compiler, Result, Target, only};
use super::model::{Arity, Kind};
use crate::format::Node;

impl Compiler<'_> {
    pub(super) fn custom(&mut self, name: &str, arguments: &[Node]) -> Result<TokenStream> {
        let (mut given, mut returned, mut stores, mut printed) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for argument in arguments {
            let (argument, is_reference) = unwrap(argument, "ref")?;
            let (argument, is_type) = unwrap(argument, "type")?;
            let target = if is_reference { self.target(argument)? } else { self.write(argument, is_type)? };
            printed.push(self.printed(target, is_type));
            if is_reference {
                given.push(self.already_read(target, is_type)?);
            } else {
                let variable = format_ident!("read{}", returned.len());
                stores.push(self.store(target, &variable));
                returned.push(variable);
            }
        }
        let [parse, print] =
            ["parse", "print"].map(|verb| Ident::new(&format!("{verb}_{}", name.to_snake_case()), self.span));
        let pattern = if let [only] = &returned[..] { quote!(#only) } else { quote!((#(#returned),*)) };
        let positions = (0..given.len()).map(syn::Index::from);
        Ok(quote! {
            Custom(
                |p, captures| {
                    let given = (#(#given,)*);
                    let #pattern = #parse(p, #(given.#positions),*)?;
                    #(#stores;)*
                    Ok(())
                },
                |op, ir, p| #print(p, ir, #(#printed),*),
            )
        })
    }

    /// Narrows a list to what a field of this arity holds.
    fn narrowed(&self, target: Target, list: TokenStream) -> TokenStream {
        match self.field(target).map(|field| field.arity) {
            Some(Arity::One) => quote!(#list[0]),
            Some(Arity::Optional) => quote!(#list.first().copied()),
            _ => list,
        }
    }

    fn printed(&self, target: Target, is_type: bool) -> TokenStream {
        let (view, reference) = (&self.op.view, self.reference(target));
        match (target, self.field(target).map(|field| &field.ident)) {
            _ if is_type => self.narrowed(target, quote!(__d::support::types(ir, op, #reference))),
            (_, Some(accessor)) => quote!(#view(op).#accessor(ir)),
            (Target::All(Kind::Region), _) => quote!(__d::support::regions(ir, op, 0)),
            (Target::All(Kind::Successor), _) => quote!(__d::support::successors(ir, op, 0)),
            _ => quote!(op.field_values(ir, #reference)),
        }
    }

    fn already_read(&self, target: Target, is_type: bool) -> Result<TokenStream> {
        let reference = self.reference(target);
        match self.field(target) {
            _ if is_type => Ok(self.narrowed(target, quote!(captures.types(#reference)))),
            Some(field) if field.kind == Kind::Operand => {
                Ok(self.narrowed(target, quote!(captures.operands(#reference))))
            }
            Some(field) if field.kind == Kind::Property => {
                let (slot, inner) = (field.index, &field.inner);
                Ok(
                    quote!(captures.state.properties[#slot].and_then(|value| <#inner as __d::Property>::decode(p.context(), value))),
                )
            }
            _ => Err("`ref` takes an operand, a property or a type".into()),
        }
    }

    fn store(&self, target: Target, variable: &Ident) -> TokenStream {
        let reference = self.reference(target);
        match self.field(target).filter(|field| field.kind == Kind::Property) {
            Some(field) => {
                let (slot, value) = (field.index, field.encoded(quote!(p.context()), variable));
                quote!(captures.state.set_slot(p.context(), #slot, #value))
            }
            None => quote!(__d::format::Capture::capture(#variable, #reference, captures)),
        }
    }
}

/// The argument of `node` if it is the directive `name`, or else `node`; and which.
fn unwrap<'n>(node: &'n Node<'n>, name: &str) -> Result<(&'n Node<'n>, bool)> {
    match node {
        Node::Anchor(inner) => unwrap(inner, name),
        Node::Directive(directive, arguments) if *directive == name => Ok((only(arguments)?, true)),
        _ => Ok((node, false)),
    }
}
