//! Facts about the IR that several passes need.
