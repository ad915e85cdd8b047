//! The `llvm` dialect's Rust API, and the LLVM IR writer.

use weft::backend::llvm_ir;
use weft::dialects::llvm::{self, Layout};
use weft::prelude::*;

use crate::support::{assert_same, read};

fn translate(ir: &mut Ir, module: Module) -> Result<String> {
    let mut text = Vec::new();
    llvm_ir::write(ir, module, &mut text).map(|()| String::from_utf8(text).unwrap())
}

fn parse_type(text: &str) -> (Ir, Type) {
    let (ir, module) = read(&format!("module attributes {{x.type = {text}}} {{}}"));
    let ty = module.attribute(&ir, "x.type").unwrap().cast::<TypeAttr>(&ir).unwrap().value(&ir);
    (ir, ty)
}

#[test]
fn layouts_are_those_of_a_64_bit_host() {
    let cases = [
        ("i1", Some((1, 1))),
        ("i24", Some((4, 4))),
        ("i129", Some((32, 16))),
        ("f80", Some((16, 16))),
        ("vector<3xf32>", Some((16, 16))),
        ("vector<8xf64>", Some((64, 64))),
        ("!llvm.array<3 x struct<(ptr, i8)>>", Some((48, 8))),
        ("!llvm.struct<packed (i8, i64)>", Some((9, 1))),
        ("!llvm.struct<()>", Some((0, 1))),
        ("vector<[4]xi32>", None),
        ("!llvm.struct<\"hidden\", opaque>", None),
        ("!llvm.struct<\"loop\", (struct<\"loop\">)>", None),
        ("!llvm.array<18446744073709551615 x i16>", None),
    ];
    for (text, expected) in cases {
        let (ir, ty) = parse_type(text);
        assert_eq!(Layout::of(&ir, ty).map(|layout| (layout.size, layout.align)), expected, "{text}");
    }
    let (ir, ty) = parse_type("!llvm.struct<(i8, i32, i8, ptr)>");
    assert_eq!(Layout::field_offsets(&ir, ty.cast(&ir).unwrap()), Some(vec![0, 4, 8, 16]));
}

#[test]
fn an_external_function_is_declared_once() {
    let (mut ir, module) = read("llvm.func @f(%size: i64) { llvm.return }");
    let entry = module.lookup::<llvm::Func>(&ir, "f").unwrap().body(&ir).entry(&ir).unwrap();
    let rw = &mut ir.rewriter();
    let (size, ptr) = (entry.argument(rw, 0), llvm::ptr(rw));
    rw.at(Point::Start(entry));
    for _ in 0..2 {
        llvm::Call::external(rw, "malloc", &[size], Some(ptr));
    }
    let expected = "llvm.func @malloc(i64) -> !llvm.ptr
        llvm.func @f(%size: i64) {
          %0 = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
          %1 = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
          llvm.return
        }";
    assert_same(rw, module, expected);
}

#[test]
fn nested_types_stop_at_the_limit() {
    let nested = |depth| format!("llvm.func @f(!llvm.{}i8{})", "array<1 x ".repeat(depth), ">".repeat(depth));
    let (mut ir, module) = read(&nested(1000));
    assert!(translate(&mut ir, module).unwrap().contains(&"[1 x ".repeat(1000)));
    let error = weft::parse(&mut Ir::new(&ir), &nested(1_000_000)).unwrap_err();
    assert!(error.message().contains("limit"), "{}", error.message());
}

#[test]
fn the_text_does_not_depend_on_threads() {
    let function = |index: usize| {
        let (scope, width) = (index % 7, 8 << (index % 4));
        format!(
            r#"llvm.func @f{index}(%p: !llvm.ptr, %a: i{width}) {{
              %0 = llvm.load %p {{alias_scopes = [#llvm.alias_scope<id = "s{scope}", domain = <id = "d">>]}}
                : !llvm.ptr -> !llvm.struct<"t{scope}", (i8)>
              {}
              llvm.return
            }}"#,
            (1..20)
                .map(|number| format!("%{number} = llvm.intr.ctpop(%a) : (i{width}) -> i{width}\n"))
                .collect::<String>()
        )
    };
    let (mut ir, module) = read(&(0..400).map(function).collect::<String>());
    assert!(ir.is_worth_threads(module.body(&ir).ops(&ir)));
    let parallel = translate(&mut ir, module).unwrap();
    ir.set_threaded(false);
    assert!(parallel == translate(&mut ir, module).unwrap());
    assert_eq!(parallel.matches("declare ").count(), 4);
    assert_eq!(parallel.matches(" = type ").count(), 7);
}

#[test]
fn a_buffer_that_llvm_cannot_keep_in_a_coroutine_moves_to_the_heap() {
    let (mut ir, module) = read(
        r#"llvm.func @f(%count: i64) attributes {passthrough = ["presplitcoroutine"]} {
          %buffer = llvm.alloca %count x i32 : (i64) -> !llvm.ptr
          llvm.return
        }"#,
    );
    let text = translate(&mut ir, module).unwrap();
    assert!(text.contains("declare ptr @malloc") && !text.contains("alloca"), "{text}");
    assert_eq!(text, translate(&mut ir, module).unwrap());
}

#[test]
fn each_immediate_of_an_intrinsic_is_a_property() {
    for intrinsic in llvm::Intrinsic::all() {
        for (_, name) in intrinsic.immediates {
            assert!(intrinsic.def.slot(name).is_some(), "'{}' lacks '{name}'", intrinsic.def.name);
        }
    }
}

/// Each damaged module is refused, or else prints as text that reads back, and the writer does not panic.
#[test]
fn damaged_ops_never_panic() {
    let sources =
        [include_str!("../../files/llvm/instructions.mlir"), include_str!("../../files/llvm/symbols.mlir")];
    let mut refused = 0;
    for source in sources {
        let (mut ir, module) = read(source);
        let mut check = |ir: &mut Ir| match weft::verify(ir, module) {
            Ok(()) => {
                read(&module.display(ir).to_string());
                _ = translate(ir, module);
            }
            Err(_) => refused += 1,
        };
        let strangers =
            [*DenseI32ArrayAttr::get(&ir, &[-1, 9]), *ArrayAttr::get(&ir, [Attribute::unit(&ir)])];
        for op in module.find_all::<Op>(&ir) {
            for (slot, old) in
                op.slots(&ir).to_vec().into_iter().enumerate().filter(|entry| entry.1.is_some())
            {
                for new in strangers.map(Some).into_iter().chain([None]) {
                    ir.rewriter().set_slot(op, slot, new);
                    check(&mut ir);
                }
                ir.rewriter().set_slot(op, slot, old);
            }
            let operands: Values = op.operands(&ir).collect();
            for kept in 0..operands.len() {
                ir.rewriter().set_operands(op, &operands[..kept]);
                check(&mut ir);
            }
            ir.rewriter().set_operands(op, &operands);
        }
        weft::verify(&ir, module).unwrap();
    }
    assert!(refused > 100);
}
