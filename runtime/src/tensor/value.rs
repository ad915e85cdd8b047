//! Tensors and their element types.

use std::fmt;
use std::sync::Arc;

use smallvec::SmallVec;

use super::Result;
use super::error::{ensure, error};
use super::kernels::{List, Variable};
use crate::Counted;

/// The sizes of a tensor's dimensions.
pub type Shape = SmallVec<[usize; 4]>;

/// A reference to a tensor, as compiled code holds one. A kernel that has the only one may reuse the tensor.
pub type SharedTensor = Counted<Tensor>;

/// An array of any rank, with its elements in row-major order; or a scalar that holds a list or a variable.
#[derive(Clone, Debug, PartialEq)]
pub struct Tensor {
    shape: Shape,
    data: Data,
}

/// A type of which tensors are made: `f32`, `f64`, `i32`, `i64`, `bool`, or `Vec<u8>` for a string.
pub trait Element: Stored + Clone + Default + PartialEq + Send + Sync + 'static {
    /// The name of this type at run time.
    const TYPE: DataType;
}

/// How [`Data`] holds an element type. No other crate can name it, so none can add a type.
pub trait Stored: Sized {
    fn store(elements: Vec<Self>) -> Data;
    fn load(data: &Data) -> Option<&[Self]>;
    fn load_mut(data: &mut Data) -> Option<&mut [Self]>;
}

macro_rules! element_types {
    ($($variant:ident($rust:ty) = $number:literal, $proto_name:literal, $mlir_name:literal;)*) => {
        /// The type of a tensor's elements. The numbers are TensorFlow's.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum DataType {
            $(#[doc = concat!("`", $mlir_name, "`.")] $variant = $number,)*
            /// A handle to a variable.
            Resource = 20,
            /// A list of tensors.
            Variant = 21,
        }

        impl DataType {
            /// Each type, with its names in protobuf text and in MLIR.
            const NAMES: &[(Self, &str, &str)] = &[
                $((Self::$variant, $proto_name, $mlir_name),)*
                (Self::Resource, "DT_RESOURCE", "!tf_type.resource"),
                (Self::Variant, "DT_VARIANT", "!tf_type.variant"),
            ];
        }

        #[derive(Clone, Debug, PartialEq)]
        pub enum Data {
            $($variant(Vec<$rust>),)*
            Resource(Opaque<Arc<Variable>>),
            Variant(Opaque<Box<List>>),
        }

        impl Tensor {
            /// The type of the elements.
            #[inline]
            pub fn data_type(&self) -> DataType {
                match self.data {
                    $(Data::$variant(_) => DataType::$variant,)*
                    Data::Resource(_) => DataType::Resource,
                    Data::Variant(_) => DataType::Variant,
                }
            }
        }

        $(
            impl Element for $rust {
                const TYPE: DataType = DataType::$variant;
            }

            impl Stored for $rust {
                fn store(elements: Vec<Self>) -> Data {
                    Data::$variant(elements)
                }

                #[inline]
                fn load(data: &Data) -> Option<&[Self]> {
                    if let Data::$variant(elements) = data { Some(elements) } else { None }
                }

                #[inline]
                fn load_mut(data: &mut Data) -> Option<&mut [Self]> {
                    if let Data::$variant(elements) = data { Some(elements) } else { None }
                }
            }
        )*
    };
}

element_types! {
    F32(f32) = 1, "DT_FLOAT", "f32";
    F64(f64) = 2, "DT_DOUBLE", "f64";
    I32(i32) = 3, "DT_INT32", "i32";
    String(Vec<u8>) = 7, "DT_STRING", "!tf_type.string";
    I64(i64) = 9, "DT_INT64", "i64";
    Bool(bool) = 10, "DT_BOOL", "i1";
}

/// Content that only its own kernels look into. It equals nothing.
#[derive(Clone)]
pub struct Opaque<T>(T);

impl<T> PartialEq for Opaque<T> {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

impl<T> fmt::Debug for Opaque<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl DataType {
    /// The type that TensorFlow gives `number`.
    pub(super) fn from_number(number: i32) -> Result<Self> {
        let found = Self::NAMES.iter().map(|entry| entry.0).find(|&ty| ty as i32 == number);
        found.ok_or_else(|| error!("TensorFlow's element type {number} is not supported"))
    }

    /// The type that protobuf text calls `name`, such as `DT_FLOAT`.
    pub(super) fn from_proto_name(name: &str) -> Result<Self> {
        let found = Self::NAMES.iter().find(|entry| entry.1 == name).map(|entry| entry.0);
        found.ok_or_else(|| error!("the element type {name} is not supported"))
    }
}

/// The name in MLIR.
impl fmt::Display for DataType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Self::NAMES.iter().filter(|entry| entry.0 == *self).try_for_each(|entry| f.write_str(entry.2))
    }
}

impl Tensor {
    /// The tensor of `shape` that has `elements`, in row-major order.
    pub fn new<T: Element>(shape: &[usize], elements: Vec<T>) -> Result<Self> {
        let (count, given) = (element_count(shape)?, elements.len());
        ensure!(count == given, "the shape {shape:?} needs {count} elements, not {given}");
        Ok(Self { shape: Shape::from_slice(shape), data: T::store(elements) })
    }

    /// The tensor of `shape` in which every element is `element`.
    pub fn filled<T: Element>(shape: &[usize], element: T) -> Result<Self> {
        Self::new(shape, vec![element; element_count(shape)?])
    }

    /// A tensor of rank 0.
    pub fn scalar<T: Element>(element: T) -> Self {
        Self { shape: Shape::new(), data: T::store(vec![element]) }
    }

    /// A tensor of rank 1.
    pub fn vector<T: Element>(elements: Vec<T>) -> Self {
        Self { shape: smallvec::smallvec![elements.len()], data: T::store(elements) }
    }

