//! The addresses of blocks, for `llvm.indirectbr`.

use weft::prelude::*;

use crate::llvm::*;

pub(in crate::llvm) const OPS: OpList = ops![BlockTag, BlockAddress];

/// Gives its block a number, by which [`BlockAddress`] names it.
#[op(name = "llvm.blocktag", traits(PinsBlock), format = "$tag attr-dict", verify)]
pub struct BlockTag {
    tag: BlockTagAttr,
}

impl BlockTag {
    /// The tags of `function`, each with its number.
    pub fn all(ir: &Ir, function: Func) -> impl Iterator<Item = (BlockTagAttr, Self)> {
        let tags = function.walk(ir).filter_map(|op| op.cast::<Self>(ir));
        tags.filter_map(|op| Some((op.attribute(ir, "tag")?.cast(ir)?, op)))
    }
}

impl Verify for BlockTag {
    fn verify(self, ir: &Ir) -> Result {
        let Some(function) = self.enclosing::<Func>(ir) else { return Ok(()) };
        let mut tags = Self::all(ir, function).peekable();
        // The first tag checks them all.
        if tags.peek().is_none_or(|first| first.1 != self) {
            return Ok(());
        }
        let mut seen = Set::default();
        let repeat = tags.find(|&(tag, _)| !seen.insert(tag));
        repeat.map_or(Ok(()), |(_, op)| Err(op.error(ir, "has the same number as another in its function")))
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
        BlockTag::all(ir, function).find(|entry| entry.0 == address.tag(ir)).map(|entry| entry.1)
    }
}

impl SymbolUser for BlockAddress {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        ensure!(self.resolve(ir).is_some(), "must name an LLVM function and a tag in it");
        Ok(())
    }
}
