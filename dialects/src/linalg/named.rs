//! Structured ops whose maps and block follow from their name.

use weft::declare::Property;
use weft::prelude::*;

use super::canonical::*;
use super::structured::{buffer_effects, element_seen, shape_of};
use super::syntax::{parse_operands, print_operands};
use super::{Structured, Yield};
use crate::arith;
use crate::family::impl_each;

/// How a number is read when it is converted to another type.
#[enumeration(attribute = "linalg.type_fn")]
pub enum TypeFn {
    /// As signed.
    CastSigned,
    /// As unsigned.
    CastUnsigned,
}

/// Sets every element to one value: `linalg.fill ins(%zero : f32) outs(%buffer : memref<?xf32>)`.
#[op(name = "linalg.fill", implements(Structured, Effects, Speculation), syntax, verify)]
#[canonicalize(skip_casts, erase_empty_grid)]
#[traits(RecursiveMemoryEffects, ImplicitTerminator<Yield>)]
pub struct Fill {
    inputs: Variadic<Operand>,
    outputs: Variadic<Operand<AnyShaped>>,
    result_tensors: Variadic<OpResult<TensorType>>,
    #[blocks(1)]
    body_region: Region,
}

/// Copies every element, converted to the output's element type.
#[op(name = "linalg.copy", implements(Structured, Effects, Speculation), syntax, verify)]
#[canonicalize(skip_casts, erase_self_copy, copy_with_fill, erase_empty_grid)]
#[traits(RecursiveMemoryEffects, ImplicitTerminator<Yield>)]
pub struct Copy {
    inputs: Variadic<Operand>,
    outputs: Variadic<Operand<AnyShaped>>,
    /// A [`TypeFn`]; signed if it is missing.
    #[name = "cast"]
    conversion: Option<TypeFn>,
    result_tensors: Variadic<OpResult<TensorType>>,
    #[blocks(1)]
    body_region: Region,
}

impl_each!(Fill, Copy => {
    impl {
        /// Creates the whole op, with a result if `output` is a tensor.
        pub fn create(rw: &mut Rewriter, input: Value, output: Value) -> Self {
            let mut state = OpState::new(Self::DEF);
            state.operands.extend([input, output]);
            state.set_operand_segments(rw, [1, 1]);
            state.result_types.extend(Some(output.ty(rw)).filter(|ty| ty.is::<TensorType>(rw)));
            state.regions.push(rw.detached_region(Self::DEF, None));
            fill_region(rw, state.regions[0], [input.ty(rw), output.ty(rw)], TypeFn::CastSigned);
            rw.create(&state).cast(rw).expect("the state is of this op")
        }
    }

    impl Structured {
        fn loop_count(self, ir: &Ir) -> usize {
            shape_of(ir, self.operand(ir, 1)).len()
        }

        fn maps(self, ir: &Ir) -> Vec<AffineMap> {
            let each = AffineMap::identity(self.loop_count(ir) as u32);
            let is_scalar = shape_of(ir, self.operand(ir, 0)).is_empty();
            vec![if is_scalar { AffineMap { results: Vec::new(), ..each } } else { each.clone() }, each]
        }
    }

    impl Effects {
        fn effects(self, ir: &Ir) -> Option<Vec<Effect>> {
            buffer_effects(ir, *self)
        }
    }

    impl Speculation {
        fn is_safe_to_speculate(self, ir: &Ir) -> bool {
            self.results(ir).len() > 0
        }
    }

    impl Syntax {
        fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
            parse_named(p, state)
        }

        fn print(self, ir: &Ir, p: &mut Printer) {
            p.attr_dict(self, ir, &["linalg.memoized_indexing_maps"]);
            print_operands(p, ir, *self);
            p.optional_arrow_types(self.result_types(ir));
        }
    }
});

fn verify_one_each(ir: &Ir, op: Op) -> Result {
    ensure!(
        op.operand_field(ir, 0).len() == 1 && op.operands(ir).len() == 2,
        "needs one input and one output"
    );
    Ok(())
}

impl Verify for Fill {
    fn verify(self, ir: &Ir) -> Result {
        verify_one_each(ir, *self)?;
        let (value, element) = (self.operand(ir, 0).ty(ir), self.operand(ir, 1).ty(ir).element_or_self(ir));
        ensure!(value == element, "needs a value of type {}, not {}", element.display(ir), value.display(ir));
        Ok(())
    }
}

impl Verify for Copy {
    fn verify(self, ir: &Ir) -> Result {
        verify_one_each(ir, *self)
    }
}

fn parse_named(p: &mut dyn Parser, state: &mut OpState) -> Result {
    p.attr_dict(state)?;
    let types = parse_operands(p, state)?;
    p.attr_dict(state)?;
    state.result_types = p.optional_arrow_types()?;
    let &[input, output] = &types[..] else {
        return Err(Diagnostic::new("expected one input and one output"));
    };
    let cast = state.get(p.context(), "cast").and_then(|cast| TypeFn::decode(p.context(), cast));
    let region = p.empty_region();
    p.with_rewriter(&mut |rw| {
        // The block is not in the text.
        let location = rw.current_location();
        fill_region(
            rw.with_location(Location::UNKNOWN),
            region,
            [input, output],
            cast.unwrap_or(TypeFn::CastSigned),
        );
        rw.with_location(location);
    });
    state.regions.push(region);
    Ok(())
}

/// Gives `region` the block that converts an element of the first type to one of the second.
fn fill_region(rw: &mut Rewriter, region: Region, types: [Type; 2], cast: TypeFn) {
    let elements = types.map(|ty| element_seen(rw, ty));
    let block = rw.append_block(region, &elements);
    rw.within(Point::End(block), |rw| {
        let converted = convert(rw, block.argument(rw, 0), elements[1], cast == TypeFn::CastUnsigned);
        Yield::build(rw, &[converted]);
    });
}

/// `value` as a number of type `to`, or itself if no cast does that.
fn convert(rw: &mut Rewriter, value: Value, to: Type, is_unsigned: bool) -> Value {
    use TypeKind::{Float, Index, Integer};
    let from = value.ty(rw);
    let widens = from.bit_width(rw) < to.bit_width(rw);
    let cast = match (from.kind(rw), to.kind(rw), is_unsigned) {
        _ if from == to => return value,
        (Integer(..), Float(_), false) => arith::SIToFP::DEF,
        (Integer(..), Float(_), true) => arith::UIToFP::DEF,
        (Float(_), Integer(..), false) => arith::FPToSI::DEF,
        (Float(_), Integer(..), true) => arith::FPToUI::DEF,
        (Index, Integer(..), _) | (Integer(..), Index, _) => arith::IndexCast::DEF,
        (Integer(..), Integer(..), false) if widens => arith::ExtSI::DEF,
        (Integer(..), Integer(..), true) if widens => arith::ExtUI::DEF,
        (Integer(..), Integer(..), _) => arith::TruncI::DEF,
        (Float(_), Float(_), _) if widens => arith::ExtF::DEF,
        (Float(_), Float(_), _) => arith::TruncF::DEF,
        _ => return value,
    };
    let mut state = OpState::new(cast);
    state.operands.push(value);
    state.result_types.push(to);
    rw.create(&state).result_at(rw, 0)
}
