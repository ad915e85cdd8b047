//! Declaring many ops of one shape at once.

/// Declares families of ops, and lists them all in the constant that it names first.
///
/// A family is the arguments of `#[op]` and the fields that its members share, then the members.
macro_rules! op_families {
    (@op ($($setting:tt)*) $fields:tt [$($own:tt)*] $view:ident $name:tt) => {
        #[op(name = $name, $($setting)*)]
        $($own)*
        pub struct $view $fields
    };
    ($list:ident; $($settings:tt $fields:tt for [$($(# $own:tt)* $view:ident $name:tt),* $(,)?])*) => {
        $($(op_families!(@op $settings $fields [$(# $own)*] $view $name);)*)*

        pub(in crate::llvm) const $list: &[&weft::declare::OpDef] = ops![$($($view),*),*];
    };
}
pub(super) use op_families;
