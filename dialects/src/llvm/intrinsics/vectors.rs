//! Intrinsics on vectors, and on matrices that are stored in them by columns.

use weft::prelude::*;

use super::intrinsics;
use crate::llvm::*;

/// A vector of `i1`, which picks lanes.
pub type Mask = VectorOf<I1>;

intrinsics! {
    /// Combines all lanes.
    #[traits(Pure)]
    struct { input: Operand<VectorOf<SignlessInteger>>, #[type_of(input, element_of)] res: OpResult }
    [Arg(0)] [] for [
        VectorReduceAdd "llvm.intr.vector.reduce.add", VectorReduceMul "llvm.intr.vector.reduce.mul",
        VectorReduceAnd "llvm.intr.vector.reduce.and", VectorReduceOr "llvm.intr.vector.reduce.or",
        VectorReduceXor "llvm.intr.vector.reduce.xor", VectorReduceSMax "llvm.intr.vector.reduce.smax",
        VectorReduceSMin "llvm.intr.vector.reduce.smin", VectorReduceUMax "llvm.intr.vector.reduce.umax",
        VectorReduceUMin "llvm.intr.vector.reduce.umin",
    ]

    /// The greatest or least lane.
    #[traits(Pure)]
    #[format("`(` operands `)` attr-dict `:` functional-type(operands, results)")]
    struct {
        input: Operand<VectorOf<Float>>,
        #[name = "fastmathFlags"] #[default(Fastmath::NONE)] fastmath_flags: Fastmath,
        #[type_of(input, element_of)] res: OpResult,
    } [Arg(0)] [] for [
        VectorReduceFMax "llvm.intr.vector.reduce.fmax", VectorReduceFMin "llvm.intr.vector.reduce.fmin",
        VectorReduceFMaximum "llvm.intr.vector.reduce.fmaximum",
        VectorReduceFMinimum "llvm.intr.vector.reduce.fminimum",
    ]

    /// Combines `start_value` with each lane in turn.
    #[traits(Pure)]
    struct {
        #[type_of(input, element_of)] start_value: Operand,
        input: Operand<VectorOf<Float>>,
        #[name = "fastmathFlags"] #[default(Fastmath::NONE)] fastmath_flags: Fastmath,
        #[type_of(input, element_of)] res: OpResult,
    } [Arg(1)] [] for [
        VectorReduceFAdd "llvm.intr.vector.reduce.fadd", VectorReduceFMul "llvm.intr.vector.reduce.fmul",
    ]

    /// The multiple of their stated length that scalable vectors have.
    struct { res: OpResult<Compatible> } [Res] [] for [VScale "llvm.intr.vscale"]

    /// The vector 0, 1, 2 and so on.
    #[traits(Pure)]
    #[format("attr-dict `:` type($res)")]
    struct { res: OpResult<VectorOf<SignlessInteger>> }
    [Res] [] for [StepVector "llvm.intr.stepvector"]

    /// The mask of the lanes `i` for which `base + i < n`.
    #[traits(Pure)]
    #[format("$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($res)")]
    struct {
        base: Operand<SignlessInteger>, n: Operand<SignlessInteger>, res: OpResult<Compatible>,
    } [Res, Arg(0)] [] for [GetActiveLaneMask "llvm.intr.get.active.lane.mask"]

    /// A vector with the lanes from `pos` on replaced by a shorter one.
    #[traits(Pure)] #[verify]
    #[format("$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)")]
    struct {
        dstvec: Operand<AnyVector>, srcvec: Operand<AnyVector>, pos: i64, #[type_of(dstvec)] res: OpResult<AnyVector>,
    } [Res, Arg(1)] [(2, "pos")] for [VectorInsert "llvm.intr.vector.insert"]

    /// Some lanes of a vector, from `pos` on.
    #[traits(Pure)] #[verify]
    #[format("$srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)")]
    struct {
        srcvec: Operand<AnyVector>, pos: i64, res: OpResult<AnyVector>,
    } [Res, Arg(0)] [(1, "pos")] for [VectorExtract "llvm.intr.vector.extract"]

    /// The lanes of two vectors, taken in turns.
    #[traits(Pure, SameTypeOperands)]
    struct {
        vec1: Operand<AnyVector>, vec2: Operand<AnyVector>, #[type_of(vec1, twice_as_long)] res: OpResult,
    } [Res] [] for [VectorInterleave2 "llvm.intr.vector.interleave2"]

    /// The even lanes and the odd lanes, as a struct.
    #[traits(Pure)]
    struct { vec: Operand<AnyVector>, res: OpResult<Compatible> }
    [Arg(0)] [] for [VectorDeinterleave2 "llvm.intr.vector.deinterleave2"]

    /// Reads the lanes that `mask` picks, and takes the others from `pass_thru`.
    #[format("operands attr-dict `:` functional-type(operands, results)")]
    struct {
        data: Operand<Pointer>,
        mask: Operand<Mask>,
        pass_thru: Option<Operand<AnyVector>>,
        alignment: u32,
        nontemporal: bool,
        res: OpResult<AnyVector>,
    } [Res, Arg(0)] [] for [MaskedLoad "llvm.intr.masked.load"]

    /// Writes the lanes that `mask` picks.
    #[format("$value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($data)")]
    struct {
        value: Operand<AnyVector>, data: Operand<Pointer>, mask: Operand<Mask>, alignment: u32,
    } [Arg(0), Arg(1)] [] for [MaskedStore "llvm.intr.masked.store"]

    /// Reads each lane that `mask` picks from its own address.
    #[verify]
    #[format("operands attr-dict `:` functional-type(operands, results)")]
    struct {
        ptrs: Operand<VectorOf<Pointer>>,
        mask: Operand<Mask>,
        pass_thru: Option<Operand<AnyVector>>,
        alignment: u32,
        res: OpResult<AnyVector>,
    } [Res, Arg(0)] [] for [MaskedGather "llvm.intr.masked.gather"]

    /// Writes each lane that `mask` picks to its own address.
    #[verify]
    #[format("$value `,` $ptrs `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($ptrs)")]
    struct {
        value: Operand<AnyVector>, ptrs: Operand<VectorOf<Pointer>>, mask: Operand<Mask>, alignment: u32,
    } [Arg(0), Arg(1)] [] for [MaskedScatter "llvm.intr.masked.scatter"]

    /// Reads adjacent elements into the lanes that `mask` picks.
    #[build(ptr, mask, passthru, res)]
    struct {
        ptr: Operand<Pointer>,
        mask: Operand<Mask>,
        passthru: Operand<AnyVector>,
        arg_attrs: Option<ArrayOf<DictionaryAttr>>,
        res_attrs: Option<ArrayOf<DictionaryAttr>>,
        res: OpResult<Compatible>,
    } [Res] [] for [MaskedExpandLoad "llvm.intr.masked.expandload"]

    /// Writes the lanes that `mask` picks to adjacent elements.
    #[build(value, ptr, mask)]
    struct {
        value: Operand<AnyVector>,
        ptr: Operand<Pointer>,
        mask: Operand<Mask>,
        arg_attrs: Option<ArrayOf<DictionaryAttr>>,
        res_attrs: Option<ArrayOf<DictionaryAttr>>,
    } [Arg(0)] [] for [MaskedCompressStore "llvm.intr.masked.compressstore"]

    /// Reads a matrix whose columns are `stride` elements apart.
    #[format("$data `,` `<` `stride` `=` $stride `>` attr-dict `:` type($res) `from` type($data) `stride` type($stride)")]
    struct {
        data: Operand<Pointer>,
        stride: Operand<SignlessInteger>,
        #[name = "isVolatile"] is_volatile: Boolean,
        rows: u32,
        columns: u32,
        res: OpResult<AnyVector>,
    } [Res, Arg(1)] [(2, "isVolatile"), (3, "rows"), (4, "columns")]
    for [MatrixColumnMajorLoad "llvm.intr.matrix.column.major.load"]

    /// Writes a matrix whose columns are `stride` elements apart.
    #[format("$matrix `,` $data `,` `<` `stride` `=` $stride `>` attr-dict
               `:` type($matrix) `to` type($data) `stride` type($stride)")]
    struct {
        matrix: Operand<AnyVector>,
        data: Operand<Pointer>,
        stride: Operand<SignlessInteger>,
        #[name = "isVolatile"] is_volatile: Boolean,
        rows: u32,
        columns: u32,
    } [Arg(0), Arg(2)] [(3, "isVolatile"), (4, "rows"), (5, "columns")]
    for [MatrixColumnMajorStore "llvm.intr.matrix.column.major.store"]

    /// The product of two matrices.
    #[format("$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($res)")]
    struct {
        lhs: Operand<AnyVector>, rhs: Operand<AnyVector>,
        lhs_rows: u32, lhs_columns: u32, rhs_columns: u32,
        res: OpResult<AnyVector>,
    } [Res, Arg(0), Arg(1)] [(2, "lhs_rows"), (3, "lhs_columns"), (4, "rhs_columns")]
    for [MatrixMultiply "llvm.intr.matrix.multiply"]

    /// A matrix with its rows as columns.
    #[format("$matrix attr-dict `:` type($matrix) `into` type($res)")]
    struct {
        matrix: Operand<AnyVector>, rows: u32, columns: u32, res: OpResult<AnyVector>,
    } [Res] [(1, "rows"), (2, "columns")] for [MatrixTranspose "llvm.intr.matrix.transpose"]
}

fn twice_as_long(cx: &Context, ty: Type) -> Option<Type> {
    let (length, is_scalable) = vector_length(cx, ty)?;
    Some(
        VectorType::get_scalable(
            cx,
            &[(length as i64).checked_mul(2)?],
            &[is_scalable],
            ty.element_or_self(cx),
        )
        .into(),
    )
}

impl Verify for VectorInsert {
    fn verify(self, ir: &Ir) -> Result {
        verify_part(ir, self.srcvec(ir).ty(ir), self.dstvec(ir).ty(ir))
    }
}

impl Verify for VectorExtract {
    fn verify(self, ir: &Ir) -> Result {
        verify_part(ir, self.res(ir).ty(ir), self.srcvec(ir).ty(ir))
    }
}

fn verify_part(cx: &Context, part: Type, whole: Type) -> Result {
    const MOST_BITS: u64 = 1 << 17;
    let [part, whole] = [part, whole].map(|ty| {
        let (length, is_scalable) = vector_length(cx, ty).unwrap_or_default();
        (length.saturating_mul(Layout::bits(cx, ty.element_or_self(cx)).unwrap_or(0)), is_scalable)
    });
    ensure!(part.0.max(whole.0) <= MOST_BITS, "takes vectors of at most {MOST_BITS} bits");
    ensure!(!part.1 || whole.1, "cannot have a scalable part in a fixed vector");
    Ok(())
}

impl Verify for MaskedGather {
    fn verify(self, ir: &Ir) -> Result {
        verify_addresses(ir, self.ptrs(ir), self.res(ir))
    }
}

impl Verify for MaskedScatter {
    fn verify(self, ir: &Ir) -> Result {
        verify_addresses(ir, self.ptrs(ir), self.value(ir))
    }
}

fn verify_addresses(ir: &Ir, addresses: Value, lanes: Value) -> Result {
    ensure!(
        vector_length(ir, addresses.ty(ir)) == vector_length(ir, lanes.ty(ir)),
        "needs an address for each lane"
    );
    Ok(())
}
