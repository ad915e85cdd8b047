//! Where a tool writes. A file changes only once all of its new content is there.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Standard output, a device or pipe, or a file that is replaced on success.
pub enum Output {
    Stream(Box<dyn Write>),
    Replacement(NamedTempFile, PathBuf),
}

impl Output {
    /// Opens `path`; standard output for none or `-`.
    pub fn open(path: Option<&Path>) -> io::Result<Self> {
        let Some(path) = path.filter(|&path| path != "-") else {
            return Ok(Self::Stream(Box::new(io::stdout())));
        };
        let existing = fs::metadata(path).ok();
        // `/dev/stdout` may lead to a file that the shell has open, which must not be swapped under it.
        let is_descriptor =
            ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|root| path.starts_with(root));
        if is_descriptor || existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok(Self::Stream(Box::new(File::options().append(true).open(path)?)));
        } else if existing.is_some() {
            File::options().append(true).open(path)?;
        }
        let target = follow_links(path)?;
        let folder = target.parent().unwrap_or(Path::new("."));
        let draft =
            tempfile::Builder::new().prefix(".weft").make_in(folder, |draft| File::create_new(draft))?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self::Replacement(draft, target))
    }

    /// What to write to.
    pub fn sink(&mut self) -> &mut dyn Write {
        match self {
            Self::Stream(stream) => stream,
            Self::Replacement(draft, _) => draft.as_file_mut(),
        }
    }

    /// Makes what was written final. Dropping the output instead leaves a file as it was.
    pub fn keep(self) -> io::Result<()> {
        match self {
            Self::Stream(mut stream) => stream.flush(),
            Self::Replacement(draft, target) => draft.persist(target).map(drop).map_err(|error| error.error),
        }
    }
}

/// The file that `path` leads to, which need not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..40 {
        let Ok(link) = fs::read_link(&path) else { return Ok(path) };
        path = path.with_file_name(link);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}
