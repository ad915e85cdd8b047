//! An op's declaration, read from its struct.

use heck::ToUpperCamelCase;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Error, Expr, Ident, LitStr, Path, Result, Type, parse_quote};

use crate::common::{Settings, head_and_argument, named_fields, plain};

const EFFECTS: [&str; 4] = ["allocate", "free", "read", "write"];

pub struct Op {
    pub view: Ident,
    pub name: LitStr,
    pub settings: Settings,
    pub fields: Vec<Field>,
    /// The names of the properties, segment sizes included, in slot order.
    pub slots: Vec<String>,
    pub format: Option<LitStr>,
    pub traits: Vec<Type>,
    pub interfaces: Vec<Path>,
    pub effects: Vec<Ident>,
    pub patterns: Vec<Path>,
    pub builder_fields: Option<Vec<Ident>>,
    pub default_dialect: Option<LitStr>,
    pub fold: Option<Span>,
    pub verify: Option<Span>,
    pub verify_regions: Option<Span>,
    pub syntax: Option<Span>,
    pub names: Option<Span>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    Operand,
    Result,
    Property,
    Region,
    Successor,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Arity {
    One,
    Optional,
    Variadic,
}

pub struct Field {
    pub ident: Ident,
    /// The name in the text.
    pub name: String,
    pub settings: Settings,
    pub written: Type,
    pub kind: Kind,
    pub arity: Arity,
    /// The position among the fields of its kind; for a property, the slot.
    pub index: usize,
    /// The constraint of an operand or result, or the type of a property.
    pub inner: Type,
    pub is_flag: bool,
    pub default: Option<Expr>,
    pub fallback: Option<Expr>,
    /// The field that gives this one's type, and a function to apply to it.
    pub type_of: Option<(Ident, Option<Path>)>,
    pub is_fixed: bool,
    pub printed_name: Option<LitStr>,
    pub blocks: Option<Expr>,
    pub effects: Vec<Ident>,
}

impl ToTokens for Arity {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let variant = format_ident!("{}", format!("{self:?}"));
        tokens.extend(quote!(__d::Arity::#variant));
    }
}

impl Field {
    fn read(ident: &Ident, field: &syn::Field) -> Result<Self> {
        let mut settings = Settings::new(TokenStream::new(), &field.attrs)?;
        let (arity, ty) = match head_and_argument(&field.ty) {
            (head, Some(inner)) if head == "Option" => (Arity::Optional, inner),
            (head, Some(inner)) if head == "Variadic" => (Arity::Variadic, inner),
            _ => (Arity::One, &field.ty),
        };
        let (head, argument) = head_and_argument(ty);
        let constraint = || argument.cloned().unwrap_or_else(|| parse_quote!(::weft::types::AnyType));
        let is_flag = head == "bool" && arity == Arity::One;
        let (kind, inner) = match head.as_str() {
            "Operand" => (Kind::Operand, constraint()),
            "OpResult" => (Kind::Result, constraint()),
            "Region" => (Kind::Region, ty.clone()),
            "Successor" => (Kind::Successor, ty.clone()),
            _ => (Kind::Property, if is_flag { parse_quote!(()) } else { ty.clone() }),
        };
        let mistake = match (kind, arity) {
            (Kind::Property, Arity::Variadic) => {
                Some("a property cannot be variadic: use `ArrayAttr` or `DenseI64ArrayAttr`")
            }
            (Kind::Region, Arity::Optional) => {
                Some("a region cannot be optional: declare `Region`, and leave it empty")
            }
            (Kind::Successor, Arity::Optional) => {
                Some("a successor cannot be optional: declare `Variadic<Successor>`")
            }
            _ => None,
        };
        if let Some(message) = mistake {
            return Err(Error::new_spanned(&field.ty, message));
        }
        let (mut name, mut default, mut fallback) = (None::<LitStr>, None, None);
        let (mut type_of, mut is_fixed, mut printed_name, mut blocks, mut effects) =
            (None, false, None, None, Vec::new());
        match kind {
            Kind::Property => {
                (name, default, fallback) =
                    (settings.value("name")?, settings.value("default")?, settings.value("fallback")?)
            }
            Kind::Region => blocks = settings.value("blocks")?,
            Kind::Successor => {}
            Kind::Operand | Kind::Result => {
                type_of =
                    settings.list::<Path>("type_of")?.map(|list| read_type_of(ident, list)).transpose()?;
                (is_fixed, printed_name) = (settings.flag("fixed")?.is_some(), settings.value("named")?);
                for effect in EFFECTS {
                    effects.extend(
                        settings
                            .flag(effect)?
                            .map(|span| effect_kind(&Ident::new(effect, span)))
                            .transpose()?,
                    );
                }
            }
        }
        settings.finish()?;
        let name = name.map_or_else(|| plain(ident), |name| name.value());
        let (ident, written) = (ident.clone(), field.ty.clone());
        Ok(Self {
            ident,
            name,
            settings,
            written,
            kind,
            arity,
            index: 0,
            inner,
            is_flag,
            default,
            fallback,
            type_of,
            is_fixed,
            printed_name,
            blocks,
            effects,
        })
    }

