//! The addresses of blocks, for `llvm.indirectbr`.

use weft::prelude::*;

use crate::llvm::*;

pub(in crate::llvm) const OPS: OpList = ops![BlockTag, BlockAddress];

/// Gives its block a number, by which [`BlockAddress`] names it.
#[op(name = "llvm.blocktag", traits(PinsBlock), format = "$tag attr-dict", verify)]
pub struct BlockTag {
    tag: BlockTagAttr,
}

/// The first tag of each number in a function.
struct Tags(Map<Attribute, BlockTag>);

impl weft::Analysis for Tags {
    fn compute(ir: &Ir, function: Op) -> Self {
        // The later tags may be yet to verify, so their accessors cannot be used.
        let tags = function.find_all::<BlockTag>(ir).into_iter().rev();
        Self(tags.filter_map(|op| Some((op.attribute(ir, "tag")?, op))).collect())
    }
}

fn find_tag(ir: &Ir, function: Func, tag: BlockTagAttr) -> Option<BlockTag> {
    function.analysis::<Tags>(ir).0.get(&tag).copied()
}

impl Verify for BlockTag {
    fn verify(self, ir: &Ir) -> Result {
        let first = self.enclosing::<Func>(ir).and_then(|function| find_tag(ir, function, self.tag(ir)));
        ensure!(first.is_none_or(|first| first == self), "has the same number as another in its function");
        Ok(())
    }
}

/// The address of a tagged block.
#[op(name = "llvm.blockaddress", traits(Pure, ConstantLike), implements(SymbolUser), fold)]
#[format("$block_addr attr-dict `:` type($res)")]
pub struct BlockAddress {
    block_addr: BlockAddressAttr,
    res: OpResult<Pointer>,
}

impl BlockAddress {
    /// The tag that this names.
    pub fn resolve(self, ir: &Ir) -> Option<BlockTag> {
        let address = self.block_addr(ir);
        let function = self.lookup_symbol(ir, address.function(ir))?.cast(ir)?;
        find_tag(ir, function, address.tag(ir))
    }
}

impl SymbolUser for BlockAddress {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        ensure!(self.resolve(ir).is_some(), "must name an LLVM function and a tag in it");
        Ok(())
    }
}
