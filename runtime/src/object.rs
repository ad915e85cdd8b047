//! Reference-counted objects: the header that they all start with, and a typed handle.

use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicI64, Ordering};

use crate::scheduler::Worker;

/// The header of anything that `mlirAsyncRuntimeAddRef` and `mlirAsyncRuntimeDropRef` count.
#[repr(C)]
pub struct Object {
    references: AtomicI64,
    destroy: unsafe fn(NonNull<Object>),
}

impl Object {
    /// A header for an object that `destroy` frees. The object's maker and `destroy` each tell
    /// their worker, which keeps the leak count.
    pub(crate) fn new(references: i64, destroy: unsafe fn(NonNull<Object>)) -> Self {
        Self { references: AtomicI64::new(references), destroy }
    }

    #[inline]
    pub(crate) fn retain(&self, count: i64) {
        self.references.fetch_add(count, Ordering::Relaxed);
    }

    /// # Safety
    ///
    /// The caller must own `count` references to `object`, and gives them up.
    #[inline]
    pub(crate) unsafe fn release(object: NonNull<Object>, count: i64) {
        // SAFETY: the caller's references keep the object alive until they are subtracted, and
        // whoever held the last ones is alone with it.
        unsafe {
            let references = &object.as_ref().references;
            // The owner of every reference has nobody to race, and saves the locked instruction.
            if references.load(Ordering::Acquire) == count
                || references.fetch_sub(count, Ordering::AcqRel) == count
            {
                (object.as_ref().destroy)(object);
            }
        }
    }
}

#[repr(C)]
struct Boxed<T> {
    header: Object,
    value: T,
}

/// One reference to a Rust value that compiled code can hold and count too.
///
/// The value is in the leak count of the runtime that it is made in, so make and drop it within
/// the same [`Runtime::run`](crate::Runtime::run).
pub struct Counted<T: Send + Sync> {
    boxed: NonNull<Boxed<T>>,
    owns: PhantomData<T>,
}

// SAFETY: as for `Arc`: the count is atomic, and `T` may be shared and dropped on any thread.
unsafe impl<T: Send + Sync> Send for Counted<T> {}
// SAFETY: as above.
unsafe impl<T: Send + Sync> Sync for Counted<T> {}

impl<T: Send + Sync> Counted<T> {
    /// Moves `value` to the heap, with one reference.
    pub fn new(value: T) -> Self {
        Worker::current().count_objects(1);
        let boxed = Box::new(Boxed { header: Object::new(1, Self::destroy), value });
        Self { boxed: NonNull::from(Box::leak(boxed)), owns: PhantomData }
    }

    /// Hands the reference to compiled code.
    pub fn into_raw(this: Self) -> *mut Object {
        ManuallyDrop::new(this).boxed.as_ptr().cast()
    }

    /// Takes a reference back from compiled code.
    ///
    /// # Safety
    ///
    /// `object` must come from `into_raw` with the same `T`, and the caller gives up a reference.
    pub unsafe fn from_raw(object: *mut Object) -> Self {
        // SAFETY: `into_raw` never returns null.
        Self { boxed: unsafe { NonNull::new_unchecked(object.cast()) }, owns: PhantomData }
    }

    /// Looks at the value, and leaves the count alone.
    ///
    /// # Safety
    ///
    /// `object` must come from `into_raw` with the same `T`, and stay alive for `'a`.
    pub unsafe fn borrow<'a>(object: *mut Object) -> &'a T {
        // SAFETY: the caller vouches for the type and the lifetime.
        unsafe { &(*object.cast::<Boxed<T>>()).value }
    }

    /// The value, if this is the only reference to it.
    pub fn get_mut(this: &mut Self) -> Option<&mut T> {
        let alone = this.boxed().header.references.load(Ordering::Acquire) == 1;
        // SAFETY: the only reference is borrowed mutably.
        if alone { Some(unsafe { &mut this.boxed.as_mut().value }) } else { None }
    }

    fn boxed(&self) -> &Boxed<T> {
        // SAFETY: this handle's reference keeps the box alive.
        unsafe { self.boxed.as_ref() }
    }

    unsafe fn destroy(object: NonNull<Object>) {
        Worker::current().count_objects(-1);
        // SAFETY: `new` leaked this box, and its last reference is gone.
        drop(unsafe { Box::from_raw(object.cast::<Boxed<T>>().as_ptr()) });
    }
}

impl<T: Send + Sync> Deref for Counted<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.boxed().value
    }
}

impl<T: Send + Sync> Clone for Counted<T> {
    fn clone(&self) -> Self {
        self.boxed().header.retain(1);
        Self { boxed: self.boxed, owns: PhantomData }
    }
}

impl<T: Send + Sync> Drop for Counted<T> {
    fn drop(&mut self) {
        // SAFETY: the handle owns one reference.
        unsafe { Object::release(self.boxed.cast(), 1) }
    }
}
