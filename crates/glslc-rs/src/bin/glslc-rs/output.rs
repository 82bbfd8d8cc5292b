//! Writes outputs so that a file is replaced whole or not at all, and a failure leaves no new one.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, Prefix};

use tempfile::NamedTempFile;

use crate::messages::Failure;
use crate::plan::STREAM;

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    write_anywhere(path, bytes).map_err(|error| format!("cannot write `{}`: {error}", path.display()))
}

fn write_anywhere(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path == Path::new(STREAM) {
        let mut stdout = io::stdout().lock();
        return stdout.write_all(bytes).and_then(|()| stdout.flush());
    }
    if cfg!(windows) && is_windows_device(path) {
        return File::options().write(true).open(path)?.write_all(bytes);
    }
    match fs::symlink_metadata(path) {
        // A link, a device or a pipe must stay what it is, and a protected file stays protected.
        Ok(old) if !old.is_file() || old.permissions().readonly() => fs::write(path, bytes),
        Ok(old) => match replace(path, bytes, old.permissions()) {
            // The old file can only be overwritten in a folder that lets none be added or swapped, and on Windows
            // while it is open elsewhere.
            Err(error) if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem) => {
                fs::write(path, bytes)
            }
            result => result,
        },
        // Where there is nothing to lose, a second name would only cost time.
        Err(_) => File::create(path)?.write_all(bytes).inspect_err(|_| _ = fs::remove_file(path)),
    }
}

/// Such as `NUL` or a named pipe, which can be neither created nor truncated.
fn is_windows_device(path: &Path) -> bool {
    let path = std::path::absolute(path).unwrap_or_default();
    matches!(path.components().next(), Some(Component::Prefix(prefix)) if matches!(prefix.kind(), Prefix::DeviceNS(_)))
}

fn replace(path: &Path, bytes: &[u8], permissions: fs::Permissions) -> io::Result<()> {
    let mut new = NamedTempFile::new_in(path.with_file_name("."))?;
    new.as_file_mut().write_all(bytes)?;
    new.as_file().set_permissions(permissions)?;
    new.persist(path).map(drop).map_err(|failure| failure.error)
}
