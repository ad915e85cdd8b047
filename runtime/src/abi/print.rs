//! What `vector.print` calls.

use std::ffi::{CStr, c_char};
use std::io::{self, Write};

use super::element::{BF16, Element, F16};
use crate::print;

crate::export! {
    /// Prints a signed integer.
    fn printI64(value: i64) {
        print_element(value);
    }

    /// Prints an unsigned integer.
    fn printU64(value: u64) {
        print_element(value);
    }

    /// Prints a float as `%g` does.
    fn printF32(value: f32) {
        print_element(value);
    }

    /// Prints a double as `%g` does.
    fn printF64(value: f64) {
        print_element(value);
    }

    /// Prints the `f16` that has these bits.
    fn printF16(bits: u16) {
        print_element(F16(bits));
    }

    /// Prints the `bf16` that has these bits.
    fn printBF16(bits: u16) {
        print_element(BF16(bits));
    }

    /// Prints a C string.
    fn printString(string: *const c_char) {
        // SAFETY: the caller passes a C string.
        print(unsafe { CStr::from_ptr(string) }.to_bytes());
    }

    /// Opens a vector.
    fn printOpen() {
        print(b"( ");
    }

    /// Closes a vector.
    fn printClose() {
        print(b" )");
    }

    /// Separates two elements.
    fn printComma() {
        print(b", ");
    }

    /// Ends a line.
    fn printNewline() {
        print(b"\n");
    }

    /// Reports a rate of operations a second on standard error.
    fn printFlops(flops: f64) {
        _ = writeln!(io::stderr(), "{:.6} GFLOPS", flops / 1e9);
    }
}

fn print_element(element: impl Element) {
    let mut text = Vec::with_capacity(24);
    element.write(&mut text);
    print(&text);
}
