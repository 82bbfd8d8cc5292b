//! The forms in which modules and their dependencies are written.

use std::path::Path;

use glslc_rs::Module;

#[derive(Clone, PartialEq, Eq)]
pub enum Format {
    Binary,
    Assembly,
    /// Hexadecimal words with commas between them.
    Numbers,
    /// The same in braces.
    Initializer,
    /// A C header with an array of this name.
    Header(String),
    /// The same with bytes for words.
    Bytes(String),
}

impl Format {
    pub fn encode(&self, module: &Module) -> Vec<u8> {
        self.encode_words(module.words()).unwrap_or_else(|| module.disassemble().into())
    }

    /// None for assembly.
    pub fn encode_words(&self, words: &[u32]) -> Option<Vec<u8>> {
        let bytes = || words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
        let numbers = || {
            let line = |words: &[u32]| words.iter().map(|word| format!("{word:#010x}")).collect::<Vec<_>>().join(",");
            words.chunks(4).map(line).collect::<Vec<_>>().join(",\n")
        };
        Some(match self {
            Self::Binary => bytes(),
            Self::Assembly => return None,
            Self::Numbers => format!("{}\n", numbers()).into(),
            Self::Initializer => format!("{{{}}}\n", numbers()).into(),
            Self::Bytes(name) => {
                let line =
                    |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:#04x}")).collect::<Vec<_>>().join(", ");
                let lines: Vec<String> = bytes().chunks(16).map(line).collect();
                format!("const unsigned char {name}[] = {{\n{}\n}};\n", lines.join(",\n")).into()
            }
            Self::Header(name) => format!("#pragma once\nconst uint32_t {name}[] = {{\n{}\n}};\n", numbers()).into(),
        })
    }
}

pub fn json(value: &impl serde::Serialize) -> Result<Vec<u8>, crate::messages::Failure> {
    Ok((serde_json::to_string_pretty(value).map_err(|error| error.to_string())? + "\n").into())
}

/// One line, which is what builds that parse it by hand expect.
pub fn make_rule<'a>(target: &Path, files: impl Iterator<Item = &'a Path>, is_escaped: bool) -> Vec<u8> {
    let spell = |path: &Path| -> Vec<u8> {
        let escape = |byte: u8| match byte {
            b' ' | b'#' | b':' | b'[' | b']' | b'\\' if is_escaped => Some(b'\\'),
            b'$' if is_escaped => Some(b'$'),
            _ => None,
        };
        path.as_os_str().as_encoded_bytes().iter().flat_map(|&byte| escape(byte).into_iter().chain([byte])).collect()
    };
    [spell(target), b": ".into(), files.map(spell).collect::<Vec<_>>().join(&b' '), b"\n".into()].concat()
}
