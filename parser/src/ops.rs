//! Ops, in generic and custom form.

use smallvec::SmallVec;
use weft_ir::declare::{Coverage, OpDef, OpText};
use weft_ir::prelude::*;

use crate::dialect_items::{refusal_of_unknown, with_suggestion};
use crate::lexer::{ascii, unquote};
use crate::reader::Reader;

/// The op being read.
#[derive(Clone, Copy)]
pub(crate) struct OpenOp {
    pub def: &'static OpDef,
    /// Where its name starts.
    pub start: usize,
    pub first_region: Option<Region>,
    /// The prefix that the ops in its regions may leave out.
    default_dialect: &'static str,
    /// Whether the generic form gave a property among the discardable attributes.
    mixes_properties: bool,
}

impl OpenOp {
    /// The module around the whole file.
    pub const TOP: Self = Self {
        def: Module::DEF,
        start: 0,
        first_region: None,
        default_dialect: "builtin",
        mixes_properties: false,
    };
}

/// Each name before an op's `=`, and how many results it stands for.
type ResultNames = SmallVec<[(Unresolved, u32); 2]>;

impl Reader<'_> {
    /// Reads an op, and creates it at the rewriter's point.
    pub fn read_op(&mut self) -> Result {
        let first = self.token.start;
        let mut names = ResultNames::new();
        if self.token.kind == TokenKind::Value {
            self.result_names(&mut names)?;
        }
        let (start, outer) = (self.token.start, self.open_op);
        let is_generic = self.token.kind == TokenKind::String;
        let (def, unknown_name) = if is_generic { self.generic_name()? } else { (self.custom_name()?, None) };
        let mut state = OpState::new(def);
        if let Some(name) = unknown_name {
            state.properties[OpDef::UNREGISTERED_NAME] = Some(name.into());
        }
        let default_dialect = if is_generic { outer.default_dialect } else { state.def.default_dialect };
        self.open_op = OpenOp { def: state.def, start, default_dialect, ..OpenOp::TOP };
        let outcome = match &state.def.text {
            _ if is_generic => self.generic_body(&mut state),
            OpText::Format(format) => format.parse(self, &mut state),
            OpText::Custom(parse, _) => parse(self, &mut state),
            OpText::Generic => {
                Err(self.error_at(start, format_args!("'{}' has no custom form", state.def.name)))
            }
        };
        let open = std::mem::replace(&mut self.open_op, outer);
        let location = match outcome.and_then(|()| self.trailing_location()) {
            Ok(written) => written.unwrap_or_else(|| self.location_of(start)),
            Err(error) => {
                if let Some(region) = open.first_region.filter(|_| open.def.has::<IsolatedFromAbove>()) {
                    self.rw.abandon_region(region);
                }
                return Err(error.or_at(self.cx, self.location_of(start)));
            }
        };
        let op = self.rw.with_location(location).create(&state);
        if open.first_region.is_some() {
            self.rw.shrink_to_fit(op);
        }
        if open.mixes_properties && self.is_foreign(state.def) {
            self.rw.print_properties_as_attributes(op);
        }
        self.bind_results(op, &names, first)
    }

    /// Whether other tools may take ops of this kind as unregistered. To them an attribute is never a property.
    fn is_foreign(&self, def: &OpDef) -> bool {
        self.cx.allows_unregistered_dialects()
            && self.cx.dialect_of(def.name).is_some_and(|dialect| dialect.coverage == Coverage::Open)
    }

    fn result_names(&mut self, names: &mut ResultNames) -> Result {
        loop {
            let name = self.read_value_name()?;
            let count = if self.accept(":") { self.read_small("integer number of results")? } else { 1 };
            if count == 0 {
                return Err(
                    self.error_at(name.offset.0, "expected named operation to have at least 1 result")
                );
            }
            names.push((name, count));
            if !self.accept(",") {
                return self.expect("=", "after SSA name");
            }
        }
    }

    #[inline]
    fn bind_results(&mut self, op: Op, names: &[(Unresolved, u32)], start: usize) -> Result {
        if names.is_empty() {
            return Ok(());
        }
        let (defined, named) = (op.results(&self.rw).len(), names.iter().map(|name| name.1 as usize).sum());
        if defined == 0 {
            return Err(self.error_at(start, "cannot name an operation with no results"));
        } else if defined != named {
            let message = format!("operation defines {defined} results but was provided {named} to bind");
            return Err(self.error_at(start, message));
        }
        let mut index = 0;
        for &(name, count) in names {
            self.define_values(name, op.result_at(&self.rw, index), count)?;
            index += count as usize;
        }
        Ok(())
    }

    fn custom_name(&mut self) -> Result<&'static OpDef> {
        if self.token.kind != TokenKind::Keyword {
            let what = if self.token.kind == TokenKind::End {
                "'}' to end the region"
            } else {
                "operation name in quotes"
            };
            return Err(self.missing(what));
        }
        let (start, name) = (self.token.start, self.bump());
        let found = self.cx.op_def(name).or_else(|| {
            let mut full = SmallVec::<[u8; 32]>::from_slice(self.open_op.default_dialect.as_bytes());
            full.push(b'.');
            full.extend_from_slice(name);
            self.cx.op_def(full).filter(|_| !name.contains(&b'.'))
        });
        found.ok_or_else(|| self.unknown_custom_op(start, ascii(name)))
    }

    #[cold]
    fn unknown_custom_op(&self, start: usize, name: &str) -> Diagnostic {
        let mut message = format!("custom op '{name}' is unknown");
        if let Some((dialect, _)) = name.split_once('.').filter(|parts| self.cx.dialect(parts.0).is_none()) {
            message += &format!(
                ": the dialect '{dialect}' is not registered, so its ops can be read only in generic form, \
                 with --allow-unregistered-dialect"
            );
        }
        self.error_at(start, self.with_similar_op(message, name))
    }

    fn with_similar_op(&self, message: String, name: &str) -> String {
        let known = self.cx.dialects().into_iter().flat_map(Dialect::all_ops).map(|def| def.name);
        with_suggestion(message, name, known)
    }

    /// Reads `"name"`, and returns the op's declaration, and the name if it is unregistered.
    fn generic_name(&mut self) -> Result<(&'static OpDef, Option<StringAttr>)> {
        let (start, spelling) = (self.token.start, self.bump());
        if let Some(&name) = self.unregistered.get(spelling) {
            return Ok((OpDef::UNREGISTERED, Some(name)));
        }
        let bytes = unquote(spelling);
        if let Some(def) = self.cx.op_def(&bytes) {
            return Ok((def, None));
        } else if bytes.is_empty() {
            return Err(self.error_at(start, "empty operation name is invalid"));
        } else if bytes.contains(&0) {
            return Err(self.error_at(start, "null character not allowed in operation name"));
        }
        let text = String::from_utf8_lossy(&bytes);
        if let Some(refusal) = refusal_of_unknown(self.cx, "operation", &text) {
            return Err(self.error_at(start, self.with_similar_op(refusal, &text)));
        }
        let name = StringAttr::get_bytes(self.cx, &bytes);
        self.unregistered.insert(spelling, name);
        Ok((OpDef::UNREGISTERED, Some(name)))
    }

    /// Reads `(operands)[successors] <properties> (regions) {attributes} : type`.
    fn generic_body(&mut self, state: &mut OpState) -> Result {
        let mut operands = SmallVec::<[Unresolved; 4]>::new();
        self.expect("(", "to start operand list")?;
        self.list_until(")", |reader| reader.read_operand().map(|operand| operands.push(operand)))?;
        if self.accept("[") {
            self.list_until("]", |reader| reader.read_successor().map(|block| state.successors.push(block)))?;
        }
        if self.accept("<") {
            self.generic_properties(state)?;
            self.expect(">", "to close properties")?;
        }
        if self.accept("(") {
            self.list_until(")", |reader| reader.read_region(&[]).map(|region| state.regions.push(region)))?;
        }
        if self.at("{") {
            for entry in self.read_entries()? {
                match property_slot(state.def, entry.0.value(self.cx)) {
                    // What was given as a property wins.
                    Some(slot) if state.properties[slot].is_some() => {}
                    Some(slot) => {
                        state.set_slot(self.cx, slot, Some(entry.1));
                        self.open_op.mixes_properties = true;
                    }
                    None => state.attributes.push(entry),
                }
            }
        }
        self.expect(":", "followed by operation type")?;
        let (start, mut inputs) = (self.token.start, Types::new());
        if self.at("(") {
            self.read_signature(&mut inputs, &mut state.result_types)?;
        } else if let TypeKind::Function(from, to) = self.read_type()?.kind(self.cx) {
            (inputs, state.result_types) = (from.clone(), to.clone());
        } else {
            return Err(self.error_at(start, "expected function type"));
        }
        if inputs.len() != operands.len() {
            let message = format!("expected {} operand types but had {}", operands.len(), inputs.len());
            return Err(self.error_at(start, message));
        }
        for (&operand, &ty) in operands.iter().zip(&inputs) {
            state.operands.push(self.use_value(operand, ty)?);
        }
        Ok(())
    }

    fn generic_properties(&mut self, state: &mut OpState) -> Result {
        let (cx, def) = (self.cx, state.def);
        if !def.is_registered() {
            state.properties[OpDef::UNREGISTERED_PROPERTIES] = Some(self.read_attribute(None)?);
            return Ok(());
        }
        let entries = if self.at("{") {
            self.read_entries()?
        } else {
            let dictionary = self.read_attribute(None)?.cast::<DictionaryAttr>(cx);
            let wrong =
                || Diagnostic::new(format_args!("the properties of '{}' must be a dictionary", def.name));
            dictionary.ok_or_else(wrong)?.entries(cx).into()
        };
        for entry @ (name, value) in entries {
            let name = name.value(cx);
            let Some(slot) = property_slot(def, name) else {
                // The ops of an open dialect gain properties that their declarations lack.
                if cx.dialect_of(def.name).is_some_and(|dialect| dialect.coverage == Coverage::Open) {
                    state.attributes.push(entry);
                    continue;
                }
                let message = format!("'{}' has no property '{name}'", def.name);
                let known = def.properties.iter().map(|field| field.name);
                return Err(Diagnostic::new(with_suggestion(message, name, known)));
            };
            state.set_slot(cx, slot, Some(value));
        }
        Ok(())
    }
}

/// The slot of the property called `name`, which may be how older files spell it.
pub(crate) fn property_slot(def: &OpDef, name: &str) -> Option<usize> {
    def.slot(name).or(match name {
        "operand_segment_sizes" => def.operand_segments,
        "result_segment_sizes" => def.result_segments,
        _ => None,
    })
}
