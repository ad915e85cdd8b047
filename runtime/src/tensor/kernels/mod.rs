//! The kernels that come with Weft. They follow TensorFlow's on a CPU.

#![expect(clippy::useless_conversion, reason = "one expression is expanded for narrow and wide types")]

mod binary;
mod broadcast;
mod create;
mod gather;
mod join;
mod list;
mod matmul;
mod number;
mod operands;
mod rearrange;
mod reduce;
mod reshape;
mod slice;
mod unary;
mod variable;

pub(super) use list::List;
pub(super) use rearrange::Rearrangement;
pub(super) use variable::Variable;

/// What every file of kernels needs in scope.
mod prelude {
    pub(super) use smallvec::smallvec;

    pub(super) use super::number::Number;
    pub(super) use super::operands::*;
    pub(super) use super::rearrange::Rearrangement;
    pub(super) use crate::tensor::error::{ensure, error};
    pub(super) use crate::tensor::registry::exactly;
    pub(super) use crate::tensor::value::{dispatch, element_count};
    pub(super) use crate::tensor::*;
}

pub(super) fn register_all(kernels: &mut super::Kernels) {
    binary::register(kernels);
    create::register(kernels);
    gather::register(kernels);
    join::register(kernels);
    list::register(kernels);
    matmul::register(kernels);
    rearrange::register(kernels);
    reduce::register(kernels);
    reshape::register(kernels);
    slice::register(kernels);
    unary::register(kernels);
    variable::register(kernels);
}
