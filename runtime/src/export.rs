//! One declaration for a C function and its entry in the symbol table.

/// The name and address of a C function.
pub type Symbol = (&'static str, *const u8);

/// Exports each function under its own name, and defines `symbols()` to list them.
macro_rules! export {
    ($(
        $(#[$attribute:meta])*
        fn $name:ident($($parameter:ident: $type:ty),* $(,)?) $(-> $result:ty)? $body:block
    )*) => {
        $(
            $(#[$attribute])*
            ///
            /// # Safety
            ///
            /// Each pointer must be a live one of the kind that its type and name say.
            #[unsafe(no_mangle)]
            pub unsafe extern "C" fn $name($($parameter: $type),*) $(-> $result)? $body
        )*

        pub(crate) fn symbols() -> Vec<$crate::Symbol> {
            vec![$((stringify!($name), $name as *const u8)),*]
        }
    };
}
pub(crate) use export;
