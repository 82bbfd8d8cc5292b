//! The catalog's words, as an editor shows them.

use catalog::{
    BuiltinBlock, Dialect, ExtensionSet, Family, Gate, Home, Layout, Meaning, Missing, Overload, Passing, Pattern,
    Version, Word,
};
use source::index::{Description, Role};

pub(crate) fn passed(passing: Passing, ty: String) -> String {
    match passing {
        Passing::Out => format!("out {ty}"),
        Passing::InOut | Passing::RefMut => format!("inout {ty}"),
        Passing::In | Passing::Ref => ty,
    }
}

pub(crate) fn pattern(pattern: Pattern) -> String {
    match pattern {
        Pattern::Exact(ty) => ty.to_string(),
        Pattern::Array(element, 0) => format!("{element}[]"),
        Pattern::Array(element, length) => format!("{element}[{length}]"),
        Pattern::Family(Family::Rest) => "...".to_owned(),
        Pattern::Family(family) => format!("<{family:?}>"),
        Pattern::Long(scalar, length) => format!("vector<{}, {length}>", scalar.names().0),
        Pattern::Like(index) => format!("<as argument {}>", index + 1),
    }
}

/// Adds what it takes to pass a gate, if this shader would not without its extensions, or as one of the first version.
fn with_needs(mut description: Description, gate: Gate, dialect: &Dialect) -> Description {
    let plain = Dialect { extensions: ExtensionSet::default(), ..*dialect };
    let first = Version { number: if dialect.version.is_es() { 100 } else { 110 }, ..dialect.version };
    if let Some(closed) = [plain, Dialect { version: first, ..plain }].iter().find(|lesser| !gate.is_open(lesser)) {
        description.facts.push(Missing::explain([gate], closed).describe("It", closed).message + ".");
    }
    description
}

fn signature(word: Word, row: &Overload) -> Description {
    let parameter = |param: &catalog::Param| match (passed(param.passing, pattern(param.ty)), param.role) {
        (ty, catalog::Role::Other) => ty,
        (ty, role) => format!("{ty} {}", format!("{role:?}").to_lowercase()),
    };
    let head = format!("{} {}", pattern(row.result), word.name());
    Description::callable(word.name(), Role::Function, &head, row.params.rows().iter().map(parameter).collect())
}

pub(crate) fn overload(word: Word, row: &Overload, dialect: &Dialect) -> Description {
    with_needs(signature(word, row), row.gate, dialect)
}

/// Each row of a word that a name in code can stand for, and whose gate `admits`.
fn rows(word: Word, admits: impl Fn(Gate) -> bool + Copy) -> impl Iterator<Item = (Description, Gate)> {
    let name = word.name();
    let functions =
        word.overloads().iter().filter(move |row| admits(row.gate)).map(move |row| (signature(word, row), row.gate));
    let constants = word.constants().iter().filter(move |row| admits(row.gate));
    let constants = constants
        .map(move |row| (Description::new(name, Role::Constant, format!("const {} {name}", row.ty)), row.gate));
    let variables = word.variables().iter().filter(move |row| admits(row.gate)).map(move |row| {
        let direction = match row.home {
            Home::Alone(catalog::Direction::In) => "in ",
            Home::Alone(catalog::Direction::Out) => "out ",
            Home::Uniform => "uniform ",
            Home::Block(_) => "",
        };
        let ty = row.structure.map_or_else(|| row.element.to_string(), |structure| structure.name().to_owned());
        let sizes = "[]".repeat(row.extents.iter().flatten().count());
        (Description::new(name, Role::Variable, format!("{direction}{ty} {name}{sizes}")), row.gate)
    });
    let blocks = BuiltinBlock::all().iter().filter(move |row| row.instance == Some(word) && admits(row.gate));
    let blocks = blocks
        .map(move |row| (Description::new(name, Role::Variable, format!("{} {name}[]", row.name.name())), row.gate));
    let keywords = word.keywords().iter().filter(move |row| row.meaning != Meaning::Reserved && admits(row.gate)).map(
        move |row| {
            let is_type = matches!(row.meaning, Meaning::Type(_) | Meaning::Generic(_) | Meaning::Footprint(_));
            (Description::new(name, if is_type { Role::Type } else { Role::Keyword }, name), row.gate)
        },
    );
    functions.chain(constants).chain(variables).chain(blocks).chain(keywords)
}

/// All that a word can mean here or, if it is not available, anywhere.
pub fn meanings(word: Word, dialect: &Dialect) -> Vec<Description> {
    let is_open = |gate: Gate| gate.is_open(dialect);
    let is_available = rows(word, is_open).next().is_some();
    let all = rows(word, |gate| !is_available || is_open(gate));
    all.map(|(description, gate)| with_needs(description, gate, dialect)).collect()
}

/// What is available, and what starts with `prefix` and lacks only an extension.
pub fn builtins(dialect: &Dialect, prefix: Option<&str>) -> Vec<Description> {
    let lacks_extension = |gate: Gate| !Missing::explain([gate], dialect).extensions.is_empty();
    let offer = |word: Word| {
        let open = rows(word, |gate| gate.is_open(dialect)).next().map(|row| row.0);
        open.or_else(|| {
            let (description, gate) = prefix
                .filter(|prefix| word.name().starts_with(prefix))
                .and_then(|_| rows(word, lacks_extension).next())?;
            Some(with_needs(description, gate, dialect))
        })
    };
    Word::all().filter_map(offer).collect()
}

/// A word inside `layout(...)`, if the shader can have it there.
pub fn layout(word: Word, dialect: &Dialect) -> Option<Description> {
    let row = word.layouts().iter().find(|row| row.gate.is_open(dialect))?;
    let takes_value = matches!(row.meaning, Layout::Value(_) | Layout::ModeValue(..) | Layout::DecorateValue(_));
    let code = format!("layout({}{})", word.name(), if takes_value { " = N" } else { "" });
    Some(with_needs(Description::new(word.name(), Role::Keyword, code), row.gate, dialect))
}
