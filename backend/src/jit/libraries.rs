//! Finding what a module declares and does not define.

use std::path::PathBuf;

use libloading::Library;
use weft_ir::{Diagnostic, Map, Result};

/// The runtime, the shared libraries that the host named, and its own process: searched in that order.
pub(super) struct Libraries {
    runtime: Map<&'static str, usize>,
    shared: Vec<Library>,
}

impl Libraries {
    pub fn open(paths: &[PathBuf]) -> Result<Self> {
        let open = |path: &PathBuf| {
            // A bare name would be searched for along the system's paths only.
            let found = std::fs::canonicalize(path).unwrap_or_else(|_| path.clone());
            // SAFETY: the host asked for this library, and so vouches for its initialisers.
            let library = unsafe { Library::new(found) };
            library
                .map_err(|error| Diagnostic::new(format_args!("cannot load '{}': {error}", path.display())))
        };
        let mut shared = paths.iter().map(open).collect::<Result<Vec<_>>>()?;
        #[cfg(unix)]
        shared.push(libloading::os::unix::Library::this().into());
        let runtime = weft_runtime::symbols().map(|(name, address)| (name, address as usize)).collect();
        Ok(Self { runtime, shared })
    }

    /// The address of the function or variable called `name`.
    pub fn find(&self, name: &str) -> Option<usize> {
        // SAFETY: the symbol is only read as an address.
        let find_in = |library: &Library| Some(*unsafe { library.get::<usize>(name.as_bytes()) }.ok()?);
        self.runtime.get(name).copied().or_else(|| self.shared.iter().find_map(find_in))
    }
}
