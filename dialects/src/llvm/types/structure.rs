//! Structs, literal and identified.

use weft::declare::{Param, Parameter};
use weft::prelude::*;

use super::Storable;
use super::syntax::{parse_nested, print_nested};

/// Fields in a row: `!llvm.struct<(i32, ptr)>`.
///
/// An identified struct, `!llvm.struct<"node", (i32, ptr)>`, is known by its name alone. Its body is
/// set once in a context, and may mention the struct itself.
#[type_def(name = "llvm.struct", syntax)]
pub struct StructType {
    /// The name of an identified struct.
    name: Option<StringAttr>,
    /// The fields of a literal struct. [`fields`](Self::fields) serves both kinds.
    literal_fields: Vec<Type>,
    /// Whether a literal struct is packed. [`is_packed`](Self::is_packed) serves both kinds.
    literal_packing: bool,
}

impl StructType {
    /// The struct of `fields` that has no name and is not packed.
    pub fn literal(cx: &Context, fields: &[Type]) -> Self {
        Self::get(cx, None, fields, false)
    }

    /// The struct called `name`, which is opaque until it is [defined](Self::define).
    pub fn identified(cx: &Context, name: StringAttr) -> Self {
        Self::get(cx, Some(name), &[], false)
    }

    /// Sets the body of an identified struct. It is an error if it has another one.
    pub fn define(self, cx: &Context, fields: &[Type], is_packed: bool) -> Result {
        self.settle(cx, [Param::Types(fields.into()), bool::store(cx, is_packed)].into())
    }

    fn settle(self, cx: &Context, body: Box<[Param]>) -> Result {
        let item = self.item(cx).filter(|_| self.name(cx).is_some());
        let is_same = item.is_some_and(|item| *item.late.get_or_init(|| body.clone()) == body);
        ensure!(is_same, "this struct already has a different body");
        Ok(())
    }

    /// The fields and the packing, unless the struct is opaque.
    fn body(self, cx: &Context) -> Option<(&[Type], bool)> {
        let item = self.item(cx)?;
        let body = if item.params[0] == Param::Absent { &item.params[1..] } else { item.late.get()? };
        let [Param::Types(fields), packing] = body else { return None };
        Some((fields, bool::load(cx, packing)?))
    }

    /// The fields; none for an opaque struct.
    pub fn fields(self, cx: &Context) -> &[Type] {
        self.body(cx).map_or(&[], |body| body.0)
    }

    /// Whether there is no padding between the fields.
    pub fn is_packed(self, cx: &Context) -> bool {
        self.body(cx).is_some_and(|body| body.1)
    }

    /// Whether this is an identified struct with no body.
    pub fn is_opaque(self, cx: &Context) -> bool {
        self.body(cx).is_none()
    }

    fn parse_identified(p: &mut dyn Parser) -> Result<Self> {
        let (start, name) = (p.offset(), p.string()?);
        let this = Self::identified(p.context(), name);
        if p.open_types().contains(&this) {
            let message = "a struct around this one has the same name";
            return if p.at(">") { Ok(this) } else { Err(p.error_at(start, message)) };
        } else if !p.eat(",") {
            return Err(p.error("a struct may leave out its body only inside itself"));
        } else if p.eat("opaque") {
            return this.settle(p.context(), Box::default()).map(|()| this);
        }
        p.open_types().push(this.into());
        let body = parse_body(p);
        p.open_types().pop();
        let (fields, is_packed) = body?;
        this.define(p.context(), &fields, is_packed).map(|()| this)
    }
}

fn parse_body(p: &mut dyn Parser) -> Result<(Types, bool)> {
    if p.at("opaque") {
        return Err(p.error("only a struct with a name can be opaque"));
    }
    let is_packed = p.eat("packed");
    let fields = p.delimited("(", ")", |p| {
        let (start, field) = (p.offset(), parse_nested(p)?);
        let cx = p.context();
        match field.is::<Storable>(cx) {
            true => Ok(field),
            false => Err(p.error_at(start, format_args!("a struct cannot hold {}", field.display(cx)))),
        }
    })?;
    Ok((fields, is_packed))
}

impl ItemSyntax for StructType {
    fn parse(p: &mut dyn Parser) -> Result<Self> {
        p.expect("<")?;
        let this = match p.peek() {
            TokenKind::String => Self::parse_identified(p)?,
            _ => parse_body(p).map(|(fields, is_packed)| Self::get(p.context(), None, &fields, is_packed))?,
        };
        p.expect(">").map(|()| this)
    }

    fn print(self, cx: &Context, p: &mut Printer) {
        let depth = p.open_types().len();
        p.put("<");
        if let Some(name) = self.name(cx) {
            if p.string(name.bytes(cx)).open_types().contains(&self) {
                p.put(">");
                return;
            }
            p.put(", ").open_types().push(self.into());
        }
        match self.body(cx) {
            Some((fields, is_packed)) => {
                p.put(if is_packed { "packed (" } else { "(" });
                p.separated(fields, |p, &field| print_nested(p, field)).put(")>")
            }
            None => p.put("opaque>"),
        };
        p.open_types().truncate(depth);
    }
}
