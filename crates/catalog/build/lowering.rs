//! The right-hand side of a function's row: its instruction and how the operands are made.

use crate::Definitions;
use crate::functions::Instance;
use crate::output::{Output, camel_case, flags};
use crate::reader::{Cursor, parse_number};
use crate::type_sets::{Binding, scalar_of};
use crate::types::{Scalar, ScalarKind};

const EFFECTS: [&str; 5] = ["pure", "reads", "convergent", "writes", "terminates"];

/// `present` counts the leading `parameters` that this overload has.
pub fn compile(
    mut cursor: Cursor,
    instance: &Instance,
    parameters: &[&str],
    present: usize,
    definitions: &Definitions,
    output: &mut Output,
) -> String {
    let statement = cursor.statement;
    let mut template = Template { instance, parameters, present, definitions, output, steps: Vec::new() };
    let hook = if cursor.eat("hook") { cursor.next() } else { "None" };
    let instruction = match cursor.peek() {
        "(" => "Instruction::Core(Op(0))".to_owned(),
        _ => template.instruction(&mut cursor),
    };
    if cursor.peek() == "(" {
        template.operands(&mut cursor);
    } else if hook == "None" {
        template.steps.extend((0..present).map(|index| format!("Step::Argument({index})")));
    }
    let outputs = template.outputs(&mut cursor);
    let steps = template.steps;
    let (effects, others): (Vec<&str>, _) = statement.words("is").partition(|word| EFFECTS.contains(word));
    let row = format!(
        "Lowering{{hook:Hook::{hook},instruction:{instruction},operands:{},outputs:{},effect:Effect::{},flags:{},\
         needs:{}}}",
        output.run("Step", steps),
        output.run("Output", outputs),
        camel_case(effects.last().unwrap_or(&"writes")),
        flags("LoweringFlags", others),
        definitions.spv.needs(instance.sources.iter().copied().chain([statement]), output),
    );
    output.run("Lowering", vec![row])
}

struct Template<'a> {
    instance: &'a Instance<'a>,
    parameters: &'a [&'a str],
    present: usize,
    definitions: &'a Definitions,
    output: &'a mut Output,
    steps: Vec<String>,
}

impl Template<'_> {
    fn instruction(&mut self, cursor: &mut Cursor) -> String {
        let name = self.choose(cursor);
        match name.rsplit_once('.') {
            Some(("std", name)) => format!("Instruction::Std450(spirv::GlslStd450Op::{name})"),
            Some((set, number)) => format!("Instruction::Extended({},{number})", self.output.text(set)),
            None => format!("Instruction::Core({})", self.definitions.spv.value(cursor.statement, "Op", name)),
        }
    }

    /// A name, or the one that `T{float: A, int: B}` picks for the type that `T` stands for.
    fn choose<'a>(&self, cursor: &mut Cursor<'a>) -> &'a str {
        let name = cursor.next();
        let Some(Binding::Type(ty)) = self.instance.bindings.get(name) else { return name };
        let kind = match scalar_of(*ty).map(Scalar::kind) {
            Some(ScalarKind::Float) => "float",
            Some(ScalarKind::Int) => "int",
            Some(ScalarKind::Uint) => "uint",
            _ => "bool",
        };
        cursor.expect("{");
        let mut chosen = None;
        while !cursor.eat("}") {
            let kinds = cursor.until(&[":"]);
            cursor.expect(":");
            let name = cursor.next();
            chosen = chosen.or(kinds.iter().any(|listed| listed == kind).then_some(name));
            cursor.eat(",");
        }
        chosen.unwrap_or_else(|| cursor.statement.fail(format!("no choice for {kind}")))
    }

    /// Reads a list in parentheses, and returns how many operands it leaves.
    fn operands(&mut self, cursor: &mut Cursor) -> usize {
        let mut count = 0;
        cursor.expect("(");
        while !cursor.eat(")") {
            count += usize::from(self.operand(cursor));
            cursor.eat(",");
        }
        count
    }

    /// Returns false for an optional parameter that this overload lacks.
    fn operand(&mut self, cursor: &mut Cursor) -> bool {
        let step = match cursor.rest.get(1).map(String::as_str) {
            Some("(") => match self.function(cursor) {
                Some(step) => step,
                None => return false,
            },
            Some(":") => {
                let instruction = self.instruction(cursor);
                cursor.expect(":");
                let ty = self.definitions.types.ty(cursor, &self.instance.bindings).0;
                format!("Apply({instruction},BuiltinType({ty}),{})", self.operands(cursor))
            }
            _ => match self.parameters.iter().position(|name| *name == cursor.peek()) {
                Some(index) if cursor.next() == "rest" => format!("Rest({index})"),
                Some(index) if index < self.present => format!("Argument({index})"),
                Some(_) => return false,
                None => self.constant(cursor),
            },
        };
        self.steps.push(format!("Step::{step}"));
        true
    }

    fn function(&mut self, cursor: &mut Cursor) -> Option<String> {
        let (statement, name) = (cursor.statement, cursor.next());
        let scalar = Scalar::ALL.iter().find(|row| row.0.names().0 == name);
        let step = match (name, scalar, name.strip_prefix("StorageClass.")) {
            (_, Some((scalar, _)), _) => format!("Convert(Scalar::{scalar:?})"),
            (_, _, Some(class)) => format!("Located({})", self.definitions.spv.value(statement, "StorageClass", class)),
            ("literal", ..) => "ToLiteral".to_owned(),
            ("splat" | "image_of" | "element", ..) => camel_case(name),
            _ => statement.fail(format!("unknown operand function `{name}`")),
        };
        (self.operands(cursor) > 0).then_some(step)
    }

    fn constant(&self, cursor: &mut Cursor) -> String {
        if let word @ ("true" | "false" | "read_access" | "write_access" | "device_scope") = cursor.peek() {
            cursor.next();
            return if word.contains('_') { camel_case(word) } else { format!("Bool({word})") };
        }
        let (kind, value) = self.sum(cursor);
        format!("{kind}({value})")
    }

    /// Numbers and `let` names, joined by `+`.
    fn sum(&self, cursor: &mut Cursor) -> (&'static str, i64) {
        let (statement, word) = (cursor.statement, self.choose(cursor));
        let number = |suffix: &str, kind| Some((kind, parse_number(word.strip_suffix(suffix)?)?));
        let named = || Some(self.sum(&mut statement.cursor(self.definitions.spv.operands.get(word)?)));
        let first = number("u", "Uint").or(number("i", "Int")).or(number("", "Literal")).or_else(named);
        let (kind, value) = first.unwrap_or_else(|| statement.fail(format!("unknown operand `{word}`")));
        (kind, if cursor.eat("+") { value | self.sum(cursor).1 } else { value })
    }

    fn outputs(&self, cursor: &mut Cursor) -> Vec<String> {
        if !cursor.eat("into") {
            cursor.finish();
        }
        let output = |name: &String| match self.parameters.iter().position(|parameter| parameter == name) {
            Some(index) => format!("Output::Argument({index})"),
            None if name == "return" => "Output::Return".to_owned(),
            None => cursor.statement.fail(format!("no parameter `{name}`")),
        };
        cursor.rest.iter().map(output).collect()
    }
}
