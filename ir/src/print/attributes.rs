//! Printing attributes.

use super::Printer;
use crate::{Attribute, Location};

impl Printer<'_> {
    /// Writes an attribute, with its type.
    pub fn attribute(&mut self, attribute: Attribute) -> &mut Self {
        let kind = attribute.kind(self.cx);
        self.put(format_args!("{kind:?}"))
    }

    /// Writes an attribute, without its type if that is `i64` or `f64`.
    pub fn attribute_without_default_type(&mut self, attribute: Attribute) -> &mut Self {
        self.attribute(attribute)
    }

    /// Writes an attribute without its type.
    pub fn attribute_without_type(&mut self, attribute: Attribute) -> &mut Self {
        self.attribute(attribute)
    }

    /// Writes `loc(...)`.
    pub fn location(&mut self, location: Location, _may_use_alias: bool) -> &mut Self {
        self.attribute(location.attribute(self.cx))
    }
}
