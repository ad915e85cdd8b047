//! What the ops that stand for a nest of loops have in common.

use weft::prelude::*;

/// An op that runs its one block at each point of a grid, on an element of each operand.
///
/// Its first two operand fields are its inputs and its outputs. Each output that is a tensor has a result.
#[interface(StructuredOp, verify = verify_structured)]
pub trait Structured {
    /// The number of dimensions of the grid.
    fn loop_count(self, ir: &Ir) -> usize;

    /// For each operand, the map from a point of the grid to the indices of an element.
    fn maps(self, ir: &Ir) -> Vec<AffineMap>;
}

impl StructuredOp {
    /// The operands that are only read.
    pub fn inputs(self, ir: &Ir) -> Values {
        self.operands_in(ir, self.operand_field(ir, 0)).collect()
    }

    /// The operands that are written.
    pub fn outputs(self, ir: &Ir) -> Values {
        self.operands_in(ir, self.operand_field(ir, 1)).collect()
    }

    /// The block that runs at each point.
    pub fn body(self, ir: &Ir) -> Block {
        self.region(ir, 0).entry(ir).expect("a structured op has a block")
    }

    /// For each loop, the position of the first operand that it runs over, and the dimension of that.
    /// It is `None` if a loop has no such operand.
    pub fn loop_sources(self, ir: &Ir) -> Option<Vec<(usize, usize)>> {
        let mut sources = vec![None; self.loop_count(ir)];
        for (operand, map) in self.maps(ir).into_iter().enumerate() {
            for (dimension, expr) in map.results.iter().enumerate() {
                if let AffineExpr::Dimension(index) = *expr {
                    sources.get_mut(index as usize)?.get_or_insert((operand, dimension));
                }
            }
        }
        sources.into_iter().collect()
    }

    /// The length of each loop if the op had `operands`. It may be [`DYNAMIC`].
    fn lengths(self, ir: &Ir, operands: &[Value]) -> Option<Shape> {
        let length = |(operand, dimension): (usize, usize)| {
            shape_of(ir, *operands.get(operand)?).get(dimension).copied()
        };
        self.loop_sources(ir)?.into_iter().map(length).collect()
    }

    /// Checks that the static sizes of `operands` fit one grid.
    pub(super) fn verify_sizes(self, ir: &Ir, operands: &[Value]) -> Result {
        let lengths = self.lengths(ir, operands);
        let lengths = lengths
            .ok_or_else(|| Diagnostic::new("needs each loop to run over a dimension of an operand"))?;
        if !lengths.contains(&DYNAMIC) {
            for (index, (&operand, map)) in operands.iter().zip(self.maps(ir)).enumerate() {
                verify_reach(index, shape_of(ir, operand), &map, &lengths)?;
            }
        }
        Ok(())
    }
}

/// The shape that loops run over. A vector counts as one element.
pub(super) fn shape_of(ir: &Ir, operand: Value) -> &[i64] {
    let ty = operand.ty(ir);
    ty.ranked_shape(ir).filter(|_| !ty.is::<VectorType>(ir)).unwrap_or_default()
}

/// The type of what the block sees of an operand of type `ty`.
pub(super) fn element_seen(cx: &Context, ty: Type) -> Type {
    if ty.is::<VectorType>(cx) { ty } else { ty.element_or_self(cx) }
}

/// The effects of a structured op on its buffers.
pub(super) fn buffer_effects(ir: &Ir, op: Op) -> Option<Vec<Effect>> {
    let (outputs, body) = (op.operand_field(ir, 1), op.region(ir, 0).entry(ir)?);
    let mut effects = Vec::new();
    for (index, (operand, argument)) in op.operands(ir).zip(body.arguments(ir)).enumerate() {
        let is_output = outputs.contains(&index);
        let kinds =
            [(EffectKind::Read, !is_output || !argument.is_unused(ir)), (EffectKind::Write, is_output)];
        let applies = kinds.into_iter().filter(|kind| kind.1 && operand.ty(ir).is::<AnyMemRef>(ir));
        effects.extend(applies.map(|(kind, _)| Effect { kind, value: Some(operand) }));
    }
    Some(effects)
}

