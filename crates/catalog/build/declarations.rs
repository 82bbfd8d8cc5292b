//! Extensions, features, stages, macros, keywords, layout qualifiers and attributes.

use std::collections::BTreeMap;

use crate::Definitions;
use crate::gates::{Gate, stage_index};
use crate::output::Output;
use crate::reader::{Statement, of_kind};
use crate::type_sets::{Bindings, scalar_of};
use crate::types::{BuiltinType, Scalar};

pub fn compile(statements: &[Statement], definitions: &Definitions, output: &mut Output) {
    output.items += &definitions.spv.constants();
    features(definitions, output);
    arithmetic(statements, definitions, output);
    capabilities(statements, definitions, output);
    type_keywords(statements, definitions, output);
    replacements(statements, output);
    implicit_arguments(statements, output);
    for statement in statements {
        match statement.kind.as_str() {
            "extension" => extension(statement, definitions, output),
            "stage" => stage(statement, definitions, output),
            "opaque" => opaque(statement, definitions, output),
            "macro" | "keyword" | "layout" | "attribute" => words(statement, definitions, output),
            _ => {}
        }
    }
}

fn features(definitions: &Definitions, output: &mut Output) {
    let (mut variants, mut rows) = (String::new(), Vec::new());
    for (name, sources) in &definitions.gates.features {
        // A feature without a description only abbreviates a gate within the tables.
        let Some(description) = sources[0].head.get(1) else { continue };
        let gate = output.gate(&definitions.gates.feature(name).unwrap_or_default());
        rows.push(format!("({gate},{})", output.text(description.trim_matches('"'))));
        variants += &format!("{name},");
    }
    output.items += &format!(
        "/// A part of the language that the compiler implements in Rust, and the tables gate.\n\
         #[derive(Clone, Copy, Debug, PartialEq, Eq)]\npub enum Feature {{{variants}}}\n\
         pub(crate) static FEATURES: [(Gate, Text); {}] = [{}];\n\
         pub(crate) const EXTENSION_COUNT: usize = {};\n",
        rows.len(),
        rows.join(",\n"),
        definitions.gates.extensions.len(),
    );
}

fn replacements(statements: &[Statement], output: &mut Output) {
    let mut rows = Vec::new();
    for statement in of_kind(statements, "replaced") {
        let mut cursor = statement.start();
        let old = cursor.until(&["="]);
        cursor.expect("=");
        let new = output.word(cursor.next());
        cursor.finish();
        rows.extend(old.iter().map(|name| format!("({},{new})", output.text(name))));
    }
    output.items += &format!("pub(crate) static REPLACED: [(Text, Word); {}] = [{}];\n", rows.len(), rows.join(","));
}

fn implicit_arguments(statements: &[Statement], output: &mut Output) {
    let mut rows = Vec::new();
    for statement in of_kind(statements, "implicit") {
        let mut cursor = statement.start();
        let function = output.word(cursor.next());
        cursor.expect("=");
        rows.extend(cursor.rest.iter().map(|argument| format!("({function},{})", output.word(argument))));
    }
    output.items += &format!("pub(crate) static IMPLICIT: [(Word, Word); {}] = [{}];\n", rows.len(), rows.join(","));
}

fn arithmetic(statements: &[Statement], definitions: &Definitions, output: &mut Output) {
    let mut gates = vec![Gate::default(); Scalar::ALL.len()];
    for statement in of_kind(statements, "arithmetic") {
        for (ty, _) in definitions.types.members(statement.start()) {
            let scalar = scalar_of(ty).unwrap_or_else(|| statement.fail("expected scalars")) as usize;
            gates[scalar] = gates[scalar].or(&definitions.gates.of(statement));
        }
    }
    let rows: Vec<String> = gates.iter().map(|gate| output.gate(gate)).collect();
    output.items += &format!("pub(crate) static ARITHMETIC_GATES: [Gate; {}] = [{}];\n", rows.len(), rows.join(","));
}

fn capabilities(statements: &[Statement], definitions: &Definitions, output: &mut Output) {
    let mut rows = BTreeMap::new();
    for statement in of_kind(statements, "capability") {
        for name in &statement.head {
            let number = definitions.spv.number(statement, "Capability", name);
            if rows.insert(number, definitions.spv.needs([statement], output)).is_some() {
                statement.fail(format!("`{name}` already has a row"));
            }
        }
    }
    for (number, needs) in rows {
        output.push("CapabilityRow", format!("CapabilityRow{{capability:Capability({number}),needs:{needs}}}"));
    }
}

fn extension(statement: &Statement, definitions: &Definitions, output: &mut Output) {
    let gates = &definitions.gates;
    let index = |name| gates.extension(name).unwrap_or_else(|| statement.fail(format!("no extension `{name}`")));
    let name = statement.start().next();
    output.define_extension(name, index(name));
    let known = gates.clause(statement, "exists").unwrap_or_else(Gate::always);
    let row = format!(
        "ExtensionRow{{name:{},known:{},advertised:{},accepted:{},implies:{},needs:{}}}",
        output.text(name),
        output.gate(&known),
        output.gate(&gates.of(statement).and(&known)),
        output.gate(&gates.clause(statement, "accept").unwrap_or_else(Gate::always)),
        output.extensions(statement.words("implies").map(index)),
        definitions.spv.needs([statement], output),
    );
    output.push("ExtensionRow", row);
}

