//! The text of functions: `private @name(%a: i32 {d.flag}) -> i32 attributes {...} { ... }`.
//!
//! A function op with the usual properties calls [`parse_function`] and [`print_function`] from its
//! [`Syntax`]. One with more to say builds on [`Signature`].

use smallvec::SmallVec;

use crate::prelude::*;

/// The properties that a function's signature shows, and its `attributes {...}` therefore leaves out.
pub const SIGNATURE_PROPERTIES: [&str; 5] =
    ["sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"];

/// `(parameters) -> results`, of a function or a call. Each may have attributes, which the op keeps in
/// `arg_attrs` and `res_attrs`.
#[derive(Clone, Debug, Default)]
pub struct Signature {
    /// The parameters' types.
    pub parameters: Types,
    /// The results' types.
    pub results: Types,
    /// Whether the parameters end in `...`.
    pub is_variadic: bool,
    /// The parameters' names, if they were read with any.
    pub arguments: SmallVec<[Argument; 4]>,
}

impl Signature {
    /// The signature from `parameters` to `results`.
    pub fn new(parameters: &[Type], results: &[Type]) -> Self {
        Self { parameters: parameters.into(), results: results.into(), ..Self::default() }
    }

    /// Reads a signature, and puts its attributes in `state`.
    pub fn parse(p: &mut dyn Parser, state: &mut OpState, allows_variadic: bool) -> Result<Self> {
        let mut signature = Self::default();
        let attributes = p.delimited("(", ")", |p| {
            if signature.is_variadic {
                return Err(p.error("'...' must be the last parameter"));
            }
            signature.is_variadic = allows_variadic && p.eat("...");
            if signature.is_variadic { Ok(None) } else { signature.parse_parameter(p) }
        })?;
        set_attribute_list(p.context(), state, "arg_attrs", &attributes[..signature.parameters.len()]);
        if !p.eat("->") {
            return Ok(signature);
        } else if !p.at("(") {
            signature.results.push(p.ty()?);
            return Ok(signature);
        }
        let attributes = p.delimited("(", ")", |p| {
            signature.results.push(p.ty()?);
            p.optional_dictionary()
        })?;
        set_attribute_list(p.context(), state, "res_attrs", &attributes);
        Ok(signature)
    }

    fn parse_parameter(&mut self, p: &mut dyn Parser) -> Result<Option<DictionaryAttr>> {
        let is_named = p.peek() == TokenKind::Value;
        if !self.parameters.is_empty() && is_named == self.arguments.is_empty() {
            return Err(p.error("either every parameter has a name, or none has"));
        }
        let name = is_named.then(|| p.operand()).transpose()?;
        let ty = if is_named { p.colon_type()? } else { p.ty()? };
        let (attributes, location) = (p.optional_dictionary()?, p.optional_location()?);
        self.parameters.push(ty);
        self.arguments.extend(name.map(|name| Argument { name, ty, location }));
        Ok(attributes)
    }

    /// Reads the function's body if one is next, and gives `state` its region either way.
    pub fn parse_body(&self, p: &mut dyn Parser, state: &mut OpState) -> Result {
        let (start, has_body) = (p.offset(), p.at("{"));
        let region = if has_body { p.region(&self.arguments)? } else { p.empty_region() };
        state.regions.push(region);
        let mut is_empty = false;
        p.with_rewriter(&mut |rw| is_empty = region.is_empty(rw));
        if has_body && is_empty {
            return Err(p.error_at(start, "expected non-empty function body"));
        }
        Ok(())
    }

    /// Prints the signature of `op`. The parameters take the names of `entry`'s arguments, if it is given.
    pub fn print(&self, p: &mut Printer, ir: &Ir, op: impl Into<Op>, entry: Option<Block>) {
        let op = op.into();
        let (of_parameters, of_results) =
            (attribute_list(ir, op, "arg_attrs"), attribute_list(ir, op, "res_attrs"));
        p.put("(").separated(self.parameters.iter().enumerate(), |p, (index, &ty)| {
            match entry {
                Some(entry) => p.argument(entry.argument(ir, index), of_parameters(index)),
                None => p.put(ty).optional_dictionary(of_parameters(index)),
            };
        });
        if self.is_variadic {
            p.put(if self.parameters.is_empty() { "..." } else { ", ..." });
        }
        p.put(")");
        if (0..self.results.len()).all(|index| of_results(index).is_none()) {
            p.optional_arrow_types(self.results.iter().copied());
        } else {
            let results = self.results.iter().enumerate();
            p.put(" -> (")
                .separated(results, |p, (index, ty)| _ = p.put(ty).optional_dictionary(of_results(index)));
            p.put(")");
        }
    }
}

fn attribute_list(ir: &Ir, op: Op, name: &str) -> impl Fn(usize) -> Option<DictionaryAttr> {
    let list = op.attribute(ir, name).and_then(|list| list.cast::<ArrayAttr>(ir));
    move |index| {
        let entry = list?.elements(ir).get(index)?.cast::<DictionaryAttr>(ir);
        entry.filter(|attributes| !attributes.entries(ir).is_empty())
    }
}

fn set_attribute_list(cx: &Context, state: &mut OpState, name: &str, list: &[Option<DictionaryAttr>]) {
    if list.iter().flatten().any(|attributes| !attributes.entries(cx).is_empty()) {
        let entries = list.iter().map(|entry| entry.unwrap_or_else(|| DictionaryAttr::get(cx, [])));
        state.set(cx, name, ArrayAttr::get(cx, entries));
    }
}

/// Reads all that follows the name of a function op whose `function_type` is a [`FunctionType`].
pub fn parse_function(p: &mut dyn Parser, state: &mut OpState) -> Result {
    if let Some(visibility) = ["public", "private", "nested"].into_iter().find(|word| p.eat(word)) {
        state.set(p.context(), "sym_visibility", StringAttr::get(p.context(), visibility));
    }
    let name = p.symbol_name()?;
    state.set(p.context(), "sym_name", name);
    let signature = Signature::parse(p, state, false)?;
    let ty = FunctionType::get(p.context(), &signature.parameters, &signature.results);
    state.set(p.context(), "function_type", TypeAttr::get(p.context(), ty));
    let (start, visibility) = (p.offset(), state.get(p.context(), "sym_visibility"));
    p.attr_dict_with_keyword(state)?;
    if state.get(p.context(), "sym_visibility") != visibility {
        return Err(
            p.error_at(start, "the visibility goes before the function's name, not among its attributes")
        );
    }
    signature.parse_body(p, state)
}

/// Prints what [`parse_function`] reads.
pub fn print_function(op: impl Into<Op>, ir: &Ir, p: &mut Printer) {
    let function = op.into().cast::<FunctionOp>(ir).expect("this op implements `Function`");
    if function.attribute(ir, "sym_visibility").is_some() {
        p.put(" ").put(function.visibility(ir));
    }
    if let Some(name) = function.symbol_name(ir) {
        p.put(" ").symbol_name(name);
    }
    let signature = Signature::new(&function.parameter_types(ir), &function.return_types(ir));
    signature.print(p, ir, function, function.entry(ir));
    p.attr_dict_with_keyword(function, ir, &SIGNATURE_PROPERTIES);
    if function.entry(ir).is_some() {
        p.put(" ").region(function.body(ir), RegionStyle::DECLARED_ARGUMENTS);
    }
}