fn verify_structured(op: StructuredOp, ir: &Ir) -> Result {
    let is_tensor = |ty: &Type| ty.is::<TensorType>(ir);
    let is_buffer = |ty: Type| ty.is::<AnyMemRef>(ir);
    let output_types: Types = op.outputs(ir).iter().map(|output| output.ty(ir)).collect();
    ensure!(
        output_types.iter().all(|ty| is_tensor(ty) || is_buffer(*ty)),
        "needs tensors or memrefs as outputs"
    );
    ensure!(
        op.result_types(ir).eq(output_types.into_iter().filter(is_tensor)),
        "needs a result of the same type for each output that is a tensor"
    );
    ensure!(
        !op.operand_types(ir).any(is_buffer) || !op.operand_types(ir).any(|ty| is_tensor(&ty)),
        "cannot mix tensors and memrefs"
    );
    let (maps, loops) = (op.maps(ir), op.loop_count(ir));
    ensure!(maps.len() == op.operands(ir).len(), "needs one indexing map for each operand");
    for (index, (operand, map)) in op.operands(ir).zip(&maps).enumerate() {
        let (ty, rank) = (operand.ty(ir), shape_of(ir, operand).len());
        ensure!(
            ty.element_type(ir).is_none() || ty.ranked_shape(ir).is_some(),
            "needs a rank for operand #{index}"
        );
        ensure!(
            (map.dimensions as usize, map.symbols, map.results.len()) == (loops, 0, rank),
            "needs an indexing map from {loops} dimensions to {rank}, with no symbols, for operand #{index}"
        );
    }
    op.verify_sizes(ir, &op.operands(ir).collect::<Values>())?;
    ensure!(
        op.body(ir).argument_types(ir).eq(op.operand_types(ir).map(|ty| element_seen(ir, ty))),
        "needs a block argument for each operand, of the type of its elements"
    );
    Ok(())
}

/// Checks that the first and last points of the grid fall inside operand number `index`.
fn verify_reach(index: usize, shape: &[i64], map: &AffineMap, lengths: &[i64]) -> Result {
    let corners =
        [lengths.iter().map(|_| 0).collect::<Shape>(), lengths.iter().map(|length| length - 1).collect()];
    for (dimension, (expr, &size)) in map.results.iter().zip(shape).enumerate().filter(|entry| *entry.1.1 > 0)
    {
        let [Some(first), Some(last)] = corners.each_ref().map(|point| evaluate(expr, point)) else {
            continue;
        };
        let (least, most) = (first.min(last), first.max(last));
        let fits = if let AffineExpr::Dimension(_) = expr { most == size - 1 } else { most < size };
        ensure!(
            least >= 0 && fits,
            "runs from {least} to {most} in dimension {dimension} of operand #{index}, which has {size} elements"
        );
    }
    Ok(())
}

fn evaluate(expr: &AffineExpr, point: &[i64]) -> Option<i64> {
    match expr {
        AffineExpr::Dimension(index) => point.get(*index as usize).copied(),
        AffineExpr::Symbol(_) => None,
        AffineExpr::Constant(number) => Some(*number),
        AffineExpr::Binary(operator, lhs, rhs) => {
            let (a, b) = weft::with_stack(|| evaluate(lhs, point).zip(evaluate(rhs, point)))?;
            match operator {
                AffineOperator::Add => a.checked_add(b),
                AffineOperator::Mul => a.checked_mul(b),
                AffineOperator::Mod => a.checked_rem_euclid(b),
                AffineOperator::FloorDiv => a.checked_div_euclid(b),
                AffineOperator::CeilDiv => a.checked_neg()?.checked_div_euclid(b)?.checked_neg(),
            }
        }
    }
}

/// The structured op directly around `op`; `None` if that is unregistered, and so may be one.
fn structured_parent(ir: &Ir, op: Op) -> Result<Option<StructuredOp>> {
    let parent = op.parent_op(ir);
    let structured = parent.and_then(|parent| parent.cast(ir));
    ensure!(
        structured.is_some() || parent.is_some_and(|parent| !parent.is_registered(ir)),
        "must be directly inside a structured op"
    );
    Ok(structured)
}

/// Ends the block of a structured op, and gives an element for each output.
#[op(name = "linalg.yield", traits(Pure, ReturnLike, Terminator), verify)]
#[format("($values^)? attr-dict (`:` type($values)^)?")]
pub struct Yield {
    values: Variadic<Operand>,
}

impl Verify for Yield {
    fn verify(self, ir: &Ir) -> Result {
        let Some(parent) = structured_parent(ir, *self)? else { return Ok(()) };
        ensure!(
            self.operand_types(ir)
                .eq(parent.outputs(ir).iter().map(|output| element_seen(ir, output.ty(ir)))),
            "needs an operand for each output of its parent, of the type of its elements"
        );
        Ok(())
    }
}

/// The position along one loop of the structured op around it: `linalg.index 0 : index`.
#[op(name = "linalg.index", traits(Pure), fold, verify)]
#[format("$dim attr-dict `:` type($result)")]
pub struct Index {
    dim: u64,
    #[fixed]
    result: OpResult<weft::types::Index>,
}

impl Verify for Index {
    fn verify(self, ir: &Ir) -> Result {
        let Some(parent) = structured_parent(ir, *self)? else { return Ok(()) };
        let loops = parent.loop_count(ir);
        ensure!(self.dim(ir) < loops as u64, "names loop {}, but its parent has {loops}", self.dim(ir));
        Ok(())
    }
}

impl Fold for Index {
    /// A loop of length 1 stays at 0.
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let parent: StructuredOp = self.parent_op(ir)?.cast(ir)?;
        let lengths = parent.lengths(ir, &parent.operands(ir).collect::<Values>())?;
        (*lengths.get(self.dim(ir) as usize)? == 1).then(|| IntegerAttr::get(ir, Type::INDEX, 0).into())
    }
}
