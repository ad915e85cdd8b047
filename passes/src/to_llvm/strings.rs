//! Constant strings.

use std::fmt::Write;

use weft_dialects::llvm::{self, Linkage};

use crate::prelude::*;

/// Builds the address of `text`, with a zero byte after it, in a global of the module around `near`.
///
/// The global's name is `prefix` and a spelling of the text, so that functions which are lowered in
/// parallel agree on it, and equal strings are stored once.
pub(crate) fn c_string(rw: &mut Rewriter, near: Op, prefix: &str, text: StringAttr) -> Value {
    let (mut name, mut bytes) = (format!("{prefix}."), text.bytes(rw).to_vec());
    for &byte in &bytes {
        match byte {
            b' ' => name.push('_'),
            _ if byte.is_ascii_alphanumeric() => name.push(byte.into()),
            _ => write!(name, ".{byte:02X}").expect("a string can be written to"),
        }
    }
    bytes.push(0);
    let (name, array) = (StringAttr::get(rw, &name), *llvm::ArrayType::get(rw, Type::I8, bytes.len() as u64));
    rw.declare_symbol(near, name, Placement::Start, |rw| {
        let value =
            DenseElementsAttr::from_bytes(rw, *TensorType::get(rw, &[bytes.len() as i64], Type::I8), bytes);
        llvm::Global::build(rw, name, array, Linkage::Private, true, Some(*value))
    });
    let address = llvm::AddressOf::symbol(rw, name);
    llvm::GEP::create(rw, address, array, [0]).res(rw)
}
