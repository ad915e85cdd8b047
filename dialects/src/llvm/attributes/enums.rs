//! The enumerations that ops have as properties.

use weft::prelude::*;

/// The wrapping that makes an integer op's result poison.
#[enumeration(attribute = "llvm.overflow", flags = ", ")]
pub enum Overflow {
    None = 0,
    Nsw = 1,
    Nuw = 2,
}

/// What a floating-point op may assume, and how it may be rearranged.
#[enumeration(attribute = "llvm.fastmath", flags = ", ")]
pub enum Fastmath {
    None = 0,
    Nnan = 1,
    Ninf = 2,
    Nsz = 4,
    Arcp = 8,
    Contract = 16,
    Afn = 32,
    Reassoc = 64,
    Fast = 127,
}

/// What the arithmetic of a `getelementptr` promises.
#[enumeration(flags = "|", storage = I32)]
pub enum NoWrap {
    None = 0,
    InboundsFlag = 1,
    Nusw = 2,
    Nuw = 4,
    Inbounds = 3,
}

/// How `icmp` compares.
#[enumeration]
pub enum ICmpPredicate {
    Eq,
    Ne,
    Slt,
    Sle,
    Sgt,
    Sge,
    Ult,
    Ule,
    Ugt,
    Uge,
}

/// How `fcmp` compares. With a NaN, an ordered test fails and an unordered one holds.
#[enumeration]
pub enum FCmpPredicate {
    #[name = "_false"]
    False,
    Oeq,
    Ogt,
    Oge,
    Olt,
    Ole,
    One,
    Ord,
    Ueq,
    Ugt,
    Uge,
    Ult,
    Ule,
    Une,
    Uno,
    #[name = "_true"]
    True,
}

/// How an atomic access is ordered against other threads.
#[enumeration]
pub enum AtomicOrdering {
    NotAtomic,
    Unordered,
    Monotonic,
    Acquire = 4,
    Release,
    AcqRel,
    SeqCst,
}

/// What `atomicrmw` computes.
#[enumeration]
pub enum AtomicBinOp {
    Xchg,
    Add,
    Sub,
    #[name = "_and"]
    And,
    Nand,
    #[name = "_or"]
    Or,
    #[name = "_xor"]
    Xor,
    Max,
    Min,
    Umax,
    Umin,
    Fadd,
    Fsub,
    Fmax,
    Fmin,
    UincWrap,
    UdecWrap,
    UsubCond,
    UsubSat,
    Fmaximum,
    Fminimum,
}

/// How a symbol is seen from other modules, and merged with theirs.
#[enumeration(attribute = "llvm.linkage")]
pub enum Linkage {
    External,
    AvailableExternally,
    Linkonce,
    LinkonceOdr,
    Weak,
    WeakOdr,
    Appending,
    Internal,
    Private,
    ExternWeak,
    Common,
}

/// How a symbol is seen from other shared objects.
#[enumeration]
pub enum Visibility {
    #[name = ""]
    Default,
    Hidden,
    Protected,
}

/// Where a symbol's address does not matter, so that it may be merged with an equal one.
#[enumeration]
pub enum UnnamedAddr {
    #[name = ""]
    None,
    #[name = "local_unnamed_addr"]
    Local,
    #[name = "unnamed_addr"]
    Global,
}

/// Which of several sections of one name the linker keeps.
#[enumeration]
pub enum ComdatKind {
    Any,
    Exactmatch,
    Largest,
    Nodeduplicate,
    Samesize,
}

/// Whether a call may, must or must not reuse its caller's frame.
#[enumeration(attribute = "llvm.tailcallkind")]
pub enum TailCallKind {
    None,
    Tail,
    Musttail,
    Notail,
}

/// Which functions keep a frame pointer.
#[enumeration(attribute = "llvm.framePointerKind")]
pub enum FramePointerKind {
    None,
    #[name = "non-leaf"]
    NonLeaf,
    All,
    Reserved,
    #[name = "non-leaf-no-reserve"]
    NonLeafNoReserve,
}

/// Where a function's unwind table is exact.
#[enumeration(attribute = "llvm.uwtableKind")]
pub enum UwTableKind {
    None,
    Sync,
    Async,
}

/// The syntax of inline assembly.
#[enumeration]
pub enum AsmDialect {
    Att,
    Intel,
}

/// What a function does to one kind of memory.
#[enumeration]
pub enum ModRef {
    None,
    Read,
    Write,
    Readwrite,
}

/// How a constrained floating-point op rounds.
#[enumeration]
pub enum RoundingMode {
    Towardzero,
    Tonearest,
    Upward,
    Downward,
    Tonearestaway,
    Dynamic = 7,
}

/// How much of a constrained floating-point op's exceptions is kept.
#[enumeration]
pub enum ExceptionBehavior {
    Ignore,
    Maytrap,
    Strict,
}
