//! Runs each `.mlir` file under `files/`.
//!
//! A `// RUN:` line is a command. `%s` in it is the file, `|` pipes one tool into the next, `not` before a
//! tool expects it to fail, and `2>&1` after one adds what it says on standard error to its output. All that the
//! commands print must equal the `.out` file beside the test; `WEFT_BLESS=1` writes that file.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use libtest_mimic::{Arguments, Failed, Trial};

fn main() {
    let root = std::env::current_dir().expect("Cargo runs a test in its package's folder").join("files");
    let trial = |path: PathBuf| {
        let name = path.strip_prefix(&root).expect("found under the root").display().to_string();
        Trial::test(name, move || check(&path))
    };
    libtest_mimic::run(&Arguments::from_args(), find(&root).into_iter().map(trial).collect()).exit();
}

fn find(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).expect("the folder can be read").flatten().map(|entry| entry.path());
    let mut files: Vec<PathBuf> =
        entries.flat_map(|path| if path.is_dir() { find(&path) } else { vec![path] }).collect();
    files.retain(|path| path.extension().is_some_and(|extension| extension == "mlir"));
    files.sort();
    files
}

fn check(path: &Path) -> Result<(), Failed> {
    let source = String::from_utf8_lossy(&fs::read(path)?).into_owned();
    let commands: Vec<&str> = source.lines().filter_map(|line| line.strip_prefix("// RUN:")).collect();
    if commands.is_empty() {
        return Err("this test has no RUN line".into());
    }
    let printed = commands.iter().map(|command| run(command, path)).collect::<Result<Vec<_>, _>>()?.concat();
    let (printed, snapshot) = (String::from_utf8_lossy(&printed), path.with_extension("out"));
    let expected = fs::read_to_string(&snapshot).unwrap_or_default();
    if printed == expected {
        Ok(())
    } else if std::env::var_os("WEFT_BLESS").is_some() {
        Ok(fs::write(snapshot, printed.as_bytes())?)
    } else {
        Err(similar::TextDiff::from_lines(&*expected, &*printed)
            .unified_diff()
            .header("expected", "printed")
            .into())
    }
}

fn run(command: &str, path: &Path) -> Result<Vec<u8>, Failed> {
    let words = shlex::split(command).ok_or("a quote is never closed")?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    words.split(|word| word == "|").try_fold(Vec::new(), |input, stage| {
        let has = |word: &str| stage.iter().any(|other| other == word);
        let args = stage
            .iter()
            .filter(|&word| word != "not" && word != "2>&1")
            .map(|word| word.replace("%s", &name));
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(&input).and_then(|()| stdin.rewind())?;
        let mut tool = Command::new(env!("CARGO_BIN_EXE_weft-test-tool"));
        let output = tool.args(args).current_dir(path.with_file_name("")).stdin(stdin).output()?;
        if output.status.code() != Some(has("not").into()) {
            let said = String::from_utf8_lossy(&output.stderr);
            return Err(format!("`{}` ended with {}\n{said}", stage.join(" "), output.status).into());
        }
        Ok([output.stdout, if has("2>&1") { output.stderr } else { Vec::new() }].concat())
    })
}
