//! `glslang_resource_t`, the limits.

use std::ffi::{CString, c_char, c_int};
use std::sync::LazyLock;

use glslc_rs::{Compiler, Limit};

use crate::enums::{self, LIMIT_COUNT};
use crate::text;

const SWITCHES: [&str; 9] = [
    "nonInductiveForLoops",
    "whileLoops",
    "doWhileLoops",
    "generalUniformIndexing",
    "generalAttributeMatrixVectorIndexing",
    "generalVaryingIndexing",
    "generalSamplerIndexing",
    "generalVariableIndexing",
    "generalConstantMatrixVectorIndexing",
];

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Resources {
    /// In the order of libshaderc's limits.
    values: [c_int; LIMIT_COUNT],
    /// Bytes, since programs leave these unset.
    switches: [u8; SWITCHES.len()],
}

/// What `glslangValidator -c` prints. glslc has other defaults.
pub static DEFAULTS: Resources = Resources {
    values: [
        32, 6, 32, 32, 64, 4096, 64, 32, 80, 32, 4096, 32, 128, 8, 16, 16, 15, -8, 7, 8, 65535, 65535, 65535, 1024,
        1024, 64, 1024, 16, 8, 8, 1, 60, 64, 64, 128, 128, 8, 8, 8, 0, 0, 0, 0, 0, 8, 8, 16, 256, 1024, 1024, 64, 128,
        128, 16, 1024, 4096, 128, 128, 16, 1024, 120, 32, 64, 16, 0, 0, 0, 0, 8, 8, 1, 0, 0, 0, 0, 1, 1, 16384, 4, 64,
        8, 8, 4, 256, 512, 32, 1, 1, 32, 1, 1, 4, 256, 256, 128, 128, 128, 128, 128, 128, 4, 1,
    ],
    switches: [1; SWITCHES.len()],
};

impl Resources {
    pub fn apply(&self, compiler: Compiler) -> Compiler {
        let limits = (0..).zip(self.values).filter_map(|(number, value)| Some((enums::limit(number)?, value)));
        let changed = limits.filter(|&(limit, value)| value != limit.default_value());
        let off = SWITCHES.into_iter().zip(self.switches).filter(|&(_, value)| value == 0);
        let off = off.filter_map(|(name, _)| Some((Limit::from_name(name)?, 0)));
        changed.chain(off).fold(compiler, |compiler, (limit, value)| compiler.limit(limit, value))
    }

    fn set(&mut self, name: &str, value: c_int) {
        if let Some(at) = enums::limit_names().position(|own| own == name) {
            self.values[at] = value;
        } else if let Some(at) = SWITCHES.iter().position(|&own| own == name) {
            self.switches[at] = (value != 0).into();
        }
    }

    fn to_text(self) -> String {
        let values = self.values.into_iter().chain(self.switches.map(c_int::from));
        enums::limit_names().chain(SWITCHES).zip(values).map(|(name, value)| format!("{name} {value}\n")).collect()
    }
}

#[unsafe(no_mangle)]
extern "C" fn glslang_default_resource() -> &'static Resources {
    &DEFAULTS
}

#[unsafe(no_mangle)]
extern "C" fn glslang_default_resource_string() -> *const c_char {
    static TEXT: LazyLock<CString> = LazyLock::new(|| text::to_c(&DEFAULTS.to_text()));
    TEXT.as_ptr()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glslang_decode_resource_limits(resources: Option<&mut Resources>, config: *const c_char) {
    let Some(resources) = resources else { return };
    // SAFETY: the header asks for a terminated string.
    let config = unsafe { text::terminated(config) };
    let mut words = config.split_whitespace();
    while let (Some(name), Some(Ok(value))) = (words.next(), words.next().map(str::parse)) {
        resources.set(name, value);
    }
}

/// The ABI promises this room. It is the caller's alone: nothing here reads or writes it.
#[unsafe(no_mangle)]
extern "C" fn glslang_resource() -> *mut Resources {
    static mut ROOM: Resources = Resources { values: [0; LIMIT_COUNT], switches: [0; SWITCHES.len()] };
    &raw mut ROOM
}
