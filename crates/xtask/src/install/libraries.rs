//! The libraries. Each shared one is linked from the one archive, with its own SONAME and exports.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::{copy, link, replace, succeed};

/// What Rust's standard library needs of the system.
pub const SYSTEM_LIBRARIES: [&str; 3] = ["-lpthread", "-lm", "-ldl"];

pub const GLSLANG_MAJOR: u32 = 16;

struct Shared {
    name: &'static str,
    major: u32,
    /// A pattern of the linker's.
    exports: &'static str,
    /// Libraries whose functions this one has too.
    aliases: &'static [&'static str],
}

/// Upstream calls the first `shaderc_shared`, and distributions call it `shaderc`.
const SHARED: [Shared; 3] = [
    Shared { name: "shaderc_shared", major: 1, exports: "shaderc_*;", aliases: &[] },
    Shared { name: "shaderc", major: 1, exports: "shaderc_*;", aliases: &[] },
    Shared {
        name: "glslang",
        major: GLSLANG_MAJOR,
        exports: "glslang_*; glslc_rs_*;",
        aliases: &["SPIRV", "glslang-default-resource-limits"],
    },
];

const ARCHIVE: &str = "libshaderc_combined.a";
/// Link lines name these. The linker takes each function from the first, and then has nothing more to look for.
const ARCHIVE_ALIASES: [&str; 10] = [
    "shaderc",
    "shaderc_shared",
    "shaderc_util",
    "glslang",
    "SPIRV",
    "glslang-default-resource-limits",
    "MachineIndependent",
    "GenericCodeGen",
    "OSDependent",
    "OGLCompiler",
];

pub fn install(archive: &Path, folder: &Path) -> Result<()> {
    copy(archive, &folder.join(ARCHIVE))?;
    ARCHIVE_ALIASES.iter().try_for_each(|name| link(ARCHIVE, &folder.join(format!("lib{name}.a"))))?;
    SHARED.iter().try_for_each(|library| library.install(archive, folder))
}

impl Shared {
    fn install(&self, archive: &Path, folder: &Path) -> Result<()> {
        let soname = format!("lib{}.so.{}", self.name, self.major);
        replace(&folder.join(&soname), |draft| self.link_from(archive, &soname, draft))?;
        link(&soname, &folder.join(format!("lib{}.so", self.name)))?;
        for alias in self.aliases {
            link(&soname, &folder.join(format!("lib{alias}.so")))?;
            link(&soname, &folder.join(format!("lib{alias}.so.{}", self.major)))?;
        }
        Ok(())
    }

    fn link_from(&self, archive: &Path, soname: &str, output: &Path) -> Result<()> {
        let script = output.with_extension("exports");
        std::fs::write(&script, format!("{{ global: {} local: *; }};", self.exports))?;
        let mut cc = Command::new(std::env::var_os("CC").unwrap_or_else(|| OsString::from("cc")));
        cc.args(["-shared", "-Wl,--gc-sections,--strip-debug,-z,defs,-z,relro,-z,now", "-o"]).arg(output);
        cc.arg(format!("-Wl,-soname,{soname}")).args(["-Xlinker", "--version-script", "-Xlinker"]).arg(script);
        succeed(cc.arg("-Wl,--whole-archive").arg(archive).arg("-Wl,--no-whole-archive").args(SYSTEM_LIBRARIES))
    }
}
