//! Copies that a device does in the background.

use weft::prelude::*;

use super::access::Element;
use super::canonical::*;
use super::verify_indices;

/// Starts to copy elements, and signals the end through a tag:
/// `memref.dma_start %src[%i], %dst[%j], %count, %tag[%k] : types`. A stride and the number of
/// elements for each stride may follow the tag.
#[op(name = "memref.dma_start", implements(Effects), syntax, verify)]
#[canonicalize(skip_casts)]
pub struct DmaStart {
    values: Variadic<Operand>,
}

impl DmaStart {
    /// The positions of the source, the destination and the tag among the operands, and the position
    /// after the tag's indices.
    fn positions(self, ir: &Ir) -> Result<[usize; 4]> {
        let after = |position: usize, what: &str| {
            let ty = self.operand_types(ir).nth(position).and_then(|ty| ty.cast::<MemRefType>(ir));
            let missing =
                || Diagnostic::new(format_args!("needs a ranked memref as its {what}, operand #{position}"));
            ty.map(|ty| position + 1 + ty.rank(ir)).ok_or_else(missing)
        };
        let destination = after(0, "source")?;
        let tag = after(destination, "destination")? + 1;
        Ok([0, destination, tag, after(tag, "tag")?])
    }
}

impl Verify for DmaStart {
    fn verify(self, ir: &Ir) -> Result {
        let ([memrefs @ .., end], count) = (self.positions(ir)?, self.operands(ir).len());
        ensure!(count == end || count == end + 2, "needs {end} operands, or {} with a stride", end + 2);
        for (position, ty) in self.operand_types(ir).enumerate() {
            ensure!(
                ty == Type::INDEX || memrefs.contains(&position),
                "needs an index as operand #{position}"
            );
        }
        Ok(())
    }
}

impl Effects for DmaStart {
    fn effects(self, ir: &Ir) -> Option<Vec<Effect>> {
        let kinds = [EffectKind::Read, EffectKind::Write, EffectKind::Read];
        let effect = |(kind, position)| Effect { kind, value: Some(self.operand(ir, position)) };
        Some(kinds.into_iter().zip(self.positions(ir).ok()?).map(effect).collect())
    }
}

impl Syntax for DmaStart {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        let source = Element::parse(p)?;
        let destination = p.expect(",").and_then(|()| Element::parse(p))?;
        let count = p.expect(",").and_then(|()| p.operand())?;
        let tag = p.expect(",").and_then(|()| Element::parse(p))?;
        let stride = if p.eat(",") { p.operands()? } else { Default::default() };
        ensure!(
            matches!(stride.len(), 0 | 2),
            "expected a stride and the number of elements for each stride"
        );
        p.attr_dict(state)?;
        p.expect(":")?;
        let types = p.types()?;
        ensure!(types.len() == 3, "expected the types of the source, the destination and the tag");
        source.resolve(p, state, types[0])?;
        destination.resolve(p, state, types[1])?;
        state.operands.push(p.resolve(count, Type::INDEX)?);
        tag.resolve(p, state, types[2])?;
        state.operands.extend(p.resolve_all(&stride, &[Type::INDEX; 2][..stride.len()])?);
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        let [source, destination, tag, end] =
            self.positions(ir).expect("only a valid op prints in custom form");
        let values = self.values(ir);
        let element =
            |p: &mut Printer, values: &[Value]| _ = p.put(values[0]).put("[").list(&values[1..]).put("]");
        element(p.put(" "), &values[..destination]);
        element(p.put(", "), &values[destination..tag - 1]);
        element(p.put(", ").put(values[tag - 1]).put(", "), &values[tag..end]);
        values[end..].iter().for_each(|value| _ = p.put(", ").put(value));
        p.attr_dict(self, ir, &[])
            .put(" : ")
            .list([source, destination, tag].map(|index| values[index].ty(ir)));
    }
}

/// Waits for the [`DmaStart`] with the same tag to end.
#[op(name = "memref.dma_wait", effects(write), verify)]
#[canonicalize(skip_casts)]
#[format("$tag `[` $tag_indices `]` `,` $num_elements attr-dict `:` type($tag)")]
pub struct DmaWait {
    #[read]
    tag: Operand<MemRefType>,
    tag_indices: Variadic<Operand<Index>>,
    num_elements: Operand<Index>,
}

impl Verify for DmaWait {
    fn verify(self, ir: &Ir) -> Result {
        verify_indices(ir, self.tag(ir), self.tag_indices_range(ir).len())
    }
}