    /// The sizes of the dimensions.
    #[inline]
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// The number of dimensions.
    #[inline]
    pub fn rank(&self) -> usize {
        self.shape.len()
    }

    /// The number of elements.
    #[inline]
    pub fn size(&self) -> usize {
        self.shape.iter().product()
    }

    /// The elements in row-major order, if they are `T`s.
    #[inline]
    pub fn elements<T: Element>(&self) -> Result<&[T]> {
        T::load(&self.data).ok_or_else(|| self.mismatch(T::TYPE))
    }

    /// The elements in row-major order, if they are `T`s.
    #[inline]
    pub fn elements_mut<T: Element>(&mut self) -> Result<&mut [T]> {
        self.elements::<T>()?;
        Ok(T::load_mut(&mut self.data).unwrap_or_default())
    }

    /// The element of a scalar.
    pub fn item<T: Element>(&self) -> Result<T> {
        ensure!(self.rank() == 0, "expected a scalar, not a tensor of shape {:?}", self.shape);
        Ok(self.elements::<T>()?[0].clone())
    }

    /// Gives the elements another shape of the same size.
    pub fn reshape(&mut self, shape: &[usize]) -> Result {
        ensure!(element_count(shape)? == self.size(), "cannot reshape {:?} to {shape:?}", self.shape);
        self.shape = Shape::from_slice(shape);
        Ok(())
    }

    /// Whether this counts as true: a scalar that is not zero or empty, or another tensor with elements.
    pub fn is_true(&self) -> Result<bool> {
        if self.rank() > 0 {
            return Ok(self.size() > 0);
        }
        dispatch!(self.data_type(), T: any => Ok(self.elements::<T>()?[0] != T::default()))
    }

    #[cold]
    fn mismatch(&self, wanted: DataType) -> super::Error {
        error!("expected a tensor of {wanted}, not of {}", self.data_type())
    }
}

/// Lists and variables.
impl Tensor {
    pub(super) fn of_list(list: List) -> Self {
        Self { shape: Shape::new(), data: Data::Variant(Opaque(Box::new(list))) }
    }

    pub(super) fn list(&self) -> Result<&List> {
        if let Data::Variant(list) = &self.data { Ok(&list.0) } else { Err(self.mismatch(DataType::Variant)) }
    }

    pub(super) fn list_mut(&mut self) -> Result<&mut List> {
        match self {
            Self { data: Data::Variant(list), .. } => Ok(&mut list.0),
            _ => Err(self.mismatch(DataType::Variant)),
        }
    }

    pub(super) fn of_variable(variable: Arc<Variable>) -> Self {
        Self { shape: Shape::new(), data: Data::Resource(Opaque(variable)) }
    }

    pub(super) fn variable(&self) -> Result<&Variable> {
        match &self.data {
            Data::Resource(variable) => Ok(&variable.0),
            _ => Err(self.mismatch(DataType::Resource)),
        }
    }
}

impl From<Tensor> for SharedTensor {
    #[inline]
    fn from(tensor: Tensor) -> Self {
        Self::new(tensor)
    }
}

impl SharedTensor {
    /// The tensor, to change. It is copied first unless this is the only reference to it.
    #[inline]
    pub fn make_mut(&mut self) -> &mut Tensor {
        if Self::get_mut(self).is_none() {
            *self = Tensor { shape: Shape::from_slice(&self.shape), data: self.data.clone() }.into();
        }
        Self::get_mut(self).expect("a new tensor has one reference")
    }
}

/// How many elements a tensor of `shape` has, unless there is no room for them.
#[inline]
pub(super) fn element_count(shape: &[usize]) -> Result<usize> {
    /// Up to this many elements, a failure to allocate is the machine's fault and not the program's.
    const MODEST: usize = 1 << 26;
    let bound = shape.iter().fold(1, |bound: usize, &size| bound.saturating_mul(size.max(1)));
    let has_room = || {
        let count = if shape.contains(&0) { 0 } else { bound };
        isize::try_from(bound).is_ok() && Vec::<u64>::new().try_reserve_exact(count).is_ok()
    };
    ensure!(bound <= MODEST || has_room(), "there is no room for a tensor of shape {shape:?}");
    Ok(shape.iter().product())
}

/// Evaluates an expression with a name standing for the Rust type of a [`DataType`]. Each arm names a class
/// of types, and any other type is an error.
macro_rules! dispatch {
    ($type:expr, $T:ident: $($class:ident => $body:expr),+ $(,)?) => {
        'dispatch: {
            let data_type = $type;
            $($crate::tensor::value::dispatch!(@$class 'dispatch, data_type, $T, $body);)+
            Err($crate::tensor::error::error!("tensors of {data_type} are not supported"))
        }
    };
    (@float $($rest:tt)+) => { $crate::tensor::value::dispatch!(@each [f32, f64] $($rest)+) };
    (@integer $($rest:tt)+) => { $crate::tensor::value::dispatch!(@each [i32, i64] $($rest)+) };
    (@number $($rest:tt)+) => { $crate::tensor::value::dispatch!(@each [f32, f64, i32, i64] $($rest)+) };
    (@bool $($rest:tt)+) => { $crate::tensor::value::dispatch!(@each [bool] $($rest)+) };
    (@any $($rest:tt)+) => {
        $crate::tensor::value::dispatch!(@each [f32, f64, i32, i64, bool, Vec<u8>] $($rest)+)
    };
    (@each [$($rust:ty),+] $label:lifetime, $type:ident, $T:ident, $body:expr) => {$({
        type $T = $rust;
        if $type == <$T as $crate::tensor::Element>::TYPE {
            let result = $body;
            break $label result;
        }
    })+};
}
pub(super) use dispatch;
