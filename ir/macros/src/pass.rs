//! `#[pass]`.

use heck::ToKebabCase;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, Expr, LitStr, Meta, Result};

use crate::common::{Settings, named_fields, plain};

pub fn expand(arguments: TokenStream, input: syn::ItemStruct) -> Result<TokenStream> {
    let mut settings = Settings::new(arguments, &input.attrs)?;
    let ident = &input.ident;
    let name: LitStr = settings
        .value("name")?
        .ok_or_else(|| Error::new(ident.span(), "a pass needs a name: add `name = \"my-pass\"`"))?;
    settings.finish()?;
    let (mut defaults, mut options, mut entries) = (Vec::new(), Vec::new(), Vec::new());
    for (field_name, field) in named_fields(&input)? {
        let mut outer = Settings::new(TokenStream::new(), &field.attrs)?;
        let listed =
            if let Some(Meta::List(list)) = outer.take("option") { list.tokens } else { TokenStream::new() };
        let mut option = Settings::new(listed, &[])?;
        defaults.push(match option.value::<Expr>("default")? {
            Some(Expr::Lit(text)) if matches!(text.lit, syn::Lit::Str(_)) => {
                quote!(#field_name: #text.into())
            }
            Some(value) => quote!(#field_name: #value),
            None => quote!(#field_name: Default::default()),
        });
        let name = option
            .value::<LitStr>("name")?
            .map_or_else(|| plain(field_name).to_kebab_case(), |name| name.value());
        if outer.flag("skip")?.is_none() {
            let doc = outer.doc();
            options.push(field_name);
            entries.push(quote!(::weft::declare::OptionDef { name: #name, doc: #doc }));
        }
        outer.finish().and(option.finish())?;
    }
    let mut output = input.clone();
    output
        .fields
        .iter_mut()
        .for_each(|field| field.attrs.retain(|a| !a.path().is_ident("option") && !a.path().is_ident("skip")));
    let (doc, indices) = (settings.doc(), 0..options.len());
    Ok(quote! {
        #output

        impl Default for #ident {
            fn default() -> Self { Self { #(#defaults),* } }
        }

        impl ::weft::declare::DeclaredPass for #ident {
            const NAME: &'static str = #name;
            const DOC: &'static str = #doc;
            const OPTIONS: &'static [::weft::declare::OptionDef] = &[#(#entries),*];

            fn set_option(&mut self, index: usize, _text: &str) -> ::core::result::Result<(), String> {
                match index {
                    #(#indices => ::weft::declare::OptionValue::from_text(_text).map(|value| self.#options = value),)*
                    _ => Err("an option that exists".into()),
                }
            }

            fn option_texts(&self) -> Vec<String> {
                vec![#(::weft::declare::OptionValue::to_text(&self.#options)),*]
            }
        }
    })
}
