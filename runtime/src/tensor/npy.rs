//! Reading NumPy's `.npy` files.

use super::error::error;
use super::kernels::Rearrangement;
use super::{DataType, Result, Shape, Tensor};

/// Each element type that can be read, with its code in a header and its size.
const TYPES: [(&str, DataType, usize); 5] = [
    ("f4", DataType::F32, 4),
    ("f8", DataType::F64, 8),
    ("i4", DataType::I32, 4),
    ("i8", DataType::I64, 8),
    ("b1", DataType::Bool, 1),
];

impl Tensor {
    /// The array in the content of a `.npy` file.
    pub fn from_npy(file: &[u8]) -> Result<Self> {
        let malformed = || error!("this is not a .npy file");
        let (header, data) = split_header(file).ok_or_else(malformed)?;
        let description = entry(header, "descr", '\'', '\'').ok_or_else(malformed)?;
        let sizes = entry(header, "shape", '(', ')').ok_or_else(malformed)?.split(',').map(str::trim);
        let shape =
            sizes.filter(|size| !size.is_empty()).map(|size| size.parse().ok()).collect::<Option<Shape>>();
        let mut shape = shape.ok_or_else(malformed)?;

        let known = TYPES.into_iter().find(|entry| description.get(1..) == Some(entry.0));
        let (_, data_type, size) =
            known.ok_or_else(|| error!("NumPy's element type '{description}' is not supported"))?;
        let mut data = data.to_vec();
        if description.starts_with('>') {
            data.chunks_mut(size).for_each(<[u8]>::reverse);
        }
        if entry(header, "fortran_order", ':', ',').map(str::trim) != Some("True") {
            return Self::from_bytes(data_type, &shape, &data);
        }
        shape.reverse();
        let axes: Shape = (0..shape.len()).rev().collect();
        Rearrangement::Permute(&axes).apply(&Self::from_bytes(data_type, &shape, &data)?)
    }
}

/// The header, which is the text of a Python dictionary, and the data after it.
fn split_header(file: &[u8]) -> Option<(&str, &[u8])> {
    let (length, rest) = match file.strip_prefix(b"\x93NUMPY")? {
        [1, _, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        _ => return None,
    };
    let (header, data) = rest.split_at_checked(length as usize)?;
    Some((str::from_utf8(header).ok()?, data))
}

/// The text between the first `open` after `key` and the next `close`.
fn entry<'a>(header: &'a str, key: &str, open: char, close: char) -> Option<&'a str> {
    Some(header.split_once(&format!("'{key}'"))?.1.split_once(open)?.1.split_once(close)?.0)
}
