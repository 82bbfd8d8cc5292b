//! Writes outputs so that a file is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path == Path::new("-") {
        let mut stdout = io::stdout().lock();
        return stdout.write_all(bytes).and_then(|()| stdout.flush());
    }
    match fs::symlink_metadata(path) {
        Ok(old) if old.is_symlink() => match path.canonicalize() {
            Ok(target) if target.is_file() => write(&target, bytes),
            _ => fs::write(path, bytes),
        },
        // A device or a pipe must stay what it is.
        Ok(old) if !old.is_file() => fs::write(path, bytes),
        old => replace(path, bytes, old.ok().map(|old| old.permissions())),
    }
}

fn replace(path: &Path, bytes: &[u8], permissions: Option<fs::Permissions>) -> io::Result<()> {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let name = format!(".glslc-rs.{}.{}.tmp", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
    let temporary = path.with_file_name(name);
    let mut file = File::create_new(&temporary)?;
    let written = file.write_all(bytes).and_then(|()| permissions.map_or(Ok(()), |old| file.set_permissions(old)));
    drop(file);
    written.and_then(|()| fs::rename(&temporary, path)).inspect_err(|_| _ = fs::remove_file(&temporary))
}
