//! The parsers that `lalrpop` generates are kept in the tree, so that no user has to build the generator.

use std::fs;
use std::path::Path;

#[test]
fn generated_parsers_follow_their_grammars() {
    for folder in ["ir/macros/src/format", "parser/src/affine", "passes/src/manager"] {
        let (folder, scratch) =
            (Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder), tempfile::tempdir().unwrap());
        let grammar = scratch.path().join("grammar.lalrpop");
        fs::copy(folder.join("grammar.lalrpop"), &grammar).unwrap();
        lalrpop::Configuration::new().log_quiet().process_file(&grammar).unwrap();
        let (fresh, kept) =
            (fs::read(grammar.with_extension("rs")).unwrap(), folder.join("grammar.generated.rs"));
        if std::env::var_os("WEFT_BLESS").is_some() {
            fs::write(&kept, &fresh).unwrap();
        }
        assert!(
            fs::read(&kept).unwrap() == fresh,
            "{} is out of date; `WEFT_BLESS=1` writes it",
            kept.display()
        );
    }
}
