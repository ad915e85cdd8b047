//! Copying, printing and comparing memrefs.

use std::ffi::c_void;
use std::io::{self, Write};
use std::iter::zip;
use std::ptr;

use super::descriptor::{UnrankedMemref, View};
use super::element::{BF16, Complex, Element, F16};
use crate::{Symbol, print};

crate::export! {
    /// Copies between two memrefs of one shape and any strides.
    fn memrefCopy(element_size: i64, source: *const UnrankedMemref, target: *const UnrankedMemref) {
        // SAFETY: the caller passes two live memrefs of one shape.
        unsafe { copy(element_size, &(*source).view(), &(*target).view()) }
    }
}

unsafe fn copy(element_size: i64, source: &View, target: &View) {
    // The inner dimensions that are contiguous on both sides go as one run.
    let (mut outer_rank, mut run) = (source.sizes.len(), 1);
    while outer_rank > 0 && source.strides[outer_rank - 1] == run && target.strides[outer_rank - 1] == run {
        outer_rank -= 1;
        run *= source.sizes[outer_rank];
    }
    let address = |view: &View, offset: i64| view.data.wrapping_offset((offset * element_size) as isize);
    for (from, to) in zip(source.offsets(outer_rank), target.offsets(outer_rank)) {
        // SAFETY: each run lies within its memref.
        unsafe { ptr::copy(address(source, from), address(target, to), (run * element_size) as usize) };
    }
}

unsafe fn print_memref<T: Element>(title: &str, memref: UnrankedMemref) {
    // SAFETY: the caller passes a live memref of `T`.
    let view = unsafe { memref.view() };
    let mut text = format!("{title} {view} data = \n").into_bytes();
    let brackets: [&[u8]; 2] = if view.sizes.is_empty() { [b"[", b"]\n"] } else { [b"", b"\n"] };
    text.extend_from_slice(brackets[0]);
    // SAFETY: as above.
    unsafe { write_slice::<T>(&view, 0, view.offset, &mut text) };
    text.extend_from_slice(brackets[1]);
    print(&text);
}

unsafe fn write_slice<T: Element>(view: &View, dimension: usize, offset: i64, text: &mut Vec<u8>) {
    let rank = view.sizes.len();
    if dimension == rank {
        // SAFETY: the offset is that of a point within the sizes.
        return unsafe { view.read::<T>(offset) }.write(text);
    }
    text.push(b'[');
    for index in 0..view.sizes[dimension] {
        if index > 0 {
            text.extend_from_slice(if dimension + 1 < rank { b", \n" } else { b", " });
            text.resize(text.len() + dimension + 1, b' ');
        }
        // SAFETY: the index is within its size.
        unsafe { write_slice::<T>(view, dimension + 1, offset + index * view.strides[dimension], text) };
    }
    text.push(b']');
}

/// Returns how many elements differ, or -1 if the layouts do, and reports the first few.
unsafe fn verify<T: Element>(actual: UnrankedMemref, expected: UnrankedMemref) -> i64 {
    const REPORTED: i64 = 10;
    // SAFETY: the caller passes two live memrefs of `T`.
    let (actual, expected) = unsafe { (actual.view(), expected.view()) };
    if (actual.offset, actual.sizes, actual.strides) != (expected.offset, expected.sizes, expected.strides) {
        _ = writeln!(io::stderr(), "{actual}\n{expected}");
        return -1;
    }
    let (mut differences, mut report) = (0, Vec::new());
    for offset in actual.offsets(actual.sizes.len()) {
        // SAFETY: the offset is that of a point of both memrefs.
        let (found, wanted) = unsafe { (actual.read::<T>(offset), expected.read::<T>(offset)) };
        if found.matches(wanted) {
            continue;
        }
        differences += 1;
        if differences <= REPORTED {
            found.write(&mut report);
            report.extend_from_slice(b" != ");
            wanted.write(&mut report);
            _ = writeln!(report, " offset = {offset}");
        }
    }
    _ = io::stderr().write_all(&report);
    differences
}

/// Exports a function under a name made of several parts, and yields its `Symbol`.
macro_rules! symbol {
    ($($part:literal)+, fn($($parameter:ident: $type:ty),*) $(-> $result:ty)? $body:block) => {{
        #[unsafe(export_name = concat!($($part),+))]
        unsafe extern "C" fn function($($parameter: $type),*) $(-> $result)? {
            // SAFETY: the caller passes live memrefs of the element type that the name gives.
            unsafe { $body }
        }
        (concat!($($part),+), function as *const u8)
    }};
}

macro_rules! ranked_printer {
    ($name:literal $($suffix:literal)?, $rank:literal, $element:ty) => {
        symbol!("_mlir_ciface_printMemref" $name $($suffix)?, fn(descriptor: *const c_void) {
            print_memref::<$element>("Memref", UnrankedMemref { rank: $rank, descriptor })
        })
    };
}

/// The functions that exist once for each element type. An unranked memref is passed as two
/// arguments, or by address to a `_mlir_ciface_` function.
macro_rules! for_elements {
    ($($suffix:literal: $element:ty),*) => {
        vec![$(
            symbol!("printMemref" $suffix, fn(rank: i64, descriptor: *const c_void) {
                print_memref::<$element>("Unranked Memref", UnrankedMemref { rank, descriptor })
            }),
            symbol!("_mlir_ciface_printMemref" $suffix, fn(memref: *const UnrankedMemref) {
                print_memref::<$element>("Unranked Memref", *memref)
            }),
            symbol!("_mlir_ciface_printMemrefShape" $suffix, fn(memref: *const UnrankedMemref) {
                print(format!("Unranked Memref {}\n", (*memref).view()).as_bytes())
            }),
            ranked_printer!("1d" $suffix, 1, $element),
            symbol!("verifyMemRef" $suffix, fn(rank: i64, actual: *const c_void, expected: *const c_void) -> i64 {
                let memref = |descriptor| UnrankedMemref { rank, descriptor };
                verify::<$element>(memref(actual), memref(expected))
            }),
            symbol!("_mlir_ciface_verifyMemRef" $suffix,
                fn(actual: *const UnrankedMemref, expected: *const UnrankedMemref) -> i64 {
                    verify::<$element>(*actual, *expected)
                }
            ),
        )*]
    };
}

pub(super) fn typed_symbols() -> Vec<Symbol> {
    let mut symbols = for_elements!(
        "I8": i8, "I16": i16, "I32": i32, "I64": i64, "Ind": u64, "F16": F16, "BF16": BF16, "F32": f32, "F64": f64,
        "C32": Complex<f32>, "C64": Complex<f64>
    );
    symbols.extend([
        ranked_printer!("0dF32", 0, f32),
        ranked_printer!("2dF32", 2, f32),
        ranked_printer!("3dF32", 3, f32),
        ranked_printer!("4dF32", 4, f32),
        ranked_printer!("Vector4x4xf32", 2, [[f32; 4]; 4]),
    ]);
    symbols
}
