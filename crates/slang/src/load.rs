//! Reads the modules that a shader imports, and then the part of the library that they all name.

use catalog::{Language, codes};
use preprocess::{Imported, Kind, Loader, Unit, limits};
use source::Position;

/// A shader with all that it needs.
pub struct Loaded {
    pub unit: Unit,
    pub(crate) parts: Vec<Part>,
}

/// Files that see each other's `internal` declarations have the same one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ModuleId(pub Position);

#[derive(Default)]
pub(crate) struct Part {
    pub start: Position,
    pub module: ModuleId,
    /// Whether the file names its module.
    pub is_declared: bool,
    /// Whether it asks for GLSL's builtins and operators, with `#version` or `import glsl`.
    pub is_glsl: bool,
    /// The first token of each part that it imports.
    pub imports: Vec<Position>,
}

pub fn load(mut loader: Loader) -> Loaded {
    let mut parts = Vec::new();
    if loader.unit().language == Language::Slang {
        read_imports(&mut loader, 0, ModuleId(0), &mut parts, &mut Vec::new());
    } else {
        parts.push(Part::default());
    }
    let names = &loader.unit().vocabulary.names;
    let implied = names.get("as").or(names.get("none")).map(|_| &b"Optional"[..]);
    let text = match loader.unit().index.as_ref().is_some_and(|index| index.borrow().asks_for_candidates()) {
        true => crate::library::whole_text(),
        false => crate::library::text(names.symbols_from(0).map(|name| names.bytes(name)).chain(implied)),
    };
    let start = loader.append("<library>", &text);
    parts.push(Part { start, module: ModuleId(start), ..Part::default() });
    Loaded { unit: loader.finish(), parts }
}

/// `open` has the modules that are waiting for this one.
fn read_imports(
    loader: &mut Loader,
    start: Position,
    module: ModuleId,
    parts: &mut Vec<Part>,
    open: &mut Vec<Position>,
) {
    let unit = loader.unit();
    let starts_line = |at: Position| {
        at == start
            || unit.kind(at - 1) != Kind::Identifier
            || matches!(unit.spelling(at - 1), b"__exported" | b"public")
    };
    let keywords = (start..).take_while(|&at| unit.kind(at) != Kind::End).filter(|&at| {
        matches!(unit.spelling(at), b"import" | b"__import" | b"__include" | b"module" | b"implementing")
            && matches!(unit.kind(at + 1), Kind::Identifier | Kind::String)
            && starts_line(at)
    });
    let (declarations, imports): (Vec<Position>, Vec<Position>) =
        keywords.partition(|&at| matches!(unit.spelling(at), b"module" | b"implementing"));
    let is_glsl = unit.glsl_versions.last().is_some_and(|&at| at >= start)
        || imports.iter().any(|&at| unit.spelling(at + 1) == b"glsl");
    parts.push(Part { start, module, is_declared: !declarations.is_empty(), is_glsl, imports: Vec::new() });
    let own = parts.len() - 1;
    open.push(start);
    for at in imports {
        let is_part_of_module = loader.unit().spelling(at) == b"__include";
        let imported = import(loader, at + 1);
        parts[own].imports.extend(imported.map(|(Imported::New(first) | Imported::Known(first))| first));
        match imported {
            _ if open.len() > limits::INCLUDE_DEPTH => {
                let message = format!("imports are nested deeper than the limit of {}", limits::INCLUDE_DEPTH);
                loader.fail(codes::LIMIT, at, message);
            }
            Some(Imported::New(first)) => {
                read_imports(loader, first, if is_part_of_module { module } else { ModuleId(first) }, parts, open);
            }
            Some(Imported::Known(first)) if open.contains(&first) && !is_part_of_module => {
                loader.fail(codes::IMPORT, at + 1, "this module imports itself, directly or through others".to_owned());
            }
            _ => {}
        }
    }
    open.pop();
}

/// `a.b_c` is the file `a/b_c.slang` or `a/b-c.slang`.
fn import(loader: &mut Loader, name: Position) -> Option<Imported> {
    let unit = loader.unit();
    let tokens = (name..).take_while(|&at| matches!(unit.kind(at), Kind::Identifier | Kind::Dot | Kind::String));
    let stem: String = tokens.map(|at| if unit.kind(at) == Kind::Dot { "/".into() } else { unit.text(at) }).collect();
    let stem = stem.trim_matches('"').trim_end_matches(".slang");
    if unit.is_truncated || stem == "glsl" {
        return None;
    }
    let path = format!("{stem}.slang");
    let found =
        loader.import(name, &path).or_else(|reason| loader.import(name, &path.replace('_', "-")).or(Err(reason)));
    found.map_err(|reason| loader.fail(codes::IMPORT, name, format!("cannot import `{path}`: {reason}"))).ok()
}
