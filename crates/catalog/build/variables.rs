//! Builtin constants, variables and blocks.

use std::collections::BTreeSet;

use crate::Definitions;
use crate::output::{Output, camel_case, flags, option};
use crate::reader::{Cursor, Statement, of_kind, parse_number};
use crate::type_sets::Bindings;
use crate::types::BuiltinType;

pub fn compile(statements: &[Statement], definitions: &Definitions, output: &mut Output) {
    for statement in statements {
        match statement.kind.as_str() {
            "const" => constant(statement, definitions, output),
            "block" => block(statement, statements, definitions, output),
            "struct" => structure(statement, definitions, output),
            "var" | "member" => {
                let (name, row) = variable(statement, definitions, output);
                output.define(name, "BuiltinVariable", row);
            }
            _ => {}
        }
    }
    limits(statements, output);
}

/// Rust names a limit by a constant, so that a wrong name cannot switch a check off.
fn limits(statements: &[Statement], output: &mut Output) {
    let is_limit = |statement: &&Statement| {
        let name = statement.start().next();
        name.starts_with("gl_Max") || name.starts_with("gl_Min") || statement.words("is").any(|flag| flag == "limit")
    };
    let names: BTreeSet<&str> =
        of_kind(statements, "const").filter(is_limit).map(|statement| statement.start().next()).collect();
    let mut items = String::new();
    for name in &names {
        items += &format!("pub const {}: Word = {};\n", &name["gl_".len()..], output.word(name));
    }
    let all: Vec<&str> = names.iter().map(|name| &name["gl_".len()..]).collect();
    output.items += &format!(
        "/// The constants that stand for a device's limits.\n#[allow(non_upper_case_globals)]\n\
         pub mod limit {{ use crate::Word; {items} pub const ALL: &[Word] = &[{}]; }}\n",
        all.join(",")
    );
}

pub fn precision(cursor: &mut Cursor) -> &'static str {
    let known = [("lowp", "Precision::Low"), ("mediump", "Precision::Medium"), ("highp", "Precision::High")];
    known.into_iter().find(|(word, _)| cursor.eat(word)).map_or("Precision::None", |found| found.1)
}

fn constant(statement: &Statement, definitions: &Definitions, output: &mut Output) {
    let mut cursor = statement.start();
    let name = cursor.next();
    cursor.expect(":");
    let (precision, ty) = (precision(&mut cursor), definitions.types.ty(&mut cursor, &Bindings::new()).0);
    cursor.expect("=");
    let values = [(); 3].map(|()| if cursor.rest.is_empty() { 0 } else { cursor.number() });
    cursor.finish();
    let gate = output.gate(&definitions.gates.of(statement));
    let needs = definitions.spv.needs([statement], output);
    let fields = format!("ty:BuiltinType({ty}),precision:{precision},values:{values:?},gate:{gate},needs:{needs}");
    output.define(name, "BuiltinConstant", format!("BuiltinConstant{{{fields}}}"));
}

fn extent(cursor: &mut Cursor) -> String {
    option(cursor.eat("[").then(|| {
        let extent = match cursor.until(&["]"]) {
            [] => "Extent::Implicit".to_owned(),
            [length, ..] if parse_number(length).is_some() => format!("Extent::Fixed({length})"),
            [name, ..] if name.starts_with("gl_") => format!("Extent::Limit(limit::{})", &name["gl_".len()..]),
            [name, ..] => format!("Extent::{}", camel_case(name)),
        };
        cursor.expect("]");
        extent
    }))
}

fn variable<'a>(statement: &'a Statement, definitions: &Definitions, output: &mut Output) -> (&'a str, String) {
    let mut cursor = statement.start();
    let block = (statement.kind == "member").then(|| output.word(cursor.next()));
    let name = cursor.next();
    cursor.expect(":");
    let home = match block {
        Some(block) => format!("Home::Block({block})"),
        None if cursor.eat("uniform") => "Home::Uniform".to_owned(),
        None => format!("Home::Alone(Direction::{})", camel_case(cursor.next())),
    };
    let precision = precision(&mut cursor);
    let structure = cursor.peek().starts_with("gl_").then(|| output.word(cursor.next()));
    let ty =
        if structure.is_some() { BuiltinType::VOID } else { definitions.types.ty(&mut cursor, &Bindings::new()) }.0;
    let extents = [extent(&mut cursor), extent(&mut cursor)].join(",");
    let stored_as = output.word(if cursor.eat("as") { cursor.next() } else { name });
    let builtin = option(cursor.eat("=").then(|| definitions.spv.value(statement, "BuiltIn", cursor.next())));
    let limit = option(cursor.eat("within").then(|| format!("limit::{}", cursor.next().trim_start_matches("gl_"))));
    cursor.finish();
    let gate = definitions.gates.of(statement);
    let present = gate.or(&definitions.gates.clause(statement, "reserved").unwrap_or_default());
    let row = format!(
        "BuiltinVariable{{name:{},stored_as:{stored_as},home:{home},element:BuiltinType({ty}),structure:{},\
         extents:[{extents}],precision:{precision},\
         builtin:{builtin},length_limit:{limit},flags:{},gate:{},present:{},needs:{}}}",
        output.word(name),
        option(structure),
        flags("VariableFlags", statement.words("is")),
        output.gate(&gate),
        output.gate(&present),
        definitions.spv.needs([statement], output),
    );
    (name, row)
}

fn structure(statement: &Statement, definitions: &Definitions, output: &mut Output) {
    let mut cursor = statement.start();
    let (name, mut fields) = (output.word(cursor.next()), Vec::new());
    cursor.expect("=");
    while !cursor.rest.is_empty() {
        let (precision, ty) = (precision(&mut cursor), definitions.types.ty(&mut cursor, &Bindings::new()).0);
        for name in cursor.until(&[","]) {
            fields
                .push(format!("BuiltinField{{name:{},ty:BuiltinType({ty}),precision:{precision}}}", output.text(name)));
        }
        cursor.eat(",");
    }
    let (gate, fields) = (output.gate(&definitions.gates.of(statement)), output.run("BuiltinField", fields));
    output.push("BuiltinStruct", format!("BuiltinStruct{{name:{name},gate:{gate},fields:{fields}}}"));
}

fn block(statement: &Statement, all: &[Statement], definitions: &Definitions, output: &mut Output) {
    let mut cursor = statement.start();
    let name = cursor.next();
    let instance = option((cursor.peek() != ":").then(|| output.word(cursor.next())));
    cursor.expect(":");
    let (direction, extent) = (camel_case(cursor.next()), extent(&mut cursor));
    cursor.finish();
    let members = of_kind(all, "member").filter(|member| member.head[0] == name);
    let members = members.map(|member| variable(member, definitions, output).1).collect();
    let row = format!(
        "BuiltinBlock{{name:{},instance:{instance},direction:Direction::{direction},extent:{extent},\
         gate:{},members:{}}}",
        output.word(name),
        output.gate(&definitions.gates.of(statement)),
        output.run("BuiltinVariable", members),
    );
    output.push("BuiltinBlock", row);
}
