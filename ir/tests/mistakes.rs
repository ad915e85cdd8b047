//! A mistake in a declaration is a compile error at the faulty token, which says how to mend it.
//! `TRYBUILD=overwrite` rewrites the expected messages.

#[test]
fn mistakes_are_explained() {
    trybuild::TestCases::new().compile_fail("tests/mistakes/*.rs");
}
