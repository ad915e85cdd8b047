//! Bytecode: old files still open, nothing is lost, and damaged files are refused.

use std::path::{Path, PathBuf};

use proptest::prelude::*;
use weft::prelude::*;
use weft::{ReadOptions, write_bytecode};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("files/bytecode")
}

fn read(bytes: impl Into<Vec<u8>>) -> Result<(Ir, Op)> {
    let cx = Context::new(dialects::all());
    cx.allow_unregistered_dialects(true);
    let mut ir = Ir::new(&cx);
    let op = weft::read(&mut ir, "input", bytes.into(), &ReadOptions::default())?;
    weft::verify(&ir, op).map(|()| (ir, op))
}

fn text_of((ir, op): &(Ir, Op)) -> String {
    op.to_text(ir, &PrintOptions { locations: true, ..PrintOptions::default() })
}

fn bytecode_of(text: impl Into<Vec<u8>>) -> Result<Vec<u8>> {
    read(text).and_then(|(ir, op)| write_bytecode(&ir, op))
}

fn sample() -> Vec<u8> {
    std::fs::read(folder().join("sample.mlir")).expect("the sample exists")
}

/// Checks that each of the `count` files in the folder `name` holds the same as the text `source`.
fn check_folder(name: &str, count: usize, source: Vec<u8>) -> Result {
    let expected = text_of(&read(source)?);
    let files: Vec<_> =
        std::fs::read_dir(folder().join(name)).expect("the folder exists").flatten().collect();
    assert_eq!(files.len(), count);
    for file in files {
        let bytes = std::fs::read(file.path()).expect("the file can be read");
        assert_eq!(text_of(&read(bytes)?), expected, "{}", file.path().display());
    }
    Ok(())
}

#[test]
fn golden_files_still_open() -> Result {
    check_folder("golden", 1, sample())
}

#[test]
fn every_version_of_the_format_opens() -> Result {
    check_folder("versions", 7, std::fs::read(folder().join("versions.mlir")).expect("the source exists"))
}

#[test]
fn the_order_of_uses_survives() -> Result {
    let users = |(ir, module): &(Ir, Op)| -> Vec<Vec<(String, usize)>> {
        let arguments = module
            .walk(ir)
            .flat_map(|op| op.regions(ir))
            .flat_map(|region| region.blocks(ir))
            .flat_map(|block| block.arguments(ir));
        let values = module.walk(ir).flat_map(|op| op.results(ir)).chain(arguments);
        values.map(|value| value.uses(ir).map(|at| (at.op.name(ir).into(), at.index)).collect()).collect()
    };
    let original = read(sample())?;
    assert_eq!(users(&read(write_bytecode(&original.0, original.1)?)?), users(&original));
    Ok(())
}

#[test]
fn a_distinct_attribute_stays_one_inside_and_outside_text() -> Result {
    let source = r#"module attributes {
        ext.a = distinct[0]<>, ext.b = #llvm.access_group<id = distinct[0]<>>,
        ext.c = #llvm.access_group<id = distinct[1]<>>, ext.d = distinct[1]<> } {}"#;
    assert_eq!(text_of(&read(bytecode_of(source)?)?), text_of(&read(source)?));
    Ok(())
}

#[test]
fn every_truncation_is_an_error() -> Result {
    let bytes = bytecode_of(r#"func.func private @f(memref<?xf32>) attributes {ext.a = "text"}"#)?;
    for length in 4..bytes.len() {
        let error = read(&bytes[..length]).err().expect("a truncated file is refused");
        assert!(error.message().contains("truncated"), "{error}");
    }
    Ok(())
}

#[test]
fn a_newer_version_is_named() {
    let error = read(&b"ML\xefR\x0fFuture 9\0"[..]).err().expect("an error");
    assert!(error.message().contains("version 7, written by 'Future 9'"), "{error}");
}

#[test]
fn a_private_encoding_is_refused_by_its_dialect() -> Result {
    let bytes = bytecode_of("%0 = arith.constant 1 : i32")?;
    let cx = Context::new([]);
    cx.allow_unregistered_dialects(true);
    let error =
        weft::read(&mut Ir::new(&cx), "input", bytes, &ReadOptions::default()).expect_err("arith is unknown");
    assert!(error.message().ends_with("private to the dialect 'arith'"), "{error}");
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_is_refused_or_is_valid(edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..3)) {
        let mut bytes = std::fs::read(folder().join("golden/weft-0.1.mlirbc")).expect("the file exists");
        for (place, byte) in edits {
            *place.get_mut(&mut bytes) = byte | 1;
        }
        if let Ok(damaged) = read(bytes) {
            let again = write_bytecode(&damaged.0, damaged.1).and_then(read);
            prop_assert_eq!(again.as_ref().map(text_of), Ok(text_of(&damaged)));
        }
    }
}
