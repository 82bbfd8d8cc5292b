//! A shader's text with its options, and how the preprocessor reads it and its includes.

use std::borrow::Cow;
use std::collections::btree_map::{BTreeMap, Entry};
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use catalog::{Api, Version};

use crate::include::read_include;
use crate::{Compiler, Error, Include, IncludeRequest, IncludeStyle, Language, Stage};

const IGNORED_DIRS: &str = " (`includer` replaces the include folders, and `overlay_includer` keeps them)";

type Macros<'a> = Cow<'a, [(String, Option<String>)]>;

pub(crate) struct Input<'a> {
    pub options: &'a Compiler,
    pub name: Cow<'a, str>,
    /// Unless the text was given.
    pub file: Option<Cow<'a, Path>>,
    pub text: Cow<'a, [u8]>,
}

impl<'a> Input<'a> {
    pub fn given(options: &'a Compiler, name: &'a str, text: &'a [u8]) -> Self {
        Self { options, name: name.into(), file: None, text: text.into() }
    }

    pub fn read(options: &'a Compiler, path: impl Into<Cow<'a, Path>>) -> Result<Self, Error> {
        let path = path.into();
        let text = read_bounded(&path).map_err(|error| Error::unreadable(&path, error))?;
        Ok(Self { options, name: path.to_string_lossy().into_owned().into(), file: Some(path), text: text.into() })
    }

    fn path(&self) -> &Path {
        self.file.as_deref().unwrap_or(Path::new(&*self.name))
    }

    pub fn language(&self) -> Language {
        self.options.language.or_else(|| Language::from_path(&*self.name)).unwrap_or_default()
    }

    /// The stage, unless the text names another.
    pub fn likely_stage(&self) -> Option<Stage> {
        self.options.stage.or(self.options.default_stage).or_else(|| Stage::from_path(&*self.name))
    }

    /// Those of the language, and then those of the options.
    pub fn macros(&self) -> Macros<'a> {
        #[cfg(feature = "slang")]
        if self.language() != Language::Glsl {
            let by_name = || crate::hlsl::suggested_stage(&self.name);
            let stage = self.likely_stage().or_else(by_name).map(Stage::to_catalog);
            let own = slang::predefined_macros(self.language().to_catalog(), stage, &self.options.slang).into_iter();
            let own = own.filter(|own| self.options.macros.iter().all(|given| given.0 != own.0));
            let own = own.map(|(name, value)| (name.to_owned(), Some(value.to_owned())));
            return own.chain(self.options.macros.clone()).collect();
        }
        Cow::Borrowed(&self.options.macros)
    }

    pub fn for_preprocessor<'p>(&'p self, macros: &'p Macros, file_is_named: bool) -> preprocess::Input<'p> {
        let (options, target) = (self.options, self.options.catalog_target());
        let implied_version = matches!(target.api, Api::OpenGlSource | Api::RelaxedVulkan).then_some(Version::ES_100);
        let default_version = options.default_glsl_version.map(|version| version.0).or(implied_version);
        preprocess::Input {
            name: &self.name,
            text: &self.text,
            language: self.language().to_catalog(),
            stage: options.stage.map(Stage::to_catalog),
            default_stage: self.likely_stage().map(Stage::to_catalog),
            target,
            forced_version: options.glsl_version.map(|version| version.0),
            default_version: default_version.filter(|_| self.language() == Language::Glsl),
            preamble: &options.preamble,
            include_needs_extension: options.include_needs_extension,
            file_is_named,
            macros,
            cache: Some(&options.tokens),
            is_file: self.file.is_some(),
            reader: preprocess::Readership::Compiler,
        }
    }
}

/// Reads no more than shows that a file is too long, so that an endless one is refused too.
pub(crate) fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let (file, most) = (std::fs::File::open(path)?, preprocess::limits::INPUT_BYTES as u64 + 1);
    // With a spare byte, finding the end needs no more room.
    let mut text = Vec::with_capacity(file.metadata().map_or(0, |known| known.len().min(most)) as usize + 1);
    file.take(most).read_to_end(&mut text)?;
    Ok(text)
}

/// Finds what a shader includes and imports, and remembers it.
#[derive(Default)]
pub(crate) struct Includes {
    /// Each file once, in the order of reading.
    pub files: Vec<PathBuf>,
    /// Why an include failed.
    pub cause: Option<io::Error>,
    names: BTreeMap<PathBuf, String>,
    /// The included files that are being read, outermost first.
    open: Vec<PathBuf>,
    /// The imported module that those are in.
    module: Option<PathBuf>,
    /// By the spelling of their paths. Most headers are included several times.
    read: BTreeMap<OsString, Found>,
}

#[derive(Clone)]
struct Found {
    path: PathBuf,
    included: preprocess::Included,
}

impl From<Include> for Found {
    fn from(Include { name, path, identity, text }: Include) -> Self {
        Self { path, included: preprocess::Included { name, identity, text: text.into() } }
    }
}

impl Includes {
    pub fn find(
        &mut self,
        input: &Input,
        request: &preprocess::IncludeRequest,
    ) -> Result<preprocess::Included, String> {
        let preprocess::IncludeRequest { path, from, depth, style } = *request;
        let is_import = style == preprocess::IncludeStyle::Import;
        let style = if style == preprocess::IncludeStyle::Angled { IncludeStyle::Angled } else { IncludeStyle::Quoted };
        self.open.resize(depth - 1, PathBuf::new());
        let importer = || self.names.iter().find(|known| known.1 == from).map(|known| known.0);
        let from_path = if is_import { importer() } else { self.open.last().or(self.module.as_ref()) };
        let from_path = from_path.map_or(input.path(), PathBuf::as_path);
        let request = IncludeRequest { path, style, from, from_path, depth };
        let found = match input.options.only_files().filter(|_| !is_import) {
            Some(files) => files.search(&request, |path| read_once(&mut self.read, path)),
            None => input.options.include(&request).map(|found| match is_import {
                true => Include { identity: found.module_identity(), ..found }.into(),
                false => found.into(),
            }),
        };
        let Found { path, included } = found.map_err(|error| {
            let hint = if input.options.ignores_include_dirs() { IGNORED_DIRS } else { "" };
            format!("{}{hint}", self.cause.insert(error))
        })?;
        if path != input.path() && self.names.insert(path.clone(), included.name.clone()).is_none() {
            self.files.push(path.clone());
        }
        if is_import {
            self.module = Some(path)
        } else {
            self.open.push(path)
        }
        Ok(included)
    }
}

fn read_once(read: &mut BTreeMap<OsString, Found>, path: &Path) -> io::Result<Found> {
    Ok(match read.entry(path.into()) {
        Entry::Occupied(known) => known.get().clone(),
        Entry::Vacant(new) => new.insert(read_include(path)?.into()).clone(),
    })
}
