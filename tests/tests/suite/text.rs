//! Reading text: encodings, limits, exact floats, and what an error leaves behind.

use weft::prelude::*;
use weft::{ReadOptions, parse, parse_attribute, parse_type, read};

pub fn context() -> Context {
    let cx = Context::new(dialects::all());
    cx.allow_unregistered_dialects(true);
    cx
}

fn reprint(bytes: impl Into<Vec<u8>>) -> Result<String> {
    let mut ir = Ir::new(&context());
    let op = read(&mut ir, "in.mlir", bytes.into(), &ReadOptions::default())?;
    weft::verify(&ir, op)?;
    Ok(op.to_text(&ir, &PrintOptions { locations: true, ..PrintOptions::default() }))
}

fn bits(text: &str) -> u128 {
    let cx = context();
    parse_attribute(&cx, text).unwrap().cast::<FloatAttr>(&cx).unwrap().bits(&cx)
}

#[test]
fn other_encodings_read_like_the_clean_file() {
    let clean = "\"x.y\"() {a = #x.list<1,\n 2>, s = \"é\"} : () -> () // note\n\"x.z\"() : () -> ()\n";
    let utf16 = |mark: &str, unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
        mark.encode_utf16().chain(clean.encode_utf16()).flat_map(unit).collect()
    };
    let (before_note, after_note) = clean.split_once("note").unwrap();
    let variants = [
        format!("\u{FEFF}{clean}").into_bytes(),
        clean.replace('\n', "\r\n").into_bytes(),
        [before_note.as_bytes(), b"caf\xE9 \xFF", after_note.as_bytes()].concat(),
        utf16("\u{FEFF}", u16::to_le_bytes),
        utf16("\u{FEFF}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
    ];
    for variant in variants {
        assert_eq!(reprint(variant).unwrap(), reprint(clean).unwrap());
    }
    assert!(reprint(*b"\"x.y\"() {s = \"caf\xE9\"} : () -> ()").unwrap().contains(r#""caf\E9""#));
    assert!(reprint(*b"\xFF\xFE\0\0m\0\0\0").unwrap_err().message().contains("UTF-32"));
    assert!(reprint("module\u{A0}{}").unwrap_err().message().contains("no-break space"));
}

#[test]
fn wide_floats_are_not_read_through_a_double() {
    assert_eq!(bits("0.1 : f128"), 0x3FFB_9999_9999_9999_9999_9999_9999_999A);
    assert_eq!(bits("0.1 : f80"), 0x3FFB_CCCC_CCCC_CCCC_CCCD);
    assert_eq!(bits("1.0e400 : f80"), 0x452F_DA76_3FC8_CB9F_F9E6);
    // Just above the middle of two numbers, by less than a double can tell.
    assert_eq!(bits("1.00048828125000000000001 : f16"), 0x3C01);
    assert_eq!(bits("1.00048828125 : f16"), 0x3C00);
    assert_eq!(bits("1.0e99999999999999999999 : f128"), 0x7FFF << 112);
}

/// `depth` of `open`, then `core`, then as many of `close`.
fn nest(open: &str, core: &str, close: &str, depth: usize) -> String {
    [&open.repeat(depth), core, &close.repeat(depth)].concat()
}

#[test]
fn deep_nesting_works_on_an_ordinary_thread() {
    const DEPTH: usize = 4000;
    for (open, close) in [("\"x.y\"() ({", "}) : () -> ()"), ("module {", "}")] {
        let mut ir = Ir::new(&context());
        let module = parse(&mut ir, &nest(open, "", close, DEPTH)).unwrap();
        let copy = ir.rewriter().clone_op(module, &mut Mapping::default());
        ir.rewriter().erase_op(module);
        let text = copy.to_text(&ir, &PrintOptions { locations: true, ..PrintOptions::default() });
        assert_eq!(text.matches(open).count(), DEPTH);
    }
    let cx = context();
    let locations = format!("loc({})", nest("\"n\"(", "\"m\"", ")", DEPTH));
    for text in [nest("tuple<", "", ">", DEPTH), nest("[{a = ", "true", "}]", DEPTH), locations] {
        assert!(parse_attribute(&cx, &text).unwrap().display(&cx).to_string() == text);
    }
    let sum = format!("affine_map<(d0) -> ({}d0)>", "d0 mod 2 + d0 mod 3 + ".repeat(240));
    assert!(parse_attribute(&cx, &sum).unwrap().display(&cx).to_string() == sum);
}

#[test]
fn nesting_past_the_limit_is_an_error_that_names_it() {
    const DEPTH: usize = 1_000_000;
    let attribute = |value: String| format!("\"x.y\"() {{a = {value}}} : () -> ()");
    let texts = [
        "module {".repeat(DEPTH),
        attribute("tuple<".repeat(DEPTH)),
        attribute("[".repeat(DEPTH)),
        attribute("#x.y<distinct[0]<".repeat(DEPTH / 10)),
        attribute(format!("loc({}", "fused[".repeat(DEPTH))),
        attribute(format!("dense<{}> : tensor<i1>", "[".repeat(DEPTH))),
        attribute(format!("affine_map<(i) -> ({}i)>", "i mod 2 + ".repeat(DEPTH / 100))),
    ];
    for text in texts {
        let error = reprint(text).unwrap_err();
        assert!(error.message().contains("the limit of"), "{}", error.message());
    }
}

#[test]
fn a_splat_stores_one_element() {
    let cx = context();
    let splat = parse_attribute(&cx, "dense<1> : tensor<1000000x1000000xi32>").unwrap();
    assert_eq!(splat.cast::<DenseElementsAttr>(&cx).unwrap().bytes(&cx), [1, 0, 0, 0]);
}

#[test]
fn a_failed_read_leaves_nothing_behind() {
    let mut ir = Ir::new(&context());
    let options = ReadOptions { lines_before: 40, ..ReadOptions::default() };
    let text = "func.func @f() {\n  \"x.y\"(%later) ({ ^a: oops }) : (i1) -> ()\n}";
    let error = read(&mut ir, "part.mlir", text.into(), &options).unwrap_err();
    assert!(error.to_string().starts_with("part.mlir:42:24: error: custom op 'oops' is unknown"), "{error}");
    assert!(parse(&mut ir, "func.func @f() { }").is_err());
    assert_eq!(ir.root().ops(&ir).count(), 0);
}

#[test]
fn a_fragment_must_be_all_of_its_text() {
    let cx = context();
    assert_eq!(parse_type(&cx, " index ").unwrap(), Type::INDEX);
    assert!(parse_type(&cx, "index index").is_err());
    assert!(parse_attribute(&cx, "").is_err());
}

#[test]
fn an_unknown_dialect_is_refused_by_name_without_the_flag() {
    let mut ir = Ir::new(&Context::new([]));
    for text in ["\"ext.op\"() : () -> ()", "!t = !ext.type", "#a = #ext<attribute>"] {
        let error = parse(&mut ir, text).unwrap_err();
        assert!(
            error.message().contains("'ext'") && error.message().contains("--allow-unregistered-dialect")
        );
    }
}

#[test]
fn names_that_differ_only_far_from_their_end_are_told_apart() {
    let names = ["%a", "%aa", "%a2345678", "%b2345678", "%ab2345678", "%bb2345678"];
    let types = (1..=names.len()).map(|width| format!("i{width}")).collect::<Vec<_>>().join(", ");
    let names = names.join(", ");
    let text = format!("{names} = \"x.y\"() : () -> ({types})\n\"x.z\"({names}) : ({types}) -> ()");
    assert!(reprint(text).unwrap().contains("(%0#0, %0#1, %0#2, %0#3, %0#4, %0#5)"));
}
