//! Writing constants as TensorFlow's `TensorProto` messages.
//!
//! The runtime declares the fields that it reads for itself: the two crates share a wire format and no code.

use prost::Message;
use weft::AttributeKind;
use weft_dialects::tf_type;

use crate::prelude::*;

#[derive(Message)]
struct TensorProto {
    #[prost(int32, tag = "1")]
    dtype: i32,
    #[prost(message, optional, tag = "2")]
    tensor_shape: Option<ShapeProto>,
    #[prost(bytes = "vec", tag = "4")]
    tensor_content: Vec<u8>,
    #[prost(float, repeated, tag = "5")]
    float_val: Vec<f32>,
    #[prost(double, repeated, tag = "6")]
    double_val: Vec<f64>,
    #[prost(int32, repeated, tag = "7")]
    int_val: Vec<i32>,
    #[prost(bytes = "vec", repeated, tag = "8")]
    string_val: Vec<Vec<u8>>,
    #[prost(float, repeated, tag = "9")]
    scomplex_val: Vec<f32>,
    #[prost(int64, repeated, tag = "10")]
    int64_val: Vec<i64>,
    #[prost(bool, repeated, tag = "11")]
    bool_val: Vec<bool>,
    #[prost(double, repeated, tag = "12")]
    dcomplex_val: Vec<f64>,
    #[prost(int32, repeated, tag = "13")]
    half_val: Vec<i32>,
    #[prost(uint32, repeated, tag = "16")]
    uint32_val: Vec<u32>,
    #[prost(uint64, repeated, tag = "17")]
    uint64_val: Vec<u64>,
}

#[derive(Message)]
struct ShapeProto {
    #[prost(message, repeated, tag = "2")]
    dim: Vec<DimProto>,
}

#[derive(Message)]
struct DimProto {
    #[prost(int64, tag = "1")]
    size: i64,
}

/// An element type, as TensorFlow numbers and names it.
#[derive(Clone, Copy)]
pub(super) struct DataType {
    number: i32,
    /// The name without `DT_`.
    pub name: &'static str,
}

impl DataType {
    pub fn of(cx: &Context, element: Type) -> Result<Self> {
        let keyword = tf_type::keyword(cx, element);
        let (number, name) = match *element.kind(cx) {
            _ if element == Type::F32 => (1, "FLOAT"),
            _ if element == Type::F64 => (2, "DOUBLE"),
            TypeKind::Integer(8, Signedness::Unsigned) => (4, "UINT8"),
            TypeKind::Integer(16, Signedness::Unsigned) => (17, "UINT16"),
            TypeKind::Integer(32, Signedness::Unsigned) => (22, "UINT32"),
            TypeKind::Integer(64, Signedness::Unsigned) => (23, "UINT64"),
            TypeKind::Integer(1, _) => (10, "BOOL"),
            TypeKind::Integer(8, _) => (6, "INT8"),
            TypeKind::Integer(16, _) => (5, "INT16"),
            TypeKind::Integer(32, _) => (3, "INT32"),
            TypeKind::Integer(64, _) => (9, "INT64"),
            TypeKind::Float(format) if format.name() == "bf16" => (14, "BFLOAT16"),
            TypeKind::Float(format) if format.name() == "f16" => (19, "HALF"),
            TypeKind::Complex(Type::F32) => (8, "COMPLEX64"),
            TypeKind::Complex(Type::F64) => (18, "COMPLEX128"),
            _ => match keyword {
                Some("string") => (7, "STRING"),
                Some("qint8") => (11, "QINT8"),
                Some("quint8") => (12, "QUINT8"),
                Some("qint32") => (13, "QINT32"),
                Some("qint16") => (15, "QINT16"),
                Some("quint16") => (16, "QUINT16"),
                Some("resource") => (20, "RESOURCE"),
                Some("variant") => (21, "VARIANT"),
                _ => {
                    return Err(Diagnostic::new(format_args!(
                        "uses {}, which is not supported",
                        element.display(cx)
                    )));
                }
            },
        };
        Ok(Self { number, name })
    }
}

/// The binary `TensorProto` of `constant`. A reader repeats the last element, and takes no elements for zeros.
pub fn tensor_proto(cx: &Context, constant: ElementsAttr) -> Result<Vec<u8>> {
    let ty = constant.ty(cx).expect("a constant tensor has a type");
    let dtype = DataType::of(cx, ty.element_or_self(cx))?;
    let dim = ty.ranked_shape(cx).unwrap_or_default().iter().map(|&size| DimProto { size }).collect();
    let mut proto =
        TensorProto { dtype: dtype.number, tensor_shape: Some(ShapeProto { dim }), ..Default::default() };
    match (constant.kind(cx), constant.cast::<DenseElementsAttr>(cx)) {
        (AttributeKind::DenseStrings(_, strings), _) => proto.string_val.clone_from(strings),
        (_, Some(dense)) => proto.set_numbers(dtype, dense.bytes(cx), dense.splat(cx).is_some()),
        _ => return Err(Diagnostic::new("has a constant that is not dense, which is not supported")),
    }
    Ok(proto.encode_to_vec())
}

impl TensorProto {
    fn set_numbers(&mut self, dtype: DataType, bytes: &[u8], is_splat: bool) {
        fn read<const N: usize, T>(bytes: &[u8], element: fn([u8; N]) -> T) -> Vec<T> {
            bytes.as_chunks().0.iter().copied().map(element).collect()
        }
        match dtype.name {
            _ if is_splat && bytes.iter().all(|&byte| byte == 0) => {}
            "BOOL" => self.bool_val = read(bytes, |[byte]| byte != 0),
            "HALF" | "BFLOAT16" => self.half_val = read(bytes, |bits| u16::from_le_bytes(bits).into()),
            "COMPLEX64" => self.scomplex_val = read(bytes, f32::from_le_bytes),
            "COMPLEX128" => self.dcomplex_val = read(bytes, f64::from_le_bytes),
            _ if !is_splat => self.tensor_content = bytes.to_vec(),
            "FLOAT" => self.float_val = read(bytes, f32::from_le_bytes),
            "DOUBLE" => self.double_val = read(bytes, f64::from_le_bytes),
            "INT64" => self.int64_val = read(bytes, i64::from_le_bytes),
            "UINT64" => self.uint64_val = read(bytes, u64::from_le_bytes),
            "UINT32" => self.uint32_val = read(bytes, u32::from_le_bytes),
            "UINT16" => self.int_val = read(bytes, |bits| u16::from_le_bytes(bits).into()),
            "INT16" => self.int_val = read(bytes, |bits| i16::from_le_bytes(bits).into()),
            "UINT8" => self.int_val = read(bytes, |[byte]| byte.into()),
            "INT8" => self.int_val = read(bytes, |bits| i8::from_le_bytes(bits).into()),
            _ => self.int_val = read(bytes, i32::from_le_bytes),
        }
    }
}
