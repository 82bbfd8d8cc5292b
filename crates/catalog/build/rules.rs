//! The `allow` statements, which say where a module may have what.

use crate::Definitions;
use crate::output::{Output, option};
use crate::reader::{Statement, of_kind};

pub fn compile(statements: &[Statement], definitions: &Definitions, output: &mut Output) {
    for statement in of_kind(statements, "allow") {
        let mut cursor = statement.start();
        let kind = cursor.next();
        let (names, texts) = cursor.rest.split_at(cursor.rest.iter().take_while(|word| !word.starts_with('"')).count());
        let mut texts = texts.iter().map(|text| output.text(text.trim_matches('"')));
        let subject = texts.next().unwrap_or_else(|| statement.fail("the rule needs a description"));
        let fields = format!(
            "subject:{subject},help:{},gate:{},unless:{}",
            option(texts.next()),
            output.gate(&definitions.gates.of(statement)),
            definitions.spv.needs_in("unless", [statement], output),
        );
        for name in names {
            let value = construct_value(statement, kind, name, definitions);
            output.push("TargetRule", format!("TargetRule{{construct:Construct::{kind}({value}),{fields}}}"));
        }
    }
}

fn construct_value(statement: &Statement, kind: &str, name: &str, definitions: &Definitions) -> String {
    match kind {
        "ExecutionScope" | "MemoryScope" | "OrderedScope" => {
            definitions.spv.number(statement, "Scope", name).to_string()
        }
        "Use" | "Read" => definitions.spv.value(statement, "StorageClass", name),
        _ => definitions.spv.value(statement, kind, name),
    }
}
