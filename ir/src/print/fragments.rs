//! Printing types and attributes one at a time, for a file that is not text.

use std::mem::swap;

use super::resources::UsedResources;
use super::{PrintOptions, Printer};
use crate::attributes::Resource;
use crate::declare::Entity;
use crate::{Context, Map};

/// What the pieces of text in one file must agree on.
#[derive(Default)]
pub struct Fragments {
    /// The printed number of each `distinct` attribute, by its id. A new one gets the map's length.
    pub distinct_numbers: Map<u64, usize>,
    resources: UsedResources,
}

impl Fragments {
    /// The text of `entity`, with no aliases.
    pub fn print(&mut self, cx: &Context, entity: Entity) -> Vec<u8> {
        self.with_printer(cx, |printer| match entity {
            Entity::Type(ty) => _ = printer.put(ty),
            Entity::Attribute(attribute) => _ = printer.put(attribute),
        })
    }

    /// The position of `resource` among [`resources`](Self::resources), which gains it if need be.
    pub fn position(&mut self, cx: &Context, resource: &Resource) -> usize {
        self.with_printer(cx, |printer| _ = printer.resource_key(resource));
        self.resources.positions[resource]
    }

    /// Each resource that has been referred to, with a key that no other has.
    pub fn resources(&self) -> &[(Resource, Vec<u8>)] {
        &self.resources.list
    }

    fn with_printer(&mut self, cx: &Context, print: impl FnOnce(&mut Printer)) -> Vec<u8> {
        let options = PrintOptions::default();
        let mut printer = Printer::new(cx, None, &options);
        let mut exchange = |printer: &mut Printer| {
            swap(&mut printer.distinct_numbers, &mut self.distinct_numbers);
            swap(&mut printer.resources, &mut self.resources);
        };
        exchange(&mut printer);
        print(&mut printer);
        exchange(&mut printer);
        printer.out
    }
}
