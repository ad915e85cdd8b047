//! Obtaining and giving back buffers.

use weft::prelude::*;

use super::canonical::*;
use super::{
    Alignment, FlatMemRef, ranked_type, verify_dynamic_sizes, verify_identity_layout, verify_same_storage,
};

/// A buffer on the heap: `memref.alloc(%rows) {alignment = 64} : memref<?x8xf32>`.
#[op(name = "memref.alloc", build(memref, dynamic_sizes), verify)]
#[canonicalize(fold_constant_sizes, erase_unread)]
#[format("`(` $dynamic_sizes `)` (`` `[` $symbol_operands^ `]`)? attr-dict `:` type($memref)")]
pub struct Alloc {
    dynamic_sizes: Variadic<Operand<Index>>,
    /// The values of the symbols of the layout.
    symbol_operands: Variadic<Operand<Index>>,
    alignment: Option<Alignment>,
    #[allocate]
    #[named("alloc")]
    memref: OpResult<MemRefType>,
}

impl Verify for Alloc {
    fn verify(self, ir: &Ir) -> Result {
        verify_allocation(ir, *self)
    }
}

/// A buffer on the stack, which lasts until its function or other allocation scope ends.
#[op(name = "memref.alloca", build(memref, dynamic_sizes), verify)]
#[canonicalize(fold_constant_sizes, erase_unread)]
#[format("`(` $dynamic_sizes `)` (`` `[` $symbol_operands^ `]`)? attr-dict `:` type($memref)")]
pub struct Alloca {
    dynamic_sizes: Variadic<Operand<Index>>,
    /// The values of the symbols of the layout.
    symbol_operands: Variadic<Operand<Index>>,
    alignment: Option<Alignment>,
    #[allocate]
    #[named("alloca")]
    memref: OpResult<MemRefType>,
}

impl Verify for Alloca {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            self.ancestors(ir).any(|op| op.might_have::<AutomaticAllocationScope>(ir)),
            "must be inside a function or another allocation scope"
        );
        verify_allocation(ir, *self)
    }
}

fn verify_allocation(ir: &Ir, op: Op) -> Result {
    let ty = ranked_type(ir, op.result_at(ir, 0));
    verify_dynamic_sizes(ir, ty, op.operand_field(ir, 0).len())?;
    let needed = match ty.layout(ir).map(|layout| layout.kind(ir)) {
        None => 0,
        Some(AttributeKind::AffineMap(map)) => map.symbols as usize,
        Some(AttributeKind::Strided(strides, offset)) => {
            strides.iter().chain([offset]).filter(|&&entry| entry == DYNAMIC).count()
        }
        Some(_) => return Ok(()),
    };
    let count = op.operand_field(ir, 1).len();
    ensure!(count == needed, "needs {needed} symbol operands for its layout, but has {count}");
    Ok(())
}

/// A buffer of another length that takes over the contents of `source`, which is freed.
#[op(name = "memref.realloc", build(result, source, dynamic_result_size), verify)]
#[canonicalize(erase_unread)]
#[format("$source (`(` $dynamic_result_size^ `)`)? attr-dict `:` type($source) `to` type($result)")]
pub struct Realloc {
    #[free]
    source: Operand<FlatMemRef>,
    dynamic_result_size: Option<Operand<Index>>,
    alignment: Option<Alignment>,
    #[allocate]
    result: OpResult<FlatMemRef>,
}

impl Verify for Realloc {
    fn verify(self, ir: &Ir) -> Result {
        let (source, result) = (self.source(ir).ty(ir), ranked_type(ir, self.result(ir)));
        verify_identity_layout(ir, source)?;
        verify_identity_layout(ir, *result)?;
        verify_same_storage(ir, source, *result)?;
        verify_dynamic_sizes(ir, result, self.dynamic_result_size_range(ir).len())
    }
}

/// Frees a buffer that [`Alloc`] made.
#[op(name = "memref.dealloc")]
#[canonicalize(skip_casts)]
#[format("$memref attr-dict `:` type($memref)")]
pub struct Dealloc {
    #[free]
    memref: Operand<AnyMemRef>,
}

/// Runs a region, and then frees the stack buffers that were made inside it.
#[op(name = "memref.alloca_scope", implements(RegionBranch), syntax)]
#[canonicalize(inline_scope, hoist_allocas)]
#[traits(AutomaticAllocationScope, RecursiveMemoryEffects, NoRegionArguments, ImplicitTerminator<AllocaScopeReturn>)]
pub struct AllocaScope {
    outputs: Variadic<OpResult>,
    #[blocks(1)]
    body_region: Region,
}

impl AllocaScope {
    /// Replaces this op with the ops inside it, whose buffers then belong to the scope around it.
    pub fn inline(self, rw: &mut Rewriter) -> Rewritten {
        let body = self.body_region(rw).entry(rw).expect("the op has a block");
        rw.replace_with_block(self, body, &[])
    }
}

impl RegionBranch for AllocaScope {
    fn edges(self, ir: &Ir) -> Vec<RegionEdge> {
        let edge = |from, to, count| RegionEdge { from, to, first_operand: 0, inputs: 0..count };
        vec![edge(None, Some(0), 0), edge(Some(0), None, self.results(ir).len())]
    }
}

impl Syntax for AllocaScope {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        state.result_types = p.optional_arrow_types()?;
        state.regions.push(p.region(&[])?);
        p.ensure_terminator(state.regions[0], AllocaScopeReturn::DEF);
        p.attr_dict(state)
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        let terminator = self.results(ir).len() > 0;
        if terminator {
            p.put("  -> (").list(self.result_types(ir)).put(")");
        } else {
            p.put(" ");
        }
        let style = RegionStyle { terminator, ..RegionStyle::FULL };
        p.put(" ").region(self.body_region(ir), style).attr_dict(self, ir, &[]);
    }
}

/// Ends an [`AllocaScope`], and gives its results.
#[op(name = "memref.alloca_scope.return", traits(Pure, ReturnLike, Terminator, HasParent<AllocaScope>))]
#[format("attr-dict ($values^ `:` type($values))?")]
pub struct AllocaScopeReturn {
    values: Variadic<Operand>,
}
