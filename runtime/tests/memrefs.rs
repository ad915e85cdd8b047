//! Printing and copying.

#![allow(unsafe_code, reason = "the C functions take raw pointers")]

use std::ffi::c_void;

use weft_runtime::abi::*;
use weft_runtime::{Options, Output, Runtime};

fn printed(program: impl FnOnce()) -> String {
    let runtime = Runtime::new(Options { threads: 1, output: Output::Capture });
    runtime.run(program).unwrap();
    String::from_utf8(runtime.take_output()).unwrap()
}

fn descriptor(data: &mut [i32], offset: i64, sizes: &[i64], strides: &[i64]) -> Vec<i64> {
    let address = data.as_mut_ptr().expose_provenance() as i64;
    [&[address, address, offset], sizes, strides].concat()
}

fn printed_memref(offset: i64, sizes: &[i64], strides: &[i64]) -> String {
    let mut data = [0, 1, 2, 3, 4, 5];
    let descriptor = descriptor(&mut data, offset, sizes, strides);
    let (_, address) = weft_runtime::symbols().find(|&(name, _)| name == "printMemrefI32").unwrap();
    // SAFETY: this is the function's signature, and the descriptor stays within the data.
    let text = printed(|| unsafe {
        let print = std::mem::transmute::<*const u8, unsafe extern "C" fn(i64, *const c_void)>(address);
        print(sizes.len() as i64, descriptor.as_ptr().cast());
    });
    text.split_once(" rank").unwrap().1.to_owned()
}

#[test]
fn memrefs_print_with_their_layout() {
    let transposed =
        " = 2 offset = 0 sizes = [3, 2] strides = [1, 3] data = \n[[0,   3], \n [1,   4], \n [2,   5]]\n";
    assert_eq!(printed_memref(0, &[3, 2], &[1, 3]), transposed);
    assert_eq!(printed_memref(4, &[], &[]), " = 0 offset = 4 sizes = [] strides = [] data = \n[4]\n");
    assert_eq!(printed_memref(0, &[0], &[1]), " = 1 offset = 0 sizes = [0] strides = [1] data = \n[]\n");
}

#[test]
fn a_copy_follows_both_layouts() {
    let copied = |sizes: &[i64], offset, from: &[i64], to: &[i64]| {
        let (mut source, mut target) = ([1, 2, 3, 4, 5, 6], [0; 6]);
        let descriptors =
            [descriptor(&mut source, offset, sizes, from), descriptor(&mut target, 0, sizes, to)];
        let rank = sizes.len() as i64;
        let [from, to] =
            descriptors.each_ref().map(|words| UnrankedMemref { rank, descriptor: words.as_ptr().cast() });
        // SAFETY: both descriptors stay within their data.
        unsafe { memrefCopy(4, &from, &to) };
        target
    };
    assert_eq!(copied(&[2, 3], 0, &[3, 1], &[1, 2]), [1, 4, 2, 5, 3, 6]);
    assert_eq!(copied(&[2, 2], 1, &[3, 1], &[2, 1]), [2, 3, 5, 6, 0, 0]);
    assert_eq!(copied(&[3], 5, &[-1], &[1]), [6, 5, 4, 0, 0, 0]);
    assert_eq!(copied(&[0, 3], 0, &[3, 1], &[3, 1]), [0; 6]);
}

#[test]
fn floats_print_with_six_digits() {
    // SAFETY: none of these takes a pointer.
    let text = printed(|| unsafe {
        printOpen();
        printF64(1e20 / 3.0);
        printComma();
        printF32(-f32::NAN);
        printComma();
        printF16(0x3c01);
        printComma();
        printBF16(0xff80);
        printClose();
    });
    assert_eq!(text, "( 3.33333e+19, -nan, 1.00098, -inf )");
}
