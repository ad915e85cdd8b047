//! Weft's file tests, differential tests and property tests.
