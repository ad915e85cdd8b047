//! The link from a declaration to the interfaces that it implements.

use std::any::{Any, TypeId};

use super::VerifyFn;

/// One implementation of an interface: its table of functions.
pub struct Interface {
    id: TypeId,
    table: &'static (dyn Any + Sync),
    /// The interface's name.
    pub name: &'static str,
    /// The check that an op interface brings.
    pub verify: Option<VerifyFn>,
}

impl Interface {
    /// The implementation whose functions are in `table`.
    pub const fn new<T: Any + Sync>(name: &'static str, table: &'static T, verify: Option<VerifyFn>) -> Self {
        Self { id: TypeId::of::<T>(), table, name, verify }
    }

    /// The table of type `T` among `interfaces`.
    #[inline]
    pub fn find<T: Any>(interfaces: &[Self]) -> Option<&'static T> {
        let table: &'static dyn Any = interfaces.iter().find(|entry| entry.id == TypeId::of::<T>())?.table;
        table.downcast_ref()
    }
}
