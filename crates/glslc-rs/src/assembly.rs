//! SPIR-V assembly, apart from any shader.

use std::path::Path;

use catalog::codes;
use preprocess::limits::INPUT_BYTES;
use source::{Files, Severity, Span};

use crate::input::read_bounded;
use crate::outcome::Report;
use crate::{Compiler, Diagnostic, Error};

/// Any module as text, which [`Compiler::assemble_str`] and `spirv-as` take back. The text ends where the words stop
/// being instructions. This needs the feature `assembler`.
pub fn disassemble(words: &[u32]) -> String {
    emit::disassemble(words)
}

/// A module that was made of assembly. It is as valid as that text was.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assembled {
    words: Vec<u32>,
}

impl Assembled {
    /// The SPIR-V, as `VkShaderModuleCreateInfo` takes it.
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The SPIR-V, without a copy.
    pub fn into_words(self) -> Vec<u32> {
        self.words
    }

    /// The SPIR-V as the bytes of a `.spv` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }
}

/// These methods need the feature `assembler`.
impl Compiler {
    /// Assembles the SPIR-V assembly in a file.
    pub fn assemble_file(&self, path: impl AsRef<Path>) -> Result<Assembled, Error> {
        let path = path.as_ref();
        let text = read_bounded(path).map_err(|error| Error::unreadable(path, error))?;
        self.assemble(&path.to_string_lossy(), &text)
            .map_err(|error| Error::new(Report { diagnostics: vec![*error], files: vec![path.to_owned()] }, None))
    }

    /// Assembles text in the syntax of `spirv-as` and of [`Module::disassemble`](crate::Module::disassemble).
    /// Messages call it `name`. Of the options only the target and the SPIR-V version count, for the header.
    ///
    /// ```
    /// let module = glslc_rs::Compiler::new().assemble_str("a.spvasm", "OpCapability Shader")?;
    /// assert_eq!(module.words()[5..], [2 << 16 | 17, 1]);
    /// # Ok::<(), glslc_rs::Error>(())
    /// ```
    pub fn assemble_str(&self, name: &str, text: impl AsRef<[u8]>) -> Result<Assembled, Error> {
        self.assemble(name, text.as_ref())
            .map_err(|error| Error::new(Report { diagnostics: vec![*error], files: Vec::new() }, None))
    }

    fn assemble(&self, name: &str, text: &[u8]) -> Result<Assembled, Box<Diagnostic>> {
        if text.len() > INPUT_BYTES {
            let message = format!("the text is past the limit of {INPUT_BYTES} bytes");
            return Err(Diagnostic::of_file(name.to_owned(), codes::LIMIT, message).into());
        }
        match emit::assemble(text, self.catalog_target().spirv) {
            Ok(words) => Ok(Assembled { words }),
            Err(error) => Err(locate(error, name, text).into()),
        }
    }
}

fn locate(emit::AssemblyError { code, place, message }: emit::AssemblyError, name: &str, text: &[u8]) -> Diagnostic {
    let mut files = Files::default();
    let file = files.add(name.into(), text.to_vec(), None);
    let [start, end] = [place.start, place.end].map(|at| files[file].base + at as u32);
    let inner = source::Diagnostic::new(Severity::Error, code, Span { start, end }, 0, message);
    Diagnostic::resolve(inner, name.to_owned(), &files)
}
