//! What several passes need to know of, and do to, functions of one block.

use weft_dialects::func::Func;
use weft_dialects::tf;

use crate::prelude::*;

/// A function of one block that ends in a `func.return`, and whose ops have no regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Straight {
    pub func: Func,
    pub block: Block,
    pub exit: Op,
}

impl Straight {
    pub fn of(ir: &Ir, func: Func) -> Option<Self> {
        let block = func.body(ir).single_block(ir)?;
        let exit = block.last_op(ir).filter(|op| op.has::<ReturnLike>(ir))?;
        block.ops(ir).all(|op| op.regions(ir).len() == 0).then_some(Self { func, block, exit })
    }

    /// The function that `op` refers to as `name`.
    pub fn named(ir: &Ir, op: Op, name: FlatSymbolRefAttr) -> Option<Self> {
        Self::of(ir, function(ir, op, name)?)
    }

    /// Every op but the return.
    pub fn ops(self, ir: &Ir) -> Vec<Op> {
        self.block.ops(ir).filter(|&op| op != self.exit).collect()
    }

    pub fn arguments(self, ir: &Ir) -> Vec<Value> {
        self.block.arguments(ir).collect()
    }

    pub fn returned(self, ir: &Ir) -> Vec<Value> {
        self.exit.operands(ir).collect()
    }
}

/// The function that `op` refers to as `name`.
pub(super) fn function(ir: &Ir, op: Op, name: FlatSymbolRefAttr) -> Option<Func> {
    op.lookup_symbol(ir, name)?.cast(ir)
}

/// The functions directly inside `module`.
pub(super) fn functions(ir: &Ir, module: Module) -> Vec<Func> {
    module.body(ir).ops(ir).filter_map(|op| op.cast(ir)).collect()
}

/// The name by which ops refer to `func`.
pub(super) fn reference(ir: &Ir, func: Func) -> FlatSymbolRefAttr {
    FlatSymbolRefAttr::get(ir, func.sym_name(ir))
}

/// The symbols among the attributes of `op`, and in those that are arrays.
pub(super) fn referenced_symbols(ir: &Ir, op: Op) -> impl Iterator<Item = FlatSymbolRefAttr> {
    let discardable = op.discardable_attributes(ir).iter().map(|entry| entry.1);
    op.slots(ir).iter().flatten().copied().chain(discardable).flat_map(move |attribute| {
        let elements = attribute.cast::<ArrayAttr>(ir).map_or(&[][..], |array| array.elements(ir));
        std::iter::once(attribute).chain(elements.iter().copied()).filter_map(move |each| each.cast(ir))
    })
}

/// Runs `visit` on each function of `module` in order, those that it adds further down included.
pub(super) fn visit_in_order(rw: &mut Rewriter, module: Module, mut visit: impl FnMut(&mut Rewriter, Func)) {
    let mut cursor = module.body(rw).first_op(rw);
    while let Some(op) = cursor {
        if let Some(func) = op.cast(rw) {
            visit(rw, func);
        }
        cursor = op.next(rw);
    }
}

/// The ops of kind `T` in the first block of `func`.
pub(super) fn top_level<T: OpView>(ir: &Ir, func: Func) -> Vec<T> {
    func.entry(ir).into_iter().flat_map(|block| block.ops(ir)).filter_map(|op| op.cast(ir)).collect()
}

/// Names and creates the functions that a pass derives from others.
pub(super) struct Deriver {
    module: Module,
    next_suffix: usize,
}

impl Deriver {
    pub fn new(module: Module) -> Self {
        Self { module, next_suffix: 0 }
    }

    /// Creates a public function at the rewriter's point, named as `original` with `suffix`, and with a number
    /// too if that name is taken. The rewriter moves into it.
    pub fn define(
        &mut self,
        rw: &mut Rewriter,
        original: Func,
        suffix: &str,
        parameters: &[Type],
        results: &[Type],
    ) -> Func {
        let wanted = format!("{}{suffix}", original.sym_name(rw).value(rw));
        let name = self.module.fresh_symbol_name(rw, &wanted, &mut self.next_suffix).value(rw).to_owned();
        Func::define(rw, &name, parameters, results)
    }
}

/// The items of `list` at `positions`.
pub(super) fn pick<T: Copy>(list: &[T], positions: &[usize]) -> Vec<T> {
    positions.iter().map(|&position| list[position]).collect()
}

/// Whether `op` is the `tf` op of one of `names`.
pub(super) fn is_tf(ir: &Ir, op: Op, names: &[&str]) -> bool {
    tf::op_name(ir, op).is_some_and(|name| names.contains(&name))
}

/// The first op of the block that defines `value` that uses it, itself or in its regions.
pub(super) fn first_user(ir: &Ir, value: Value) -> Option<Op> {
    let block = value.block(ir);
    let users = value.users(ir).filter_map(|user| user.ancestors(ir).find(|op| op.block(ir) == block));
    users.reduce(|first, user| if user.is_before(ir, first) { user } else { first })
}

/// Moves each await of kind `T` to just before its first user, so that the task works while it can.
pub(super) fn sink_awaits<T: OpView>(rw: &mut Rewriter, func: Func) {
    for wait in top_level::<T>(rw, func).into_iter().map(Into::into) {
        let tensor = wait.result_at(rw, 0);
        if let Some(user) = first_user(rw, tensor) {
            rw.move_op(wait, Point::Before(user));
        }
    }
}

/// Converts the types of the values that `op` defines, and its signature if it is a function.
pub(super) fn retype(rw: &mut Rewriter, op: Op, convert: &dyn Fn(&Context, Type) -> Result<Type>) -> Result {
    let convert = |ir: &Ir, ty| convert(ir, ty).map_err(|error| error.or_on(ir, op));
    if let Some(func) = op.cast::<Func>(rw) {
        let convert_all =
            |types: Types| types.into_iter().map(|ty| convert(rw, ty)).collect::<Result<Types>>();
        let (parameters, results) =
            (convert_all(func.parameter_types(rw))?, convert_all(func.return_types(rw))?);
        func.set_function_type(rw, FunctionType::get(rw, &parameters, &results));
    }
    let arguments = op.regions(rw).flat_map(|region| region.blocks(rw)).flat_map(|block| block.arguments(rw));
    for value in op.results(rw).chain(arguments).collect::<Values>() {
        rw.set_type(value, convert(rw, value.ty(rw))?);
    }
    Ok(())
}
