//! Stack buffers that cannot have a fixed place.
//!
//! They come from `malloc`. Each starts with the address of the one made before it, and a cell
//! holds the address of the latest, so any number can be freed in the order that a stack would.

use weft::cfg::Cfg;
use weft::petgraph::algo::kosaraju_scc;
use weft_dialects::llvm::{self, Layout};

use super::emit;
use crate::prelude::*;

/// The bytes of the link at the start of each buffer.
const LINK: i64 = 8;
/// The largest buffer that gets a fixed place, in bytes.
const LARGEST_FIXED: u64 = 1 << 22;

/// Moves each `llvm.alloca` that has a run-time size, is over 4 MiB, or is in a loop to the heap.
///
/// The memory is freed when the function returns, or at `llvm.intr.stackrestore`. It serves code
/// generators whose stack frames have a fixed size. Split coroutines first.
#[pass(name = "dynamic-allocas-to-heap")]
pub struct DynamicAllocasToHeap {}

impl Pass for DynamicAllocasToHeap {
    type Anchor = llvm::Func;

    fn run(&self, function: llvm::Func, rw: &mut Rewriter) -> Result {
        let dynamic = Buffers::find(function, rw)?.dynamic;
        let make_cell = |rw: &mut Rewriter| {
            let (one, pointer) = (llvm::Constant::integer(rw, Type::I64, 1), llvm::ptr(rw));
            llvm::Alloca::build(rw, one, pointer, pointer).res(rw)
        };
        if let Some(cell) = move_to_heap(function, &dynamic, make_cell, rw)? {
            for exit in function.find_all::<llvm::Return>(rw) {
                release_all(*exit, cell, rw);
            }
        }
        Ok(())
    }
}

/// The size and alignment of the buffer that `alloca` makes, if its size is a constant of at most 4 MiB.
pub fn buffer_layout(ir: &Ir, alloca: llvm::Alloca) -> Result<Option<Layout>> {
    let element = element_layout(ir, alloca)?;
    let count = alloca.array_size(ir).constant_integer(ir).and_then(|count| u64::try_from(count).ok());
    let size = count
        .and_then(|count| count.checked_mul(element.size))
        .filter(|&size| size.max(element.align) <= LARGEST_FIXED);
    Ok(size.map(|size| Layout { size, ..element }))
}

fn element_layout(ir: &Ir, alloca: llvm::Alloca) -> Result<Layout> {
    let element = Layout::require(ir, alloca.elem_type(ir));
    element
        .and_then(|element| element.aligned_to(alloca.alignment(ir)))
        .map_err(|error| error.or_on(ir, *alloca))
}

/// The stack buffers of a function.
#[derive(Default)]
pub struct Buffers {
    /// Those that have a constant size and are made at most once.
    pub fixed: Vec<(llvm::Alloca, Layout)>,
    pub dynamic: Vec<llvm::Alloca>,
}

impl Buffers {
    pub fn find(function: llvm::Func, ir: &Ir) -> Result<Self> {
        let (mut buffers, mut in_loops) = (Self::default(), None);
        let allocas = function.find_shallow(ir, |op| op.is::<llvm::Alloca>(ir));
        for alloca in allocas.into_iter().filter_map(|op| op.cast::<llvm::Alloca>(ir)) {
            let block = alloca.block(ir);
            let repeats = !block.is_entry(ir)
                && in_loops.get_or_insert_with(|| blocks_in_loops(function.body(ir), ir)).contains(&block);
            match buffer_layout(ir, alloca)? {
                Some(layout) if !repeats => buffers.fixed.push((alloca, layout)),
                _ => buffers.dynamic.push(alloca),
            }
        }
        Ok(buffers)
    }
}

fn blocks_in_loops(region: Region, ir: &Ir) -> Set<Block> {
    let is_loop =
        |blocks: &Vec<Block>| blocks.len() > 1 || blocks[0].successors(ir).any(|next| next == blocks[0]);
    kosaraju_scc(&Cfg::new(ir, region)).into_iter().filter(is_loop).flatten().collect()
}

/// Moves to the heap the buffers of `function` that LLVM could not keep across a suspension, if it is a
/// coroutine that is yet to be split.
pub fn prepare_for_llvm(function: llvm::Func, rw: &mut Rewriter) -> Result {
    if !weft_dialects::async_::is_coroutine(*function, rw) {
        return Ok(());
    }
    let dynamic = Buffers::find(function, rw)?.dynamic;
    move_out_of_coroutine(function, &dynamic, rw)
}

