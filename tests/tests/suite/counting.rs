//! Reference counting for a type that is not async, and the liveness that it rests on.

use weft::passes::analysis::Liveness;
use weft::passes::async_::{CountMissingRefs, VerifyRefCounts};
use weft::prelude::*;

use crate::support::read;

/// A shared file: `!io.file`.
#[type_def(name = "io.file", implements(Counted))]
pub struct FileType {}

impl Counted for FileType {
    fn change_count(self, rw: &mut Rewriter, value: Value, change: i64) {
        Share::build(rw, value, change);
    }
}

/// Adds references to a file, or drops them.
#[op(name = "io.share", implements(CountChange))]
#[format("$file `by` $amount attr-dict")]
pub struct Share {
    file: Operand<FileType>,
    amount: i64,
}

impl CountChange for Share {
    fn change(self, ir: &Ir) -> i64 {
        self.amount(ir)
    }
}

const IO: Dialect = Dialect { ops: ops![Share], types: &[FileType::DEF], ..Dialect::new("io") };

#[test]
fn a_users_type_is_counted_with_its_own_op() {
    let text = "
      func.func @either(%c: i1, %a: !io.file, %b: !io.file) -> (!io.file, !io.file) {
        %f = arith.select %c, %a, %b : !io.file
        return %f, %a : !io.file, !io.file
      }";
    let mut ir = Ir::new(&Context::new(dialects::all().into_iter().chain([IO])));
    let module = weft::parse(&mut ir, text).unwrap();
    let pipeline = Pipeline::new().pass(CountMissingRefs {}).pass(VerifyRefCounts {});
    pipeline.run(module, &mut ir.rewriter()).unwrap();
    let printed = module.display(&ir).to_string();
    let shares: Vec<&str> = printed.lines().map(str::trim).filter(|line| line.starts_with("io.")).collect();
    assert_eq!(shares, ["io.share %0 by 1", "io.share %arg2 by -1"]);
}

/// Whether some path from the start of `block` reaches a use of `value` before its definition.
fn is_needed_at(ir: &Ir, value: Value, block: Block) -> bool {
    let (mut pending, mut met) = (vec![block], Set::default());
    while let Some(block) = pending.pop() {
        if block != value.block(ir) && met.insert(block) {
            if block.walk(ir).any(|op| op.operands(ir).any(|operand| operand == value)) {
                return true;
            }
            pending.extend(block.successors(ir));
        }
    }
    false
}

#[test]
fn liveness_agrees_with_a_search_from_each_block() {
    const BLOCKS: usize = 12;
    const VALUES: usize = 150;
    for seed in 0..10 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut text = String::from("func.func @f(%c: i1) {\n");
        text.extend((0..VALUES).map(|number| format!("%v{number} = \"t.make\"() : () -> i32\n")));
        text += "cf.br ^b0\n";
        for number in 0..BLOCKS {
            let [direct, nested] = [(); 2].map(|()| rng.usize(..VALUES));
            let [left, right] = [(); 2].map(|()| rng.usize(..=BLOCKS));
            text += &format!(
                "^b{number}: \"t.use\"(%v{direct}) : (i32) -> ()
                 scf.if %c {{ \"t.use\"(%v{nested}) : (i32) -> () }}
                 cf.cond_br %c, ^b{left}, ^b{right}\n"
            );
        }
        let (ir, module) = read(&format!("{text}^b{BLOCKS}: return }}"));
        let body = module.lookup::<func::Func>(&ir, "f").unwrap().body(&ir);
        let (liveness, entry) = (Liveness::new(&ir, body), body.entry(&ir).unwrap());
        let values = entry.arguments(&ir).chain(entry.ops(&ir).flat_map(|op| op.results(&ir)));
        for block in body.blocks(&ir) {
            let needed = values.clone().filter(|&value| is_needed_at(&ir, value, block));
            assert!(liveness.live_in(block).eq(needed), "seed {seed}");
        }
    }
}
