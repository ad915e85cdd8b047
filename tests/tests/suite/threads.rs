//! Long blocks are read and written on several threads, which must not show.

use std::fmt::Write;

use weft::ReadOptions;
use weft::prelude::*;

use crate::support::Pick;
use crate::text::context;

/// Enough bytes for several threads to share.
const LONG: usize = 600_000;

/// Ops of many shapes that use what came before, near and far, with `odd` in their middle.
fn long_block(seed: u64, odd: &str) -> String {
    let (mut rng, mut odd) = (fastrand::Rng::with_seed(seed), Some(odd));
    let mut text = "%first:2 = \"x.y\"() : () -> (i1, i1)\n".to_owned();
    let mut values = vec!["%first#1".to_owned()];
    while text.len() < LONG {
        let (far, near, n) =
            (rng.pick(&values), rng.pick(&values[values.len().saturating_sub(4)..]), values.len());
        let name = if rng.bool() { format!("%{n}") } else { format!("%a_long_name_{n}_of_a_value") };
        let (count, rest) = match rng.u8(..5) {
            0 => (2, format!("{{a = \"{{}}\", b = {n}}} : (i1, i1) -> (i1, i1) loc(#late)")),
            1 => (
                1,
                format!(
                    "({{\n^in(%in: i1):\n\"x.y\"(%in, {far})[^next] : (i1, i1) -> ()\n^next:\n\"x.y\"(%later)[^next] : (i1) -> ()\n^last(%later: i1):\n\"x.y\"() : () -> ()\n}}, {{}}) : (i1, i1) -> i1"
                ),
            ),
            2 => (
                1,
                format!(
                    "({{ builtin.module {{ func.func @f(%first: memref<{n}xi8, #map>) {{ return }} }} }}) : (i1, i1) -> i1"
                ),
            ),
            _ => (1, ": (i1, i1) -> i1".to_owned()),
        };
        writeln!(text, "{name}:{count} = \"x.y\"({far}, {near}) {rest} //{:200}", "").unwrap();
        values.push(format!("{name}#{}", count - 1));
        if let Some(odd) = odd.take_if(|_| text.len() > LONG / 2) {
            writeln!(text, "{odd}").unwrap();
        }
    }
    text + "%last = \"x.y\"() : () -> i1\n"
}

/// The uses of a value, in their order: the number of each user, and of its operand.
type Uses = Vec<(usize, usize)>;

/// The text, and the uses of each value.
fn outcome(text: &str, threads: usize, keep_names: bool) -> Result<(String, Vec<Uses>)> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
        let mut ir = Ir::new(&context());
        let top = weft::read(
            &mut ir,
            "in.mlir",
            text.into(),
            &ReadOptions { keep_names, ..ReadOptions::default() },
        )?;
        let numbers: Map<Op, usize> = top.walk(&ir).zip(0..).collect();
        let uses = |value: Value| value.uses(&ir).map(|site| (numbers[&site.op], site.index)).collect();
        let uses = top.walk(&ir).flat_map(|op| op.operands(&ir).chain(op.results(&ir))).map(uses).collect();
        let options = PrintOptions { locations: true, assume_verified: true, ..PrintOptions::default() };
        Ok((top.to_text(&ir, &options), uses))
    })
}

#[track_caller]
fn check(seed: u64, odd: &str, is_valid: bool) {
    let (block, is_in_function) = (long_block(seed, odd), seed.is_multiple_of(2));
    let ops = if is_in_function { format!("func.func @f() {{\n{block}return\n}}") } else { block };
    let text = format!("#map = affine_map<(i) -> (i + 1)>\n{ops}\n#late = loc(\"late\")");
    let keep_names = seed.is_multiple_of(3);
    let serial = outcome(&text, 1, keep_names);
    assert_eq!(serial.is_ok(), is_valid, "{odd}: {:?}", serial.err());
    let first_line = text[..text.find(odd).unwrap()].lines().count();
    assert!(serial.as_ref().err().is_none_or(|error| error.position().unwrap().line as usize >= first_line));
    assert!(outcome(&text, 3, keep_names) == serial, "{odd}");
}

#[test]
fn threads_change_neither_text_nor_the_order_of_uses() {
    let oddities = [
        "",
        "// {",
        "// }",
        "\"x.y\"(%last) : (i1) -> ()",
        "\"x.y\"() {a = distinct[4]<>, b = dense_resource<key> : tensor<1xi8>} : () -> ()",
        "#middle = 1",
        "\"x.y\"()[^more] : () -> ()\n^more:",
    ];
    (0..).zip(oddities).for_each(|(seed, odd)| check(seed, odd, true));
}

#[test]
fn threads_change_no_error() {
    let faults = [
        "func.func @broken(",
        "%first = \"x.y\"() : () -> i1",
        "\"x.y\"() ({ %first = \"x.y\"() : () -> i1 }) : () -> ()",
        "\"x.y\"(%first#1) : (i8) -> ()",
        "\"x.y\"(%first#2) : (i1) -> ()",
        "\"x.y\"(%nowhere) : (i1) -> ()",
        "builtin.module { \"x.y\"(%first#0) : (i1) -> () }",
    ];
    (0..).zip(faults).for_each(|(seed, odd)| check(seed, odd, false));
}

#[test]
fn threads_change_no_bytecode() {
    let source = crate::optimisation::program::generate(0, 200);
    let rewritten_on = |threads, bytes: Vec<u8>| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let mut ir = Ir::new(&context());
            ir.set_threaded(threads > 1);
            let top = weft::read(&mut ir, "in", bytes, &ReadOptions::default())?;
            weft::write_bytecode(&ir, top)
        })
    };
    let bytes = rewritten_on(1, source.into()).unwrap();
    assert!(bytes.len() > 200_000 && rewritten_on(3, bytes.clone()).unwrap() == bytes);
    let mut rng = fastrand::Rng::with_seed(0);
    for _ in 0..4 {
        let mut damaged = bytes.clone();
        (0..3).for_each(|_| damaged[rng.usize(bytes.len() * 3 / 4..bytes.len())] ^= 0x10);
        assert!(rewritten_on(3, damaged.clone()) == rewritten_on(1, damaged));
    }
}
