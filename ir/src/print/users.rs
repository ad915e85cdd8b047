//! The comments that say which ops use each value.

use super::Printer;
use crate::{Block, Op, Set, Value};

impl Printer<'_> {
    /// Writes a line for each argument of `block`.
    pub(super) fn argument_users(&mut self, block: Block) {
        let ir = self.ir();
        for argument in block.arguments(ir) {
            self.margin().put("// ").put(argument);
            self.put(if argument.is_unused(ir) { " is " } else { " is used by " }).users(argument).put("\n");
        }
    }

    /// Ends the line of `op` with the users of its results, or else with the number that it has as a user.
    pub(super) fn result_users(&mut self, op: Op) {
        let ir = self.ir();
        let mut users = op.results(ir).flat_map(|result| result.users(ir));
        let Some(first) = users.next() else {
            match (op.result_count(ir), op.operand_count(ir)) {
                (0, 0) => self,
                (0, _) => self.put(" // id: ").user(op),
                _ => self.put(" // unused"),
            };
            return;
        };
        let is_single =
            op.result_count(ir) == 1 && first.result_count(ir) <= 1 && users.all(|user| user == first);
        let (open, close) = if op.result_count(ir) > 1 { ("(", ")") } else { ("", "") };
        self.put(if is_single { " // user: " } else { " // users: " });
        self.separated(op.results(ir), |p, result| _ = p.put(open).users(result).put(close));
    }

    fn users(&mut self, value: Value) -> &mut Self {
        let (ir, mut seen) = (self.ir(), Set::default());
        if value.is_unused(ir) {
            return self.put("unused");
        }
        self.separated(value.users(ir).filter(|&user| seen.insert(user)), |p, user| _ = p.user(user))
    }

    fn user(&mut self, op: Op) -> &mut Self {
        match self.naming_of(op.body).and_then(|naming| naming.op_numbers.get(&op)) {
            Some(&number) => self.put("%").put(number),
            None => self.list(op.results(self.ir())),
        }
    }
}
