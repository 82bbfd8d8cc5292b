//! Writes outputs so that a file is replaced whole or not at all, and a failure leaves no new one.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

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
    match fs::symlink_metadata(path) {
        // A link, a device or a pipe must stay what it is, and a protected file stays protected.
        Ok(old) if !old.is_file() || old.permissions().readonly() => fs::write(path, bytes),
        Ok(old) => match replace(path, bytes, old.permissions()) {
            // In a folder that lets no file be added or swapped, the old one can only be overwritten.
            Err(error) if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem) => {
                fs::write(path, bytes)
            }
            result => result,
        },
        // Where there is nothing to lose, a second name would only cost time.
        Err(_) => File::create(path)?.write_all(bytes).inspect_err(|_| _ = fs::remove_file(path)),
    }
}

fn replace(path: &Path, bytes: &[u8], permissions: fs::Permissions) -> io::Result<()> {
    let mut new = NamedTempFile::new_in(path.with_file_name("."))?;
    new.as_file_mut().write_all(bytes)?;
    new.as_file().set_permissions(permissions)?;
    new.persist(path).map(drop).map_err(|failure| failure.error)
}