fn stage(statement: &Statement, definitions: &Definitions, output: &mut Output) {
    let mut cursor = statement.start();
    let stage = stage_index(cursor.next()).unwrap_or_else(|| statement.fail("no such stage"));
    cursor.expect("=");
    let (model, gate) = (cursor.next(), output.gate(&definitions.gates.of(statement)));
    cursor.finish();
    let needs = definitions.spv.needs([statement], output);
    let fields = format!("stage:Stage::ALL[{stage}].0,model:spirv::ExecutionModel::{model},gate:{gate},needs:{needs}");
    output.push("StageModel", format!("StageModel{{{fields}}}"));
}

fn opaque(statement: &Statement, definitions: &Definitions, output: &mut Output) {
    let mut cursor = statement.start();
    let name = output.text(cursor.next());
    cursor.expect("=");
    let (kind, op) = (cursor.next(), definitions.spv.value(statement, "Op", cursor.next()));
    cursor.finish();
    let needs = definitions.spv.needs([statement], output);
    output.push("OpaqueRow", format!("OpaqueRow{{name:{name},kind:OpaqueKind::{kind},op:{op},needs:{needs}}}"));
}

/// The statements of the form `kind name... = meaning`.
fn words(statement: &Statement, definitions: &Definitions, output: &mut Output) {
    let mut cursor = statement.start();
    let names = cursor.until(&["="]);
    cursor.expect("=");
    let meaning = match cursor.rest {
        [variant, _, ty @ ..] if variant == "Type" => {
            format!("Type(BuiltinType({}))", definitions.types.ty(&mut statement.cursor(ty), &Bindings::new()).0)
        }
        tokens => definitions.spv.rust(statement, tokens),
    };
    let usable = definitions.gates.of(statement);
    let (gate, needs) = (output.gate(&usable), definitions.spv.needs([statement], output));
    let (table, fields) = match statement.kind.as_str() {
        "macro" => ("PredefinedMacro", format!("value:{meaning}")),
        "layout" => ("LayoutRow", format!("meaning:Layout::{meaning},needs:{needs}")),
        "attribute" => ("AttributeRow", format!("meaning:Attribute::{meaning},needs:{needs}")),
        _ => {
            let reserved = usable.or(&definitions.gates.clause(statement, "reserved").unwrap_or_default());
            ("Keyword", format!("meaning:Meaning::{meaning},reserved:{},needs:{needs}", output.gate(&reserved)))
        }
    };
    for name in names {
        output.define(name.trim_matches('"'), table, format!("{table}{{{fields},gate:{gate}}}"));
    }
}

struct TypeKeyword {
    ty: BuiltinType,
    gate: Gate,
    reserved: Gate,
    unreserved: Gate,
}

/// Each `type` statement adds a way to reach a type's name, and each `restrict` narrows all of them.
fn type_keywords(statements: &[Statement], definitions: &Definitions, output: &mut Output) {
    let mut keywords: BTreeMap<String, TypeKeyword> = BTreeMap::new();
    for statement in of_kind(statements, "type") {
        let gate = definitions.gates.of(statement);
        let reserved = definitions.gates.clause(statement, "reserved").unwrap_or_default();
        let unreserved = definitions.gates.clause(statement, "unreserved").unwrap_or_default();
        for (name, ty) in named_types(statement, definitions) {
            let new =
                || TypeKeyword { ty, gate: Gate::default(), reserved: Gate::default(), unreserved: Gate::default() };
            let keyword = keywords.entry(name).or_insert_with(new);
            keyword.gate = keyword.gate.or(&gate);
            keyword.reserved = keyword.reserved.or(&reserved);
            keyword.unreserved = keyword.unreserved.or(&unreserved);
        }
    }
    for statement in of_kind(statements, "restrict") {
        let gate = definitions.gates.of(statement);
        for (name, _) in named_types(statement, definitions) {
            keywords.entry(name).and_modify(|keyword| keyword.gate = keyword.gate.and(&gate));
        }
    }
    for (name, keyword) in keywords {
        let reserved = keyword.gate.or(&keyword.reserved).and(&keyword.unreserved.not());
        let (gate, reserved) = (output.gate(&keyword.gate), output.gate(&reserved));
        let meaning = format!("Meaning::Type(BuiltinType({}))", keyword.ty.0);
        let row = format!("Keyword{{meaning:{meaning},gate:{gate},reserved:{reserved},needs:run(0,0)}}");
        output.define(&name, "Keyword", row);
    }
}

fn named_types(statement: &Statement, definitions: &Definitions) -> Vec<(String, BuiltinType)> {
    let types = &definitions.types;
    match &statement.head[..] {
        [alias, equals, ty @ ..] if equals == "=" => {
            vec![(alias.clone(), types.ty(&mut statement.cursor(ty), &Bindings::new()))]
        }
        _ => types.members(statement.start()).into_iter().map(|(ty, _)| (types.name(ty).to_owned(), ty)).collect(),
    }
}
