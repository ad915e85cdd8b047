//! What a tool does with the files that it is given.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

fn opt(folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_weft-test-tool"));
    command.arg("weft-opt").args(args).current_dir(folder).stderr(Stdio::piped());
    command
}

#[test]
fn a_failed_run_leaves_the_file_as_it_was_and_the_input_may_be_the_output() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    fs::write(at("bad.mlir"), "nonsense").unwrap();
    fs::write(at("good.mlir"), "module {}").unwrap();
    assert_eq!(opt(folder.path(), &["bad.mlir", "-o", "good.mlir"]).output().unwrap().status.code(), Some(1));
    assert_eq!(fs::read_to_string(at("good.mlir")).unwrap(), "module {}");
    assert!(opt(folder.path(), &["good.mlir", "-o", "good.mlir"]).status().unwrap().success());
    assert_eq!(fs::read_to_string(at("good.mlir")).unwrap(), "module {\n}\n\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_is_written_through() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    fs::write(at("in.mlir"), "").unwrap();
    std::os::unix::fs::symlink("target.mlir", at("link.mlir")).unwrap();
    assert!(opt(folder.path(), &["in.mlir", "-o=link.mlir"]).status().unwrap().success());
    assert!(at("link.mlir").is_symlink());
    assert_eq!(fs::read_to_string(at("target.mlir")).unwrap(), "module {\n}\n\n");
}

#[test]
fn a_name_after_two_dashes_is_a_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("-in.mlir"), "module {}").unwrap();
    let output = opt(folder.path(), &["-cse", "--", "-in.mlir"]).output().unwrap();
    assert_eq!(output.stdout, b"module {\n}\n\n");
}

#[test]
fn a_closed_pipe_ends_the_tool_quietly() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.mlir"), "module {}\n".repeat(50_000)).unwrap();
    let mut child = opt(folder.path(), &["in.mlir"]).stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_closed_pipe_does_not_hide_an_earlier_error() {
    let folder = tempfile::tempdir().unwrap();
    let text = format!("nonsense\n// -----\n{}", "module {}\n".repeat(50_000));
    fs::write(folder.path().join("in.mlir"), text).unwrap();
    let mut child =
        opt(folder.path(), &["in.mlir", "--split-input-file"]).stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(1));
}
