//! Rust values and functions, as compiled code sees them.
//!
//! A value crosses as a list of scalars, each in the low bits of a `u128`.

use std::panic::{AssertUnwindSafe, catch_unwind};

use weft_ir::types::FloatKind;

use super::Scalar;

/// A Rust type that can be passed to compiled code, or returned to it.
///
/// | Rust | IR |
/// |---|---|
/// | `bool`, `i8` to `i128`, `u8` to `u128` | the integer of that width |
/// | `isize`, `usize` | `index` or `i64` |
/// | `f32`, `f64` | `f32`, `f64` |
/// | `*const T`, `*mut T` | `!llvm.ptr` |
/// | `&[T]`, `&mut [T]` | `memref<?xT>` |
/// | a tuple or an array | several arguments or results, a struct, an array or a vector |
pub trait IntoScalars {
    /// Appends the kind of each scalar.
    fn kinds(kinds: &mut Vec<Scalar>);

    /// Appends the bits of each scalar.
    fn write(self, bits: &mut Vec<u128>);
}

/// A Rust type that compiled code can return or pass: any [`IntoScalars`] type without a reference.
pub trait FromScalars: IntoScalars {
    /// Takes the bits of each scalar.
    fn read(bits: &mut impl Iterator<Item = u128>) -> Self;
}

pub(super) fn kinds_of<T: IntoScalars>() -> Vec<Scalar> {
    let mut kinds = Vec::new();
    T::kinds(&mut kinds);
    kinds
}

macro_rules! scalar {
    ($([$($generic:ident)?] $rust:ty: $kind:expr, $write:expr, $read:expr;)*) => {$(
        impl<$($generic)?> IntoScalars for $rust {
            fn kinds(kinds: &mut Vec<Scalar>) {
                kinds.push($kind);
            }

            fn write(self, bits: &mut Vec<u128>) {
                let write: fn(Self) -> u128 = $write;
                bits.push(write(self));
            }
        }

        impl<$($generic)?> FromScalars for $rust {
            fn read(bits: &mut impl Iterator<Item = u128>) -> Self {
                let read: fn(u128) -> Self = $read;
                read(bits.next().unwrap_or_default())
            }
        }
    )*};
    ($($integer:ty),*) => {
        scalar!($([] $integer: Scalar::Integer(Self::BITS), |value| value as u128, |bits| bits as Self;)*);
    };
}

scalar! {
    [] bool: Scalar::Integer(1), u128::from, |bits| bits & 1 == 1;
    [] f32: Scalar::Float(FloatKind::F32), |value| value.to_bits().into(), |bits| Self::from_bits(bits as u32);
    [] f64: Scalar::Float(FloatKind::F64), |value| value.to_bits().into(), |bits| Self::from_bits(bits as u64);
    [T] *const T: Scalar::Pointer, |pointer| pointer as usize as u128, |bits| bits as usize as Self;
    [T] *mut T: Scalar::Pointer, |pointer| pointer as usize as u128, |bits| bits as usize as Self;
}
scalar!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

/// The allocated and the aligned pointer, the offset, the size and the stride.
type Descriptor<T> = (*const T, *const T, usize, usize, usize);

macro_rules! slice {
    ($($rust:ty, $pointer:ident;)*) => {$(
        impl<T: FromScalars> IntoScalars for $rust {
            fn kinds(kinds: &mut Vec<Scalar>) {
                Descriptor::<T>::kinds(kinds);
            }

            fn write(self, bits: &mut Vec<u128>) {
                let descriptor: Descriptor<T> = (self.$pointer(), self.$pointer(), 0, self.len(), 1);
                descriptor.write(bits);
            }
        }
    )*};
}

slice! {
    &[T], as_ptr;
    &mut [T], as_mut_ptr;
}

impl<T: IntoScalars, const N: usize> IntoScalars for [T; N] {
    fn kinds(kinds: &mut Vec<Scalar>) {
        (0..N).for_each(|_| T::kinds(kinds));
    }

    fn write(self, bits: &mut Vec<u128>) {
        self.into_iter().for_each(|element| element.write(bits));
    }
}

impl<T: FromScalars, const N: usize> FromScalars for [T; N] {
    fn read(bits: &mut impl Iterator<Item = u128>) -> Self {
        std::array::from_fn(|_| T::read(bits))
    }
}

