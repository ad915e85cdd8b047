//! Saying once what several ops have in common.

/// Declares families of ops, and a list of them and of any others: `const OPS = [Other];`.
///
/// A family reads like one op with no name, and then its members. A member is a doc comment, a struct's
/// name and an op's name. It may add `(arguments of #[op])`, and `{ fields }` that go before the shared ones.
macro_rules! op_families {
    (
        $visibility:vis const $list:ident = [$($other:ty),*];
        $($(# $shared:tt)* struct $fields:tt for [
            $($(# $doc:tt)* $view:ident $name:literal $(($($setting:tt)*))? $({ $($own:tt)* })?),* $(,)?
        ])*
    ) => {
        $(op_families!(@family [$(# $shared)*] $fields
            $([[$(# $doc)*] $view (name = $name, $($($setting)*)?) { $($($own)*)? }])*);)*

        $visibility const $list: &[&weft::declare::OpDef] = ops![$($other,)* $($($view,)*)*];
    };
    (@family $shared:tt $fields:tt $([$($member:tt)*])*) => {
        $(op_families!(@op $shared $fields $($member)*);)*
    };
    (@op [$($shared:tt)*] { $($fields:tt)* } [$($doc:tt)*] $view:ident $settings:tt
        { $($(# $attribute:tt)* $own:ident: $ty:ty),* $(,)? }) => {
        $($doc)*
        #[op $settings]
        $($shared)*
        pub struct $view { $($(# $attribute)* $own: $ty,)* $($fields)* }
    };
}
pub(crate) use op_families;

/// Gives the same `impl` blocks to several types: `impl_each!(A, B => { impl Trait { ... } impl { ... } })`.
macro_rules! impl_each {
    ($($view:ty),+ => $blocks:tt) => { $(impl_each!(@one $view, $blocks);)+ };
    (@one $view:ty, { $(impl $($name:ident)? { $($items:tt)* })* }) => {
        $(impl $($name for)? $view { $($items)* })*
    };
}
pub(crate) use impl_each;
