//! Memref descriptors, as compiled code lays them out.

use std::ffi::c_void;
use std::fmt;
use std::slice;

/// A `memref<*xT>`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UnrankedMemref {
    /// How many sizes and strides the descriptor has.
    pub rank: i64,
    /// The allocated and aligned pointers, the offset, the sizes and the strides.
    pub descriptor: *const c_void,
}

#[repr(C)]
struct Descriptor {
    allocated: *mut u8,
    aligned: *mut u8,
    offset: i64,
    sizes_and_strides: [i64; 0],
}

/// A descriptor of any rank. Offsets and strides count elements.
pub(super) struct View<'a> {
    pub data: *mut u8,
    pub offset: i64,
    pub sizes: &'a [i64],
    pub strides: &'a [i64],
}

impl UnrankedMemref {
    /// # Safety
    ///
    /// The descriptor must have the rank, and live for `'a`.
    pub(super) unsafe fn view<'a>(self) -> View<'a> {
        let (descriptor, rank) = (self.descriptor.cast::<Descriptor>(), self.rank as usize);
        // SAFETY: the caller vouches for the descriptor.
        unsafe {
            let numbers =
                slice::from_raw_parts((&raw const (*descriptor).sizes_and_strides).cast(), 2 * rank);
            let (sizes, strides) = numbers.split_at(rank);
            View { data: (*descriptor).aligned, offset: (*descriptor).offset, sizes, strides }
        }
    }
}

impl View<'_> {
    /// The offset of each point of the first `rank` dimensions, in row-major order.
    pub fn offsets(&self, rank: usize) -> impl Iterator<Item = i64> {
        let (sizes, strides) = (&self.sizes[..rank], &self.strides[..rank]);
        let mut point = vec![0; rank];
        let first = self.sizes.iter().all(|&size| size > 0).then_some(self.offset);
        std::iter::successors(first, move |&(mut offset)| {
            for dimension in (0..rank).rev() {
                point[dimension] += 1;
                if point[dimension] < sizes[dimension] {
                    return Some(offset + strides[dimension]);
                }
                offset -= strides[dimension] * (sizes[dimension] - 1);
                point[dimension] = 0;
            }
            None
        })
    }

    /// # Safety
    ///
    /// The memref must have a `T` at `offset`.
    pub unsafe fn read<T>(&self, offset: i64) -> T {
        // SAFETY: the caller vouches for it.
        unsafe { self.data.cast::<T>().offset(offset as isize).read_unaligned() }
    }
}

impl fmt::Display for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { data, offset, sizes, strides } = self;
        let rank = sizes.len();
        write!(f, "base@ = {data:p} rank = {rank} offset = {offset} sizes = {sizes:?} strides = {strides:?}")
    }
}
