//! Which of the names kept from the source can still be printed.
//!
//! A name is granted unless the parser, reading from the top, would then have it in scope for another
//! value. So text that was only read keeps all its names, and edited IR keeps those that do not clash.

use crate::attributes::StringAttr;
use crate::storage::KeptNames;
use crate::{Block, Ir, Map, Region, Set, Value};

/// The granted names of one body.
#[derive(Default)]
pub(super) struct Granted {
    pub values: Vec<(Value, StringAttr)>,
    /// A name for every block.
    pub blocks: Vec<(Block, Vec<u8>)>,
}

struct Granter<'a> {
    ir: &'a Ir,
    kept: &'a KeptNames,
    granted: Granted,
    decided: Set<Value>,
    in_scope: Map<StringAttr, Value>,
}

pub(super) fn grant(ir: &Ir, kept: &KeptNames, regions: &[Region]) -> Granted {
    let (granted, decided, in_scope) = Default::default();
    let mut granter = Granter { ir, kept, granted, decided, in_scope };
    regions.iter().for_each(|&region| granter.region(region));
    granter.granted
}

/// Whether `name` can follow `%` or `^`.
fn is_spellable(name: &[u8]) -> bool {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"$._-".contains(byte);
    name.first().is_some_and(|first| {
        name.iter().all(if first.is_ascii_digit() { u8::is_ascii_digit } else { is_word })
    })
}

impl Granter<'_> {
    fn region(&mut self, region: Region) {
        let ir = self.ir;
        self.label_blocks(region);
        for block in region.blocks(ir) {
            block.arguments(ir).for_each(|argument| self.decide(argument));
            for op in block.ops(ir) {
                // A use that comes before the definition puts the name in scope already.
                op.operands(ir).for_each(|operand| self.decide(operand));
                if !op.is_isolated(ir) {
                    crate::with_stack(|| op.regions(ir).for_each(|inner| self.region(inner)));
                }
                op.results(ir).for_each(|result| self.decide(result));
            }
        }
        let arguments = region.blocks(ir).flat_map(|block| block.arguments(ir));
        for value in arguments.chain(region.ops(ir).flat_map(|op| op.results(ir))) {
            if let Some(name) =
                self.kept.values.get(&value.key()).filter(|name| self.in_scope.get(name) == Some(&value))
            {
                self.in_scope.remove(name);
            }
        }
    }

    fn decide(&mut self, value: Value) {
        if let Some(&name) = self.kept.values.get(&value.key())
            && self.decided.insert(value)
            && is_spellable(name.bytes(self.ir))
            && *self.in_scope.entry(name).or_insert(value) == value
        {
            self.granted.values.push((value, name));
        }
    }

    fn label_blocks(&mut self, region: Region) {
        let (ir, mut taken, mut unnamed) = (self.ir, Set::default(), Vec::new());
        for (number, block) in region.blocks(ir).enumerate() {
            match self.kept.blocks.get(&block.key()).map(|name| name.bytes(ir)) {
                Some(name) if is_spellable(name) && taken.insert(name) => {
                    self.granted.blocks.push((block, name.into()))
                }
                _ => unnamed.push((number, block)),
            }
        }
        let mut next = 0;
        for (number, block) in unnamed {
            let label = |number: usize| format!("bb{number}").into_bytes();
            let free =
                (number.max(next)..).find(|&number| !taken.contains(&label(number)[..])).unwrap_or(number);
            next = free + 1;
            self.granted.blocks.push((block, label(free)));
        }
    }
}