    /// The `Field` that names this at run time.
    pub fn reference(&self) -> TokenStream {
        let (variant, index) = (format_ident!("{}", format!("{:?}", self.kind)), self.index as u8);
        quote!(__d::Field::#variant(#index))
    }

    pub fn is_value(&self) -> bool {
        matches!(self.kind, Kind::Operand | Kind::Result)
    }

    pub fn default_value(&self) -> Option<&Expr> {
        self.default.as_ref().or(self.fallback.as_ref())
    }

    /// The type that a property's accessor returns.
    pub fn property_type(&self) -> TokenStream {
        let inner = &self.inner;
        match self.arity {
            _ if self.is_flag => quote!(bool),
            Arity::One => quote!(<#inner as __d::Property>::Value),
            _ => quote!(Option<<#inner as __d::Property>::Value>),
        }
    }

    /// The `Option<Attribute>` that stores `value`, which is of the [`property_type`](Self::property_type).
    pub fn encoded(&self, cx: TokenStream, value: impl ToTokens) -> TokenStream {
        let inner = &self.inner;
        match self.arity {
            _ if self.is_flag => quote!(#value.then(|| ::weft::Attribute::unit(#cx))),
            Arity::One => quote!(Some(<#inner as __d::Property>::encode(#cx, #value))),
            _ => quote!(#value.map(|value| <#inner as __d::Property>::encode(#cx, value))),
        }
    }
}

fn read_type_of(owner: &Ident, list: Vec<Path>) -> Result<(Ident, Option<Path>)> {
    match &list[..] {
        [source, derive @ ..] if derive.len() < 2 => {
            Ok((source.require_ident()?.clone(), derive.first().cloned()))
        }
        _ => Err(Error::new(owner.span(), "write `#[type_of(field)]` or `#[type_of(field, function)]`")),
    }
}

fn effect_kind(word: &Ident) -> Result<Ident> {
    if !EFFECTS.contains(&word.to_string().as_str()) {
        return Err(Error::new(word.span(), format!("this is no effect: use `{}`", EFFECTS.join("`, `"))));
    }
    Ok(Ident::new(&word.to_string().to_upper_camel_case(), word.span()))
}

impl Op {
    pub fn read(arguments: TokenStream, input: &syn::ItemStruct) -> Result<Self> {
        let mut settings = Settings::new(arguments, &input.attrs)?;
        let mut op = Self {
            view: input.ident.clone(),
            name: settings.dotted_name(&input.ident)?,
            fields: named_fields(input)?
                .map(|(ident, field)| Field::read(ident, field))
                .collect::<Result<_>>()?,
            slots: Vec::new(),
            format: settings.value("format")?,
            traits: settings.list("traits")?.unwrap_or_default(),
            interfaces: settings.list("implements")?.unwrap_or_default(),
            effects: settings.list("effects")?.iter().flatten().map(effect_kind).collect::<Result<_>>()?,
            patterns: settings.list("canonicalize")?.unwrap_or_default(),
            builder_fields: settings.list("build")?,
            default_dialect: settings.value("default_dialect")?,
            fold: settings.flag("fold")?,
            verify: settings.flag("verify")?,
            verify_regions: settings.flag("verify_regions")?,
            syntax: settings.flag("syntax")?,
            names: settings.flag("names")?,
            settings,
        };
        op.settings.finish()?;
        op.number_fields();
        op.check()?;
        Ok(op)
    }

    fn number_fields(&mut self) {
        let segments = [
            (Kind::Operand, "SameVariadicOperandSize", "operandSegmentSizes"),
            (Kind::Result, "SameVariadicResultSize", "resultSegmentSizes"),
        ];
        let varying = |kind| self.of_kind(kind).filter(|field| field.arity != Arity::One).count();
        let kept =
            segments.into_iter().filter(|&(kind, unless, _)| varying(kind) > 1 && !self.has_trait(unless));
        let properties = self.of_kind(Kind::Property).map(|field| field.name.clone());
        let mut slots: Vec<String> = properties.chain(kept.map(|entry| entry.2.into())).collect();
        slots.sort();
        self.slots = slots;
        for position in 0..self.fields.len() {
            let field = &self.fields[position];
            let earlier = || self.fields[..position].iter().filter(|other| other.kind == field.kind).count();
            self.fields[position].index =
                self.slot(&field.name).filter(|_| field.kind == Kind::Property).unwrap_or_else(earlier);
        }
    }

    fn check(&self) -> Result<()> {
        if let (Some(span), Some(_)) = (self.syntax, &self.format) {
            return Err(Error::new(span, "an op has a format or its own `syntax`, not both: remove one"));
        } else if self.slots.len() > 64 {
            return Err(Error::new(
                self.view.span(),
                "an op has at most 64 properties: group some in an attribute",
            ));
        }
        for field in &self.fields {
            let is_last = self.of_kind(field.kind).count() == field.index + 1;
            if matches!(field.kind, Kind::Region | Kind::Successor)
                && field.arity == Arity::Variadic
                && !is_last
            {
                return Err(Error::new(
                    field.ident.span(),
                    "variadic regions and successors come last: move this field down",
                ));
            }
            if let Some((source, _)) = &field.type_of {
                self.field(&plain(source)).map_err(|message| Error::new(source.span(), message))?;
            }
        }
        Ok(())
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Field> + Clone {
        self.fields.iter().filter(move |field| field.kind == kind)
    }

    pub fn has_trait(&self, name: &str) -> bool {
        self.traits.iter().any(|ty| head_and_argument(ty).0 == name)
    }

    pub fn slot(&self, name: &str) -> Option<usize> {
        self.slots.iter().position(|slot| slot == name)
    }

    /// The position of the field called `name` in Rust, or the message that there is none.
    pub fn field(&self, name: &str) -> std::result::Result<usize, String> {
        self.fields.iter().position(|field| plain(&field.ident) == name).ok_or_else(|| {
            let names: Vec<String> = self.fields.iter().map(|field| plain(&field.ident)).collect();
            format!("`{}` has no field `{name}`: its fields are `{}`", self.view, names.join("`, `"))
        })
    }
}
