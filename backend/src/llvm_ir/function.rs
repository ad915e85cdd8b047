//! Functions: their headers, the numbers of their values, and phi nodes for block arguments.

use weft_dialects::llvm::{self, DISubprogramAttr, Func};
use weft_ir::DenseMap;
use weft_ir::prelude::*;

use super::constants::Constant;
use super::instructions::{cast_to_itself, gives_value};
use super::writer::{Label, Piece, Spelling, SymbolRef, Writer};

impl Writer<'_> {
    pub(super) fn functions(mut self, functions: &[Op]) -> Result<Piece> {
        let ir = self.ir;
        functions.iter().filter_map(|op| op.cast(ir)).try_for_each(|function| self.function(function))?;
        self.piece.text.shrink_to_fit();
        Ok(self.piece)
    }

    fn function(&mut self, function: Func) -> Result {
        let (ir, body) = (self.ir, function.body(self.ir));
        self.subprogram = DISubprogramAttr::at(ir, function.location(ir));
        if body.is_empty(ir) {
            self.put("\ndeclare").function_metadata(function).put(" ").signature(function);
            return self.put("\n").check(*function);
        }
        // LLVM drops all the debug info of a module in which two bodies have one subprogram.
        if self.subprogram.take_if(|node| self.shared.described[node] != *function).is_some() {
            let message = "gets no debug info, since its #llvm.di_subprogram is that of an earlier function";
            self.piece.warnings.push(function.error(ir, message).with_severity(weft_ir::Severity::Warning));
        }
        let detours = self.number(body)?;
        self.put("\ndefine ").signature(function).function_metadata(function).put(" {\n").check(*function)?;
        for block in body.blocks(ir) {
            if let Some(&label) = self.labels.get(block).filter(|_| !block.is_entry(ir)) {
                self.put("\n").put(label).put(":\n").phis(block);
            }
            block.ops(ir).try_for_each(|op| self.instruction(op).check(op))?;
        }
        detours.into_iter().for_each(|(terminator, successor)| self.detour(terminator, successor));
        self.put("}\n");
        Ok(())
    }

    fn signature(&mut self, function: Func) -> &mut Self {
        let ir = self.ir;
        let (ty, is_defined) = (function.function_type(ir), !function.is_declaration(ir));
        self.linkage(function.linkage(ir), function.dso_local(ir), function.linker_visibility(ir));
        self.convention(function.convention(ir)).result_attributes(function.res_attrs(ir));
        self.put(ty.return_type(ir)).put(" ").put(SymbolRef(function.sym_name(ir))).put("(");
        self.separated(ty.parameters(ir).iter().enumerate(), |w, (index, &parameter)| {
            w.put(parameter).parameter_attributes(function.arg_attrs(ir), index);
            if is_defined {
                w.put(" %").put(index);
            }
        });
        let unnamed = function.unnamed_addr(ir).name();
        self.ellipsis(ty).put(")").put_if(!unnamed.is_empty(), " ").put(unnamed);
        self.function_attributes(*function).passthrough(function.passthrough(ir)).placement(*function, " ");
        if let Some(collector) = function.garbage_collector(ir) {
            self.put(" gc ").put(collector);
        }
        match function.personality(ir).filter(|_| is_defined) {
            Some(name) if function.lookup_symbol(ir, name).is_none() => {
                self.fail("has a personality that is not there")
            }
            Some(name) => self.put(" personality ptr ").put(SymbolRef(name.name(ir))),
            None => self,
        }
    }

    /// Decides how each value and block is written, and returns the edges that need a block of their own.
    fn number(&mut self, body: Region) -> Result<Vec<(Op, usize)>> {
        let ir = self.ir;
        (self.values, self.labels) = (DenseMap::default(), DenseMap::default());
        let (mut numbers, mut detours) = (0.., Vec::new());
        let mut next = || numbers.next().expect("the range has no end");
        for block in body.blocks(ir) {
            let is_tagged = block.ops(ir).any(|op| op.is::<llvm::BlockTag>(ir));
            let name = is_tagged.then(|| self.name_of_tagged(block)).flatten();
            // The entry block comes after the parameters, and any other before its phi nodes.
            let label = name.or_else(|| (!block.is_entry(ir)).then(|| Label::Number(next())));
            block
                .arguments(ir)
                .for_each(|argument| _ = self.values.insert(argument, Spelling::Number(next())));
            let label = label.unwrap_or_else(|| Label::Number(next()));
            self.labels.insert(block, label);
            if let (true, Label::Number(number)) = (is_tagged, label) {
                self.piece.labels.push((block, number));
            }
            for op in block.ops(ir).filter(|op| op.results(ir).len() == 1) {
                let result = op.result_at(ir, 0);
                let spelling = match cast_to_itself(ir, op).map(|operand| self.original(operand)) {
                    // Only in a block that is never reached can a value be cast from itself.
                    Some(original) if original == result => Spelling::Constant(Constant::Poison),
                    Some(original) => {
                        self.known(original).cloned().map_or(Spelling::Same(original), Spelling::Constant)
                    }
                    _ if let Some(constant) = self.fold(op, true) => Spelling::Constant(constant),
                    _ if gives_value(ir, op) => Spelling::Number(next()),
                    _ => continue,
                };
                self.values.insert(result, spelling);
            }
            if let Some(terminator) = block.last_op(ir) {
                find_detours(ir, terminator, &mut detours)?;
            }
        }
        self.detours.clear();
        for &edge @ (terminator, successor) in &detours {
            self.detours.insert(edge, next());
            terminator.successor(ir, successor).arguments(ir).for_each(|_| _ = next());
        }
        Ok(detours)
    }

    /// The name of a tagged block, if LLVM could not find it by its number.
    pub(super) fn name_of_tagged(&self, block: Block) -> Option<Label> {
        let (ir, module) = (self.ir, self.shared.module);
        let named = self.shared.named_blocks.get_or_init(|| {
            let late = module.find_all::<llvm::BlockAddress>(ir).into_iter().filter_map(|address| {
                let (tag, user) = (address.resolve(ir)?, address.enclosing::<Func>(ir)?);
                let owner = tag.enclosing::<Func>(ir)?;
                (owner.block(ir) == user.block(ir) && owner.is_before(ir, *user)).then(|| tag.block(ir))
            });
            late.filter(|block| !block.is_entry(ir)).collect()
        });
        let tag = named.get(&block)?.ops(ir).find_map(|op| op.cast::<llvm::BlockTag>(ir))?;
        Some(Label::Tag(tag.tag(ir).id(ir)))
    }

    fn phis(&mut self, block: Block) {
        let ir = self.ir;
        if block.arguments(ir).len() == 0 {
            return;
        }
        let edges = block.uses(ir).filter_map(|edge| {
            let first = edge.op.cast::<BranchOp>(ir)?.forwarded(ir, edge.index).start;
            Some((edge.op, first, self.detours.get(&(edge.op, edge.index)).copied()))
        });
        let mut edges: Vec<_> = edges.collect();
        edges.sort_by_key(|edge| std::cmp::Reverse(edge.2));
        for (index, argument) in block.arguments(ir).enumerate() {
            self.put("  ").put(argument).put(" = phi ").put(argument.ty(ir)).put(" ");
            self.separated(&edges, |w, &(terminator, first, detour)| {
                match detour {
                    Some(label) => w.put("[ %").put(label as usize + 1 + index).put(", %").put(label),
                    None => w
                        .put("[ ")
                        .put(terminator.operand(ir, first + index))
                        .put(", ")
                        .put(terminator.block(ir)),
                };
                w.put(" ]");
            });
            self.put("\n");
        }
    }

    /// Writes the block that stands in for an edge. Its phi nodes are numbered after it.
    fn detour(&mut self, terminator: Op, successor: usize) {
        let (ir, label) = (self.ir, self.detours[&(terminator, successor)]);
        let passed = terminator.cast::<BranchOp>(ir).map(|branch| branch.forwarded_values(ir, successor));
        self.put("\n").put(label).put(":\n");
        for (value, number) in passed.into_iter().flatten().zip(label + 1..) {
            self.put("  %").put(number).put(" = phi ").put(value.ty(ir));
            self.put(" [ ").put(value).put(", ").put(terminator.block(ir)).put(" ]\n");
        }
        self.put("  br label ").put(terminator.successor(ir, successor)).put("\n");
    }

    /// Writes `label %block`, for the block that an edge goes to first.
    pub(super) fn edge(&mut self, terminator: Op, successor: usize) -> &mut Self {
        let block = terminator.successor(self.ir, successor);
        match self.detours.get(&(terminator, successor)).copied() {
            Some(number) => self.put("label %").put(number),
            None => self.put("label ").put(block),
        }
    }
}

/// A phi node has one value for each predecessor, so a second edge to a block with arguments must come
/// through another block.
fn find_detours(ir: &Ir, terminator: Op, detours: &mut Vec<(Op, usize)>) -> Result {
    let Some(branch) = terminator.cast::<BranchOp>(ir).filter(|op| op.successors(ir).len() > 1) else {
        return Ok(());
    };
    let mut first_edges = Map::default();
    for (index, block) in branch.successors(ir).enumerate().filter(|edge| edge.1.arguments(ir).len() > 0) {
        let first = *first_edges.entry(block).or_insert(index);
        if first != index && !branch.is::<llvm::IndirectBr>(ir) {
            detours.push((terminator, index));
        } else if first != index && branch.forwarded_values(ir, first) != branch.forwarded_values(ir, index) {
            return Err(
                branch.error(ir, "passes different values to one block, which an address cannot tell apart")
            );
        }
    }
    Ok(())
}
