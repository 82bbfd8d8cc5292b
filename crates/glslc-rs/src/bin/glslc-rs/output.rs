//! Writes outputs so that a file is replaced whole or not at all, and a failure leaves no new one.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::Path;
use std::time::SystemTime;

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
        Err(_) => fill(File::create(path)?, bytes, None).inspect_err(|_| _ = fs::remove_file(path)),
    }
}

fn fill(mut file: File, bytes: &[u8], permissions: Option<fs::Permissions>) -> io::Result<()> {
    file.write_all(bytes)?;
    permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))
}

fn replace(path: &Path, bytes: &[u8], permissions: fs::Permissions) -> io::Result<()> {
    let temporary = path.with_file_name(temporary_name(path));
    let written = fill(File::create_new(&temporary)?, bytes, Some(permissions));
    written.and_then(|()| rename_over(&temporary, path)).inspect_err(|_| _ = fs::remove_file(&temporary))
}

/// Renaming over a file makes ext4 write the data out at once, which takes longer than a compilation.
/// Exchanging the two is as atomic, and does not.
fn rename_over(from: &Path, to: &Path) -> io::Result<()> {
    if exchange(from, to) { fs::remove_file(from) } else { fs::rename(from, to) }
}

#[cfg(target_os = "linux")]
fn exchange(a: &Path, b: &Path) -> bool {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE).is_ok()
}

#[cfg(not(target_os = "linux"))]
fn exchange(_: &Path, _: &Path) -> bool {
    false
}

/// Differs between the jobs of one run, and between runs.
fn temporary_name(path: &Path) -> String {
    let mut hasher = DefaultHasher::new();
    (path, std::process::id(), SystemTime::now()).hash(&mut hasher);
    format!(".glslc-rs-{:016x}.tmp", hasher.finish())
}
