//! Any bytes are either refused, or read as IR whose text reads back and verifies.

#![no_main]

use weft_ir::{Context, Ir, Op, PrintOptions};
use weft_parser::{ReadOptions, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let cx = Context::new(weft_dialects::all());
    cx.allow_unregistered_dialects(true);
    cx.set_threaded(false);
    let mut ir = Ir::new(&cx);
    let options = ReadOptions { keep_names: bytes.len() % 2 == 1, ..ReadOptions::default() };
    let Ok(op) = read(&mut ir, "input", bytes.into(), &options) else { return };
    let is_valid = weft_ir::verify(&ir, op).is_ok();
    let print = |ir: &Ir, op: Op, generic| op.to_text(ir, &PrintOptions { generic, ..PrintOptions::default() });
    for generic in [false, true] {
        let text = print(&ir, op, generic);
        if is_valid {
            let mut copy = Ir::new(&cx);
            let again = read(&mut copy, "printed", text.clone().into(), &options);
            let again = again.unwrap_or_else(|error| panic!("{error}\n{text}"));
            if let Err(error) = weft_ir::verify(&copy, again) {
                panic!("{error}\n{text}");
            }
            assert_eq!(again.walk(&copy).count(), op.walk(&ir).count(), "{text}");
        }
    }
});
