//! The intrinsics that mark out a coroutine, for a later pass to split.

use weft::prelude::*;

use super::intrinsics;
use crate::llvm::*;

intrinsics! {
    /// The token that stands for the present coroutine.
    #[format("$align `,` $promise `,` $coroaddr `,` $fnaddrs attr-dict `:` functional-type(operands, results)")]
    struct {
        align: Operand<I32>,
        promise: Operand<Pointer>,
        coroaddr: Operand<Pointer>,
        fnaddrs: Operand<Pointer>,
        res: OpResult<Compatible>,
    } [] [] for [CoroId "llvm.intr.coro.id"]

    /// Sets up the frame in `mem`, and gives the coroutine's handle.
    #[format("$token `,` $mem attr-dict `:` functional-type(operands, results)")]
    struct {
        token: Operand<TokenType>, mem: Operand<Pointer>, res: OpResult<Compatible>,
    } [] [] for [CoroBegin "llvm.intr.coro.begin"]

    /// A measure of the frame, in bytes.
    #[format("attr-dict `:` type($res)")]
    struct { res: OpResult<Compatible> }
    [Res] [] for [CoroSize "llvm.intr.coro.size", CoroAlign "llvm.intr.coro.align"]

    /// The point from which another thread may resume the coroutine.
    #[format("$handle attr-dict `:` functional-type(operands, results)")]
    struct {
        handle: Operand<Pointer>, res: OpResult<Compatible>,
    } [] [] for [CoroSave "llvm.intr.coro.save"]

    /// Suspends, and gives -1; or 0 once resumed, or 1 once destroyed.
    #[format("$save `,` $is_final attr-dict `:` type($res)")]
    struct {
        save: Operand<TokenType>, is_final: Operand<I1>, res: OpResult<Compatible>,
    } [] [] for [CoroSuspend "llvm.intr.coro.suspend"]

    /// The point where a resumed coroutine returns to whoever resumed it.
    #[format("$handle `,` $unwind `,` $retvals attr-dict `:` functional-type(operands, results)")]
    struct {
        handle: Operand<Pointer>, unwind: Operand<I1>, retvals: Operand<TokenType>, res: OpResult<Compatible>,
    } [] [] for [CoroEnd "llvm.intr.coro.end"]

    /// The memory of the frame, to be freed.
    #[format("$id `,` $handle attr-dict `:` functional-type(operands, results)")]
    struct {
        id: Operand<TokenType>, handle: Operand<Pointer>, res: OpResult<Compatible>,
    } [] [] for [CoroFree "llvm.intr.coro.free"]

    /// Runs a suspended coroutine until it suspends again or ends.
    #[format("$handle attr-dict `:` type($handle)")]
    struct { handle: Operand<Pointer> }
    [] [] for [CoroResume "llvm.intr.coro.resume"]

    /// The promise of a handle, or the handle of a promise.
    #[format("$handle `,` $align `,` $is_from_promise attr-dict `:` functional-type(operands, results)")]
    struct {
        handle: Operand<Pointer>, align: Operand<I32>, is_from_promise: Operand<I1>, res: OpResult<Pointer>,
    } [] [] for [CoroPromise "llvm.intr.coro.promise"]
}