/// Moves `allocas` to the heap, to be freed with the frame of the coroutine `function`.
pub fn move_out_of_coroutine(function: llvm::Func, allocas: &[llvm::Alloca], rw: &mut Rewriter) -> Result {
    // The cell may be needed before there is a frame to keep it in.
    let make_cell = |rw: &mut Rewriter| {
        let size = llvm::Constant::integer(rw, Type::I64, 8);
        emit::malloc(rw, size)
    };
    if let Some(cell) = move_to_heap(function, allocas, make_cell, rw)? {
        for free in function.find_all::<llvm::CoroFree>(rw) {
            release_all(*free, cell, rw);
            emit::free(rw.before(free), cell);
        }
    }
    Ok(())
}

/// Moves `allocas` to the heap, and makes the function's saves and restores of the stack act on
/// those. Returns the cell that `make_cell` made at the function's entry, if one was needed.
pub fn move_to_heap(
    function: llvm::Func,
    allocas: &[llvm::Alloca],
    make_cell: impl FnOnce(&mut Rewriter) -> Value,
    rw: &mut Rewriter,
) -> Result<Option<Value>> {
    let (saves, restores) =
        (function.find_all::<llvm::StackSave>(rw), function.find_all::<llvm::StackRestore>(rw));
    if allocas.is_empty() {
        for restore in restores {
            rw.erase_op(restore);
        }
        for save in saves {
            let null = emit::null(rw.before(save));
            rw.replace_op(save, null);
        }
        return Ok(None);
    }
    let entry = function.body(rw).entry(rw).expect("the function has a buffer, and so a body");
    let cell = make_cell(rw.before(allocas[0]).at(Point::Start(entry)));
    let (null, pointer) = (emit::null(rw), llvm::ptr(rw));
    llvm::Store::build(rw, null, cell);
    for &alloca in allocas {
        let element = element_layout(rw, alloca)?;
        let buffer = allocate(alloca, element, cell, rw.before(alloca));
        rw.replace_op(alloca, buffer);
    }
    for save in saves {
        let latest = emit::load(rw.before(save), pointer, cell);
        rw.replace_op(save, latest);
    }
    for restore in restores.into_iter().rev() {
        release_down_to(restore.operand(rw, 0), *restore, cell, rw);
        rw.erase_op(restore);
    }
    Ok(Some(cell))
}

fn allocate(alloca: llvm::Alloca, element: Layout, cell: Value, rw: &mut Rewriter) -> Value {
    let slack = element.align as i64 - 1;
    let [stride, overhead, mask] =
        [element.size as i64, LINK + slack, slack].map(|n| llvm::Constant::integer(rw, Type::I64, n));
    let count = emit::widen(rw, alloca.array_size(rw));
    let size = llvm::Mul::build(rw, count, stride).res(rw);
    let size = llvm::Add::build(rw, size, overhead).res(rw);
    let memory = emit::malloc(rw, size);
    let earlier = emit::load(rw, memory.ty(rw), cell);
    llvm::Store::build(rw, earlier, memory);
    llvm::Store::build(rw, memory, cell);
    // Step past the link and all the slack, then back to a multiple of the alignment.
    let end = emit::offset(rw, memory, LINK + slack);
    let address = llvm::PtrToInt::build(rw, end, Type::I64).res(rw);
    let excess = llvm::And::build(rw, address, mask).res(rw);
    let aligned = llvm::Sub::build(rw, address, excess).res(rw);
    llvm::IntToPtr::build(rw, aligned, alloca.result_at(rw, 0).ty(rw)).res(rw)
}

/// Frees every buffer just before `exit`.
pub fn release_all(exit: Op, cell: Value, rw: &mut Rewriter) {
    let null = emit::null(rw.before(exit));
    release_down_to(null, exit, cell, rw);
}

/// Just before `place`, frees the buffers that were made since `cell` held `mark`.
fn release_down_to(mark: Value, place: Op, cell: Value, rw: &mut Rewriter) {
    let pointer = llvm::ptr(rw);
    let check = emit::split_block(rw.before(place), Point::Before(place));
    let (done, release) = (rw.split_block(Point::Before(place)), rw.insert_block_after(check, &[]));
    let latest = emit::load(rw.at(Point::End(check)), pointer, cell);
    let is_done = llvm::ICmp::build(rw, llvm::ICmpPredicate::Eq, latest, mark).res(rw);
    llvm::CondBr::build(rw, is_done, done, &[], release, &[]);
    let earlier = emit::load(rw.at(Point::End(release)), pointer, latest);
    llvm::Store::build(rw, earlier, cell);
    emit::free(rw, latest);
    llvm::Br::build(rw, check, &[]);
}