/// A Rust function or closure that compiled code can call. `Arguments` is the tuple of its parameters.
pub trait HostFunction<Arguments>: Send + Sync + 'static {
    /// What it returns.
    type Output: IntoScalars;

    /// Calls it.
    fn call(&self, arguments: Arguments) -> Self::Output;
}

macro_rules! tuples {
    () => { tuples!(@one); };
    ($first:ident $value:ident $($rest:ident $rest_value:ident)*) => {
        tuples!(@one $first $value $($rest $rest_value)*);
        tuples!($($rest $rest_value)*);
    };
    (@one $($member:ident $value:ident)*) => {
        impl<$($member: IntoScalars),*> IntoScalars for ($($member,)*) {
            fn kinds(_kinds: &mut Vec<Scalar>) {
                $($member::kinds(_kinds);)*
            }

            fn write(self, _bits: &mut Vec<u128>) {
                let ($($value,)*) = self;
                $($value.write(_bits);)*
            }
        }

        impl<$($member: FromScalars),*> FromScalars for ($($member,)*) {
            #[allow(clippy::unused_unit)]
            fn read(_bits: &mut impl Iterator<Item = u128>) -> Self {
                ($($member::read(_bits),)*)
            }
        }

        impl<Function, Output: IntoScalars, $($member),*> HostFunction<($($member,)*)> for Function
        where
            Function: Fn($($member),*) -> Output + Send + Sync + 'static,
        {
            type Output = Output;

            fn call(&self, ($($value,)*): ($($member,)*)) -> Output {
                self($($value),*)
            }
        }
    };
}
tuples!(A a B b C c D d E e F f G g H h I i J j K k L l);

/// The scalars that a function takes and returns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// Those of all the parameters, in order.
    pub parameters: Vec<Scalar>,
    /// Those of all the results, in order.
    pub results: Vec<Scalar>,
}

impl Signature {
    /// The signature of a function from `Arguments` to `Output`.
    pub fn of<Arguments: IntoScalars, Output: IntoScalars>() -> Self {
        Self { parameters: kinds_of::<Arguments>(), results: kinds_of::<Output>() }
    }

    /// The length of a list that holds the arguments first and the results later.
    pub(super) fn slot_count(&self) -> usize {
        self.parameters.len().max(self.results.len())
    }
}

impl std::fmt::Display for Signature {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let list = |scalars: &[Scalar]| scalars.iter().map(Scalar::to_string).collect::<Vec<_>>().join(", ");
        write!(f, "({}) -> ({})", list(&self.parameters), list(&self.results))
    }
}

type Erased = dyn Fn(&[u128]) -> Vec<u128> + Send + Sync;

/// A [`HostFunction`] of any signature.
pub(super) struct Callback {
    pub name: String,
    pub signature: Signature,
    function: Box<Erased>,
}

impl Callback {
    pub fn new<Arguments: FromScalars, F: HostFunction<Arguments>>(name: &str, function: F) -> Self {
        let function = Box::new(move |arguments: &[u128]| {
            let mut results = Vec::new();
            function.call(Arguments::read(&mut arguments.iter().copied())).write(&mut results);
            results
        });
        Self { name: name.into(), signature: Signature::of::<Arguments, F::Output>(), function }
    }

    /// Replaces the arguments in `slots` with the results.
    ///
    /// # Safety
    /// `slots` must point at [`Signature::slot_count`] aligned slots, and the caller must be generated code.
    pub unsafe extern "C" fn invoke(&self, slots: *mut u128) {
        // SAFETY: the caller's promise.
        let slots = unsafe { std::slice::from_raw_parts_mut(slots, self.signature.slot_count()) };
        let message = match catch_unwind(AssertUnwindSafe(|| (self.function)(slots))) {
            Ok(results) => return slots[..results.len()].copy_from_slice(&results),
            Err(panic) => {
                let text = panic.downcast_ref::<String>().map(String::as_str);
                let text = text.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
                format!("the host function '{}' panicked: {text}", self.name)
            }
        };
        // SAFETY: the callers are generated code, which has nothing to drop.
        unsafe { weft_runtime::fail(message) }
    }
}
