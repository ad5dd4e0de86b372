//! Reading and writing whole files, with errors that name them.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use same_file::Handle;

use super::interrupt::{Guard, guarded};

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
        refuse_reserved_name(path)?;
        let existing = fs::metadata(path).ok();
        // Renaming over a pipe or device, such as /dev/stdout, would replace it.
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return fs::write(path, bytes);
        }
        // Renaming needs only the right to change the folder, so the file's own protection is tested here.
        if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        } else if existing.is_some() {
            File::options().write(true).open(path)?;
        }
        let is_link = existing.is_some() && path.is_symlink();
        let target = if is_link { fs::canonicalize(path)? } else { std::path::absolute(path)? };
        let folder = target.parent().unwrap_or(&target);
        // Opened as any new file is, since a temporary file's own permissions are private.
        let (mut draft, _guard) = guarded(|| {
            let draft = tempfile::Builder::new().prefix(".legwork").make_in(folder, |name| File::create_new(name))?;
            let name = draft.path().to_owned();
            Ok((draft, move || _ = fs::remove_file(&name)))
        })?;
        draft.write_all(bytes)?;
        // Some network drives give all files the same permissions, and refuse to set any.
        let own = draft.as_file().metadata()?.permissions();
        if let Some(permissions) = existing.map(|existing| existing.permissions()).filter(|wanted| *wanted != own) {
            draft.as_file().set_permissions(permissions)?;
        }
        sync(draft.as_file())?;
        // On Windows this replaces a file that another window is reading, which `persist` does not.
        fs::rename(draft.into_temp_path(), target)
    };
    attempt().map_err(|cause| FileError { verb: "write", path: path.display().to_string(), cause })
}

/// Windows takes a name such as `CON` or `aux.txt` for a device, and what follows a colon for a hidden part of a file.
fn refuse_reserved_name(path: &Path) -> io::Result<()> {
    let is_device = std::path::absolute(path)?.to_string_lossy().starts_with(r"\\.\");
    let has_mark =
        path.file_name().is_some_and(|name| name.to_string_lossy().contains([':', '*', '?', '"', '<', '>', '|']));
    if cfg!(windows) && (is_device || has_mark) {
        Err(io::Error::other("Windows does not allow that name"))
    } else {
        Ok(())
    }
}

/// Waits until the file is on the disk, as far as its file system can.
#[cfg(unix)]
fn sync(file: &File) -> io::Result<()> {
    use rustix::io::Errno;

    let is_unsupported = |error: &io::Error| {
        let codes = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL];
        Errno::from_io_error(error).is_some_and(|code| codes.contains(&code))
    };
    // On macOS `sync_all` is F_FULLFSYNC, which most network drives lack. They have `fsync`.
    let synced = match file.sync_all() {
        Err(error) if is_unsupported(&error) => rustix::fs::fsync(file).map_err(io::Error::from),
        synced => synced,
    };
    synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

#[cfg(not(unix))]
fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

/// Whether writing to `output` would replace what is read from `input`, which may be `-` for standard input.
pub fn is_same(input: &Path, output: &Path) -> bool {
    // Opening a named pipe would wait for its other end.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
    let input = if input == Path::new("-") { Handle::stdin().ok() } else { open(input) };
    input.is_some_and(|input| Some(input) == open(output))
}

/// A path that was typed or pasted, unless it is blank. Windows copies a path with quotes round it.
pub fn typed_path(text: &str) -> Option<PathBuf> {
    let text = text.trim();
    let text = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
    (!text.is_empty()).then(|| text.into())
}

/// Up to `most` files with this extension in any case, anywhere in `folder`, in order of name. Hidden ones are left out.
pub fn find(folder: &Path, extension: &str, most: usize) -> Vec<PathBuf> {
    let is_shown =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let paths = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown).flatten();
    let is_wanted =
        |path: &PathBuf| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)) && path.is_file();
    paths.map(walkdir::DirEntry::into_path).filter(is_wanted).take(most).collect()
}

/// A new folder that is removed when dropped, and when Legwork is interrupted.
#[derive(Debug)]
pub struct TemporaryFolder {
    folder: tempfile::TempDir,
    _guard: Guard,
}

impl TemporaryFolder {
    /// Makes one among the system's temporary files.
    pub fn new() -> io::Result<Self> {
        let (folder, _guard) = guarded(|| {
            let folder = tempfile::Builder::new().prefix("legwork").tempdir()?;
            let name = folder.path().to_owned();
            Ok((folder, move || _ = fs::remove_dir_all(&name)))
        })?;
        Ok(Self { folder, _guard })
    }

    /// The place of `name` inside it.
    pub fn join(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file inside it, and makes the folders on the way.
    pub fn add(&self, name: &Path, text: &str) -> io::Result<()> {
        let named = |cause| io::Error::other(format!("{}: {cause}", name.display()));
        refuse_reserved_name(&self.join(name)).map_err(named)?;
        fs::create_dir_all(self.join(name.parent().unwrap_or(name))).map_err(named)?;
        fs::write(self.join(name), text).map_err(named)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pasted_path_loses_its_quotes() {
        assert_eq!([" \"D:\\my code\" ", " "].map(typed_path), [Some("D:\\my code".into()), None]);
    }

    /// Linux answers for a device as a network drive does for a file.
    #[cfg(target_os = "linux")]
    #[test]
    fn a_file_system_that_cannot_sync_does_not_fail_a_save() {
        let file = File::create("/dev/null").unwrap();
        assert!(file.sync_all().is_err() && sync(&file).is_ok());
    }
}
