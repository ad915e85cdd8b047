//! Intrinsics that copy and set bytes.

use weft::prelude::*;

use super::Overload::Arg;
use crate::llvm::*;

op_families! {
    pub(in crate::llvm) const OPS = [];

    struct {
        #[name = "isVolatile"] is_volatile: Boolean,
        arg_attrs: Option<ArrayOf<DictionaryAttr>>,
        res_attrs: Option<ArrayOf<DictionaryAttr>>,
        access_groups: Option<ArrayOf<AccessGroupAttr>>,
        alias_scopes: Option<ArrayOf<AliasScopeAttr>>,
        noalias_scopes: Option<ArrayOf<AliasScopeAttr>>,
        tbaa: Option<ArrayOf<TbaaTagAttr>>,
    } for [
        /// Copies `len` bytes between places that do not overlap.
        Memcpy "llvm.intr.memcpy" (build(dst, src, len, is_volatile))
            { #[write] dst: Operand<Pointer>, #[read] src: Operand<Pointer>, len: Operand<SignlessInteger> },
        /// Copies `len` bytes between places that may overlap.
        Memmove "llvm.intr.memmove" (build(dst, src, len, is_volatile))
            { #[write] dst: Operand<Pointer>, #[read] src: Operand<Pointer>, len: Operand<SignlessInteger> },
        /// Copies a fixed number of bytes, with no call.
        MemcpyInline "llvm.intr.memcpy.inline" (build(dst, src, len, is_volatile))
            { #[write] dst: Operand<Pointer>, #[read] src: Operand<Pointer>, len: IntegerAttr },
        /// Sets `len` bytes to `val`.
        Memset "llvm.intr.memset" (build(dst, val, len, is_volatile))
            { #[write] dst: Operand<Pointer>, val: Operand<I8>, len: Operand<SignlessInteger> },
        /// Sets a fixed number of bytes to `val`, with no call.
        MemsetInline "llvm.intr.memset.inline" (build(dst, val, len, is_volatile))
            { #[write] dst: Operand<Pointer>, val: Operand<I8>, len: IntegerAttr },
    ]
}

const COPY: &[Overload] = &[Arg(0), Arg(1), Arg(2)];
const SET: &[Overload] = &[Arg(0), Arg(2)];
const FLAG: (usize, &str) = (3, "isVolatile");

pub(super) const TABLE: &[Intrinsic] = &[
    Intrinsic { def: Memcpy::DEF, overloads: COPY, immediates: &[FLAG] },
    Intrinsic { def: Memmove::DEF, overloads: COPY, immediates: &[FLAG] },
    Intrinsic { def: MemcpyInline::DEF, overloads: COPY, immediates: &[(2, "len"), FLAG] },
    Intrinsic { def: Memset::DEF, overloads: SET, immediates: &[FLAG] },
    Intrinsic { def: MemsetInline::DEF, overloads: SET, immediates: &[(2, "len"), FLAG] },
];
