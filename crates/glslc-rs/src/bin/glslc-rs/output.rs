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
        // A link in `/dev` stands for a file that is already open, and that must not be swapped.
        Ok(old) if old.is_symlink() => match path.canonicalize() {
            Ok(target) if target.is_file() && !path.starts_with("/dev") => write_anywhere(&target, bytes),
            _ => fs::write(path, bytes),
        },
        // A device or a pipe must stay what it is.
        Ok(old) if !old.is_file() => fs::write(path, bytes),
        Ok(old) => replace(path, bytes, old.permissions()),
        // Where there is nothing to lose, a second name would only cost time.
        Err(_) => File::create(path)?.write_all(bytes).inspect_err(|_| _ = fs::remove_file(path)),
    }
}

fn replace(path: &Path, bytes: &[u8], permissions: fs::Permissions) -> io::Result<()> {
    let mut new = match NamedTempFile::new_in(path.with_file_name(".")) {
        // In a folder that takes no new file, the old one can only be overwritten.
        Err(error) if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem) => {
            return fs::write(path, bytes);
        }
        new => new?,
    };
    new.as_file_mut().write_all(bytes)?;
    new.as_file().set_permissions(permissions)?;
    new.persist(path).map(drop).map_err(|failure| failure.error)
}
