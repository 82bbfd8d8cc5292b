//! The files by which pkg-config and CMake find the libraries. None names the prefix, so it can be moved.

use std::path::Path;

use anyhow::Result;

use super::libraries::{GLSLANG_MAJOR, SYSTEM_LIBRARIES};
use super::{copy_folder, write};

/// The releases whose interfaces these are. Builds compare them with their minimum.
const SHADERC_VERSION: &str = "2026.3.1";
const GLSLANG_MINOR_AND_PATCH: &str = "6.0";

pub fn install(libraries: &Path) -> Result<()> {
    let glslang_version = format!("{GLSLANG_MAJOR}.{GLSLANG_MINOR_AND_PATCH}");
    let static_link = format!("-lshaderc_combined {}", SYSTEM_LIBRARIES.join(" "));
    for (name, version, link) in [
        ("shaderc", SHADERC_VERSION, "-lshaderc"),
        ("shaderc_static", SHADERC_VERSION, &static_link),
        ("shaderc_combined", SHADERC_VERSION, &static_link),
        ("glslang", &glslang_version, "-lglslang"),
        ("spirv", &glslang_version, "-lSPIRV"),
    ] {
        write(&libraries.join(format!("pkgconfig/{name}.pc")), &pkg_config(name, version, link))?;
    }
    copy_folder(&testkit::repository().join("crates/capi/cmake"), &libraries.join("cmake/glslang"))
}

fn pkg_config(name: &str, version: &str, link: &str) -> String {
    let system = SYSTEM_LIBRARIES.join(" ");
    format!(
        "prefix=${{pcfiledir}}/../..\nlibdir=${{prefix}}/lib\nincludedir=${{prefix}}/include\n\n\
         Name: {name}\nDescription: glslc-rs, with the interface of {name}\nVersion: {version}\n\
         Cflags: -I${{includedir}}\nLibs: -L${{libdir}} {link}\nLibs.private: {system}\n"
    )
}
