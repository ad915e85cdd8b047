//! Tests through the Rust API, and property tests: a module for each area, in one program.
