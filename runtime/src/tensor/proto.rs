//! The binary protocol buffers in which a compiled program carries its ops and constants.

use prost::Message;

use super::error::{ensure, error};
use super::value::element_count;
use super::{DataType, Element, Result, Shape, Tensor};

/// What `convert-mlrt-to-async` stores in a module. Compiled code names the entries by position.
#[derive(Message)]
pub(super) struct ProgramProto {
    /// Each holds a `NodeDef` in text.
    #[prost(message, repeated, tag = "1")]
    pub nodes: Vec<Entry>,
    /// Each holds a binary `TensorProto`.
    #[prost(message, repeated, tag = "2")]
    pub constants: Vec<Entry>,
}

#[derive(Message)]
pub(super) struct Entry {
    #[prost(bytes = "vec", tag = "1")]
    pub content: Vec<u8>,
    #[prost(string, tag = "2")]
    pub location: String,
}

/// The fields of TensorFlow's message that the supported element types use.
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
    #[prost(int64, repeated, tag = "10")]
    int64_val: Vec<i64>,
    #[prost(bool, repeated, tag = "11")]
    bool_val: Vec<bool>,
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

impl Tensor {
    /// The tensor in a binary `TensorProto`.
    pub fn from_proto(bytes: &[u8]) -> Result<Self> {
        let proto =
            TensorProto::decode(bytes).map_err(|error| error!("this is not a TensorProto: {error}"))?;
        let sizes =
            proto.tensor_shape.iter().flat_map(|shape| &shape.dim).map(|dim| usize::try_from(dim.size));
        let shape =
            sizes.collect::<Result<Shape, _>>().map_err(|_| error!("the shape has a negative size"))?;
        match DataType::from_number(proto.dtype)? {
            data_type if !proto.tensor_content.is_empty() => {
                Self::from_bytes(data_type, &shape, &proto.tensor_content)
            }
            DataType::F32 => repeating_last(&shape, proto.float_val),
            DataType::F64 => repeating_last(&shape, proto.double_val),
            DataType::I32 => repeating_last(&shape, proto.int_val),
            DataType::I64 => repeating_last(&shape, proto.int64_val),
            DataType::Bool => repeating_last(&shape, proto.bool_val),
            DataType::String => repeating_last(&shape, proto.string_val),
            other => Err(error!("constants of {other} are not supported")),
        }
    }

    /// The tensor of numbers or flags whose elements are `bytes`, little-endian and in row-major order.
    pub fn from_bytes(data_type: DataType, shape: &[usize], bytes: &[u8]) -> Result<Self> {
        fn read<const N: usize, T: Element>(
            shape: &[usize],
            bytes: &[u8],
            element: fn([u8; N]) -> T,
        ) -> Result<Tensor> {
            let (elements, rest) = bytes.as_chunks();
            ensure!(rest.is_empty(), "the data end within an element");
            Tensor::new(shape, elements.iter().copied().map(element).collect())
        }
        match data_type {
            DataType::F32 => read(shape, bytes, f32::from_le_bytes),
            DataType::F64 => read(shape, bytes, f64::from_le_bytes),
            DataType::I32 => read(shape, bytes, i32::from_le_bytes),
            DataType::I64 => read(shape, bytes, i64::from_le_bytes),
            DataType::Bool => read(shape, bytes, |[byte]| byte != 0),
            other => Err(error!("tensors of {other} cannot be read from bytes")),
        }
    }
}

fn repeating_last<T: Element>(shape: &[usize], mut elements: Vec<T>) -> Result<Tensor> {
    elements.resize(element_count(shape)?, elements.last().cloned().unwrap_or_default());
    Tensor::new(shape, elements)
}
