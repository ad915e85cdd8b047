//! Intrinsics on pointers and the stack, and traps.

use weft::prelude::*;

use super::intrinsics;
use crate::llvm::*;

intrinsics! {
    /// Asks for memory to be brought into a cache.
    struct { addr: Operand<Pointer>, #[name = "rw"] access: i32, hint: i32, cache: i32 }
    [Arg(0)] [(1, "rw"), (2, "hint"), (3, "cache")] for [Prefetch "llvm.intr.prefetch"]

    /// Marks where the contents of a stack slot start or stop to matter.
    #[format("$ptr attr-dict `:` type($ptr)")]
    struct { ptr: Operand<Pointer> }
    [Arg(0)] [] for [
        LifetimeStart "llvm.intr.lifetime.start", LifetimeEnd "llvm.intr.lifetime.end",
    ]

    /// Promises that memory stays as it is.
    #[format("$size `,` $ptr attr-dict `:` type($ptr)")]
    struct {
        size: i64, ptr: Operand<Pointer>, res: OpResult<DefaultPointer>,
    } [Arg(1)] [(0, "size")] for [InvariantStart "llvm.intr.invariant.start"]

    /// Ends the promise that `start` made.
    #[format("$start `,` $size `,` $ptr attr-dict `:` type($ptr)")]
    struct {
        start: Operand<DefaultPointer>, size: i64, ptr: Operand<Pointer>,
    } [Arg(2)] [(1, "size")] for [InvariantEnd "llvm.intr.invariant.end"]

    /// The same address, free of what `invariant_group` promised about it.
    #[traits(SameOperandsAndResultType)]
    #[format("$ptr attr-dict `:` type($ptr)")]
    struct {
        ptr: Operand<Pointer>, res: OpResult<Pointer>,
    } [Arg(0)] [] for [
        LaunderInvariantGroup "llvm.intr.launder.invariant.group",
        StripInvariantGroup "llvm.intr.strip.invariant.group",
    ]

    /// Marks where an alias scope starts.
    #[format("$scope attr-dict")]
    struct { scope: AliasScopeAttr }
    [] [(0, "scope")] for [NoAliasScopeDecl "llvm.intr.experimental.noalias.scope.decl"]

    /// A pointer with some bits of its address cleared.
    #[traits(Pure)]
    #[format("$ptr `,` $mask attr-dict `:` functional-type(operands, results)")]
    struct {
        ptr: Operand<Pointers>, mask: Operand<Integers>, #[type_of(ptr)] res: OpResult<Pointers>,
    } [Arg(0), Arg(1)] [] for [PtrMask "llvm.intr.ptrmask"]

    /// The address of this thread's copy of a global.
    #[traits(Pure)]
    struct { global: Operand<Pointer>, res: OpResult<Compatible> }
    [Arg(0)] [] for [ThreadlocalAddress "llvm.intr.threadlocal.address"]

    /// The top of the stack.
    #[format("attr-dict `:` type($res)")]
    struct { res: OpResult<Compatible> } [Res] [] for [StackSave "llvm.intr.stacksave"]

    /// Frees all that was put on the stack since `ptr` was its top.
    #[format("$ptr attr-dict `:` type($ptr)")]
    struct { ptr: Operand<Pointer> }
    [Arg(0)] [] for [StackRestore "llvm.intr.stackrestore"]

    /// Starts or ends a walk over a function's variadic arguments.
    #[format("$arg_list attr-dict `:` type($arg_list)")]
    struct { arg_list: Operand<Pointer> }
    [Arg(0)] [] for [
        VaStart "llvm.intr.vastart", VaEnd "llvm.intr.vaend",
    ]

    /// Copies the state of a walk over variadic arguments.
    #[format("$src_list `to` $dest_list attr-dict `:` type(operands)")]
    struct {
        dest_list: Operand<Pointer>, src_list: Operand<Pointer>,
    } [Arg(0)] [] for [VaCopy "llvm.intr.vacopy"]

    /// Stops the program.
    #[format("attr-dict")]
    struct {} [] [] for [
        Trap "llvm.intr.trap", DebugTrap "llvm.intr.debugtrap",
    ]
}
