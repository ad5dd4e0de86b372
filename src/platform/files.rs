//! Reading and writing whole files, with errors that name them.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

/// Room for the largest maze in the wordiest format.
const MAX_FILE_BYTES: u64 = 512 << 20;

/// A file that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("cannot {verb} {path}: {cause}")]
pub struct FileError {
    verb: &'static str,
    path: String,
    cause: io::Error,
}

/// The bytes of a file, or of standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let too_large = || io::Error::other(format!("it is past the limit of {} MB", MAX_FILE_BYTES >> 20));
    let attempt = || {
        let source: Box<dyn Read> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else if fs::metadata(path)?.len() > MAX_FILE_BYTES {
            return Err(too_large());
        } else {
            Box::new(File::open(path)?)
        };
        let mut bytes = Vec::new();
        source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
    };
    attempt().map_err(|cause| FileError { verb: "read", path: path.display().to_string(), cause })
}

/// Replaces a file in one step, so that an interruption leaves the old one or the new, never half.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let attempt = || {
        let existing = fs::metadata(path).ok();
        // Renaming over a pipe or device, such as /dev/stdout, would replace it.
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return fs::write(path, bytes);
        }
        let target = if existing.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
        let folder = target.parent().unwrap_or(&target);
        // Opened as any new file is, since a temporary file's own permissions are private.
        let mut draft = tempfile::Builder::new().prefix(".legwork").make_in(folder, |name| File::create_new(name))?;
        draft.write_all(bytes)?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(target).map(drop).map_err(|failure| failure.error)
    };
    attempt().map_err(|cause| FileError { verb: "write", path: path.display().to_string(), cause })
}
