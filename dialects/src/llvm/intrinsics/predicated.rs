//! Vector intrinsics that work on the lanes that `mask` picks among the first `evl`.

use weft::prelude::*;

use super::intrinsics;
use crate::llvm::*;

intrinsics! {
    /// Integer arithmetic.
    #[traits(Pure)]
    struct {
        lhs: Operand<VectorOf<SignlessInteger>>, rhs: Operand<VectorOf<SignlessInteger>>,
        mask: Operand<Mask>, evl: Operand<I32>, res: OpResult<Compatible>,
    } [Res] [] for [
        VPAdd "llvm.intr.vp.add", VPSub "llvm.intr.vp.sub", VPMul "llvm.intr.vp.mul",
        VPSDiv "llvm.intr.vp.sdiv", VPUDiv "llvm.intr.vp.udiv", VPSRem "llvm.intr.vp.srem",
        VPURem "llvm.intr.vp.urem", VPAShr "llvm.intr.vp.ashr", VPLShr "llvm.intr.vp.lshr",
        VPShl "llvm.intr.vp.shl", VPOr "llvm.intr.vp.or", VPAnd "llvm.intr.vp.and",
        VPXor "llvm.intr.vp.xor", VPSMax "llvm.intr.vp.smax", VPSMin "llvm.intr.vp.smin",
        VPUMax "llvm.intr.vp.umax", VPUMin "llvm.intr.vp.umin",
    ]

    /// Floating-point arithmetic.
    #[traits(Pure)]
    struct {
        lhs: Operand<VectorOf<Float>>, rhs: Operand<VectorOf<Float>>,
        mask: Operand<Mask>, evl: Operand<I32>, res: OpResult<Compatible>,
    } [Res] [] for [
        VPFAdd "llvm.intr.vp.fadd", VPFSub "llvm.intr.vp.fsub", VPFMul "llvm.intr.vp.fmul",
        VPFDiv "llvm.intr.vp.fdiv", VPFRem "llvm.intr.vp.frem",
    ]

    /// Floating-point negation.
    #[traits(Pure)]
    struct {
        input: Operand<VectorOf<Float>>, mask: Operand<Mask>, evl: Operand<I32>, res: OpResult<Compatible>,
    } [Res] [] for [VPFNeg "llvm.intr.vp.fneg"]

    /// `a * b + c`.
    #[traits(Pure)]
    struct {
        a: Operand<VectorOf<Float>>, b: Operand<VectorOf<Float>>, c: Operand<VectorOf<Float>>,
        mask: Operand<Mask>, evl: Operand<I32>, res: OpResult<Compatible>,
    } [Res] [] for [
        VPFMulAdd "llvm.intr.vp.fmuladd", VPFma "llvm.intr.vp.fma",
    ]

    /// Combines `start` with integer lanes.
    #[traits(Pure)]
    struct {
        start: Operand<SignlessInteger>, val: Operand<VectorOf<SignlessInteger>>,
        mask: Operand<Mask>, evl: Operand<I32>, res: OpResult<Compatible>,
    } [Arg(1)] [] for [
        VPReduceAdd "llvm.intr.vp.reduce.add", VPReduceMul "llvm.intr.vp.reduce.mul",
        VPReduceAnd "llvm.intr.vp.reduce.and", VPReduceOr "llvm.intr.vp.reduce.or",
        VPReduceXor "llvm.intr.vp.reduce.xor", VPReduceSMax "llvm.intr.vp.reduce.smax",
        VPReduceSMin "llvm.intr.vp.reduce.smin", VPReduceUMax "llvm.intr.vp.reduce.umax",
        VPReduceUMin "llvm.intr.vp.reduce.umin",
    ]

    /// Combines `start` with floating-point lanes.
    #[traits(Pure)]
    struct {
        start: Operand<Float>, val: Operand<VectorOf<Float>>,
        mask: Operand<Mask>, evl: Operand<I32>, res: OpResult<Compatible>,
    } [Arg(1)] [] for [
        VPReduceFAdd "llvm.intr.vp.reduce.fadd", VPReduceFMul "llvm.intr.vp.reduce.fmul",
        VPReduceFMax "llvm.intr.vp.reduce.fmax", VPReduceFMin "llvm.intr.vp.reduce.fmin",
    ]

    /// Takes each lane from one of two vectors.
    #[traits(Pure)]
    struct {
        mask: Operand<Mask>, true_val: Operand<AnyVector>, false_val: Operand<AnyVector>,
        evl: Operand<I32>, res: OpResult<Compatible>,
    } [Arg(1)] [] for [
        VPSelect "llvm.intr.vp.select", VPMerge "llvm.intr.vp.merge",
    ]

    /// Converts integers.
    #[traits(Pure)]
    struct {
        src: Operand<VectorOf<SignlessInteger>>, mask: Operand<Mask>, evl: Operand<I32>, res: OpResult<Compatible>,
    } [Res, Arg(0)] [] for [
        VPTrunc "llvm.intr.vp.trunc", VPZExt "llvm.intr.vp.zext", VPSExt "llvm.intr.vp.sext",
        VPUIToFP "llvm.intr.vp.uitofp", VPSIToFP "llvm.intr.vp.sitofp", VPIntToPtr "llvm.intr.vp.inttoptr",
    ]

    /// Converts floating-point numbers.
    #[traits(Pure)]
    struct {
        src: Operand<VectorOf<Float>>, mask: Operand<Mask>, evl: Operand<I32>, res: OpResult<Compatible>,
    } [Res, Arg(0)] [] for [
        VPFPTrunc "llvm.intr.vp.fptrunc", VPFPExt "llvm.intr.vp.fpext", VPFPToUI "llvm.intr.vp.fptoui",
        VPFPToSI "llvm.intr.vp.fptosi",
    ]

    /// The addresses of pointers.
    #[traits(Pure)]
    struct {
        src: Operand<VectorOf<Pointer>>, mask: Operand<Mask>, evl: Operand<I32>, res: OpResult<Compatible>,
    } [Res, Arg(0)] [] for [VPPtrToInt "llvm.intr.vp.ptrtoint"]

    /// Reads adjacent elements.
    struct { ptr: Operand<Pointer>, mask: Operand<Mask>, evl: Operand<I32>, res: OpResult<Compatible> }
    [Res, Arg(0)] [] for [VPLoad "llvm.intr.vp.load"]

    /// Writes adjacent elements.
    struct { val: Operand<AnyVector>, ptr: Operand<Pointer>, mask: Operand<Mask>, evl: Operand<I32> }
    [Arg(0), Arg(1)] [] for [VPStore "llvm.intr.vp.store"]

    /// Reads elements that are `stride` bytes apart.
    struct {
        ptr: Operand<Pointer>, stride: Operand<SignlessInteger>,
        mask: Operand<Mask>, evl: Operand<I32>, res: OpResult<Compatible>,
    } [Res, Arg(0), Arg(1)] [] for [VPStridedLoad "llvm.intr.experimental.vp.strided.load"]

    /// Writes elements that are `stride` bytes apart.
    struct {
        val: Operand<AnyVector>, ptr: Operand<Pointer>, stride: Operand<SignlessInteger>,
        mask: Operand<Mask>, evl: Operand<I32>,
    } [Arg(0), Arg(1), Arg(2)] [] for [VPStridedStore "llvm.intr.experimental.vp.strided.store"]
}
