//! A thread's cache of small memory blocks, from which tokens, values, groups and waiters come.

use std::alloc::{self, Layout};
use std::cell::Cell;
use std::ptr::NonNull;

/// With the allocator's own header, a block fills one cache line.
const BLOCK: Layout = match Layout::from_size_align(56, 16) {
    Ok(layout) => layout,
    Err(_) => panic!("the alignment is a power of two"),
};

/// Bounds what a thread that only frees can hoard.
const CAPACITY: usize = 4096;

struct FreeBlock {
    next: Option<NonNull<FreeBlock>>,
}

/// A free list. A block may be returned to any thread's cache.
#[derive(Default)]
pub(crate) struct BlockCache {
    first: Cell<Option<NonNull<FreeBlock>>>,
    count: Cell<usize>,
}

// SAFETY: the cache owns the blocks on its list, and they are plain heap memory.
unsafe impl Send for BlockCache {}

impl BlockCache {
    /// Moves `value` into a block.
    #[inline]
    pub fn allocate<T>(&self, value: T) -> NonNull<T> {
        const { assert!(size_of::<T>() <= BLOCK.size() && align_of::<T>() <= BLOCK.align()) };
        let block = self.pop().unwrap_or_else(new_block).cast::<T>();
        // SAFETY: the block is unused, and fits a `T` as asserted.
        unsafe { block.write(value) };
        block
    }

    /// Moves the value out of a block, and frees the block.
    ///
    /// # Safety
    ///
    /// `block` must come from `allocate`, and is not used again.
    #[inline]
    pub unsafe fn release<T>(&self, block: NonNull<T>) -> T {
        // SAFETY: the caller hands over the block, which has the layout `BLOCK`.
        unsafe {
            let value = block.read();
            if self.count.get() < CAPACITY {
                block.cast().write(FreeBlock { next: self.first.replace(Some(block.cast())) });
                self.count.set(self.count.get() + 1);
            } else {
                alloc::dealloc(block.as_ptr().cast(), BLOCK);
            }
            value
        }
    }

    #[inline]
    fn pop(&self) -> Option<NonNull<FreeBlock>> {
        let block = self.first.get()?;
        // SAFETY: `release` wrote a `FreeBlock` into each block on the list.
        self.first.set(unsafe { block.as_ref() }.next);
        self.count.set(self.count.get() - 1);
        Some(block)
    }
}

fn new_block() -> NonNull<FreeBlock> {
    // SAFETY: the layout's size is not zero.
    NonNull::new(unsafe { alloc::alloc(BLOCK) }.cast()).unwrap_or_else(|| alloc::handle_alloc_error(BLOCK))
}

impl Drop for BlockCache {
    fn drop(&mut self) {
        while let Some(block) = self.pop() {
            // SAFETY: the block came from `new_block`, and has left the list.
            unsafe { alloc::dealloc(block.as_ptr().cast(), BLOCK) };
        }
    }
}
