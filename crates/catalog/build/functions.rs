//! Expands generic signatures into one row for each overload.

use std::collections::HashMap;

use crate::Definitions;
use crate::gates::Gate;
use crate::lowering;
use crate::output::{Output, camel_case};
use crate::reader::{Cursor, Statement, of_kind};
use crate::type_sets::{Binding, Bindings};
use crate::variables::precision;

const ROLES: &str = "image coord compare lod bias dx dy offset offsets sample component clamp texel memory data \
                     execution_scope scope storage semantics storage_unequal semantics_unequal ballot buffer \
                     weights target reference";

/// The hooks that find all their arguments by role, unless the row lists the operands.
const HOOKS_BY_ROLE: [&str; 4] = ["Texture", "Texel", "Atomic", "Barrier"];

/// One choice for each generic parameter.
#[derive(Clone, Default)]
pub struct Instance<'a> {
    pub bindings: Bindings<'a>,
    /// The parts of sets that the chosen types come from.
    pub sources: Vec<&'a Statement>,
}

pub struct Parameter<'a> {
    pub name: &'a str,
    row: String,
}

/// The parameters that are always there, or a bracketed group that may follow them.
struct Group<'a> {
    parameters: Vec<Parameter<'a>>,
    gate: Gate,
}

pub fn compile(statements: &[Statement], definitions: &Definitions, output: &mut Output) {
    // Every user's first build runs this unoptimized, so what repeats is remembered.
    let mut gates: HashMap<*const Statement, Gate> = HashMap::new();
    let mut products: HashMap<Vec<*const Statement>, Gate> = HashMap::new();
    let mut ranges = Ranges::new();
    for statement in of_kind(statements, "fn") {
        let mut cursor = statement.start();
        let name = cursor.next();
        for instance in instances(&mut cursor, definitions, &mut ranges) {
            let sources = instance.sources.iter().chain([&statement]).map(|&source| std::ptr::from_ref(source));
            let gate = products.entry(sources.collect()).or_insert_with(|| {
                instance.sources.iter().chain([&statement]).fold(Gate::always(), |gate, &source| {
                    gate.and(gates.entry(source).or_insert_with(|| definitions.gates.of(source)))
                })
            });
            for row in overloads(cursor, &instance, gate.clone(), definitions, output) {
                output.define(name, "Overload", row);
            }
        }
    }
}

/// What a generic parameter may stand for, with the statements that allow it.
type Choice<'a> = (Binding, Vec<&'a Statement>);
/// The choices for a parameter's name and range.
type Ranges<'a> = HashMap<(&'a str, &'a [String]), Vec<Choice<'a>>>;

fn instances<'a>(cursor: &mut Cursor<'a>, definitions: &'a Definitions, ranges: &mut Ranges<'a>) -> Vec<Instance<'a>> {
    let mut instances = vec![Instance::default()];
    let mut more = cursor.eat("<");
    while more {
        let name = cursor.next();
        let range = if cursor.eat(":") { cursor.until(&[",", ">"]) } else { &[] };
        let choices =
            ranges.entry((name, range)).or_insert_with(|| choices(name, cursor.statement.cursor(range), definitions));
        let extend = |instance: &Instance<'a>, (binding, sources): &Choice<'a>| {
            let mut instance = instance.clone();
            instance.bindings.insert(name, *binding);
            instance.sources.extend(sources);
            instance
        };
        instances = instances.iter().flat_map(|old| choices.iter().map(|choice| extend(old, choice))).collect();
        more = cursor.next() == ",";
    }
    instances
}

fn choices<'a>(name: &str, range: Cursor, definitions: &'a Definitions) -> Vec<Choice<'a>> {
    let sizes: Vec<u8> = match range.rest {
        [] if name == "N" => vec![1, 2, 3, 4],
        [] => vec![2, 3, 4],
        listed => listed.iter().filter_map(|size| size.parse().ok()).collect(),
    };
    if sizes.is_empty() {
        definitions.types.members(range).into_iter().map(|(ty, sources)| (Binding::Type(ty), sources)).collect()
    } else {
        sizes.into_iter().map(|size| (Binding::Size(size), Vec::new())).collect()
    }
}

const VOID: &str = "Pattern::Exact(BuiltinType::VOID)";

fn overloads(
    mut cursor: Cursor,
    instance: &Instance,
    mut gate: Gate,
    definitions: &Definitions,
    output: &mut Output,
) -> Vec<String> {
    let signature = Signature { definitions, bindings: &instance.bindings };
    let (groups, names) = signature.groups(&mut cursor);
    let (precision, result) = match cursor.eat("->") {
        true => (precision(&mut cursor), signature.pattern(&mut cursor, &names)),
        false => ("Precision::None", VOID.to_owned()),
    };
    cursor.expect("=");
    check_roles(cursor, &names);
    let (mut parameters, mut rows) = (Vec::new(), Vec::new());
    for group in groups {
        parameters.extend(group.parameters);
        if group.gate != Gate::always() {
            gate = gate.and(&group.gate);
        }
        if !gate.0.is_empty() {
            let lowering = lowering::compile(cursor, instance, &names, parameters.len(), definitions, output);
            let params = output.run("Param", parameters.iter().map(|parameter| parameter.row.clone()).collect());
            let shared = format!("precision:{precision},gate:{},lowering:{lowering}", output.gate(&gate));
            let shared = output.constant("Overload", format!("Overload{{params:run(0,0),result:{VOID},{shared}}}"));
            let result = output.constant("Pattern", result.clone());
            rows.push(format!("Overload{{params:{params},result:{result},..{shared}}}"));
        }
    }
    rows
}

fn is_role(name: &str) -> bool {
    ROLES.split(' ').any(|role| role == name)
}

/// A hook would silently ignore an argument whose role is misspelt.
fn check_roles(mut lowering: Cursor, parameters: &[&str]) {
    if lowering.eat("hook") && HOOKS_BY_ROLE.contains(&lowering.next()) {
        let is_listed = |name: &str| lowering.rest.iter().any(|token| token == name);
        if let Some(name) = parameters.iter().find(|name| !is_role(name) && !is_listed(name)) {
            lowering.statement.fail(format!("`{name}` is no role, so the hook would ignore it"));
        }
    }
}

struct Signature<'a> {
    definitions: &'a Definitions,
    bindings: &'a Bindings<'a>,
}

impl Signature<'_> {
    /// Also returns the names of all the parameters.
    fn groups<'a>(&self, cursor: &mut Cursor<'a>) -> (Vec<Group<'a>>, Vec<&'a str>) {
        let (mut groups, mut names) = (Vec::new(), Vec::new());
        let mut group = Group { parameters: Vec::new(), gate: Gate::always() };
        cursor.expect("(");
        while !cursor.eat(")") {
            if cursor.eat("[") {
                groups.push(std::mem::replace(&mut group, Group { parameters: Vec::new(), gate: Gate::always() }));
            } else if cursor.eat("if") {
                group.gate = self.definitions.gates.parse(cursor.statement.cursor(cursor.until(&["]"])));
            } else if !cursor.eat(",") && !cursor.eat("]") {
                let parameter = self.parameter(cursor, &names);
                names.push(parameter.name);
                group.parameters.push(parameter);
            }
        }
        groups.push(group);
        (groups, names)
    }

    fn parameter<'a>(&self, cursor: &mut Cursor<'a>, earlier: &[&str]) -> Parameter<'a> {
        let ways = [("out", "Out"), ("inout", "InOut"), ("ref", "Ref"), ("mut", "RefMut")];
        let passing = ways.into_iter().find(|way| cursor.eat(way.0)).map_or("In", |way| way.1);
        let name = cursor.next();
        cursor.expect(":");
        let (constraint, precision) = (constraint(cursor), precision(cursor));
        let ty = self.pattern(cursor, earlier);
        let role = if is_role(name) { camel_case(name) } else { "Other".to_owned() };
        let fields = format!("ty:{ty},passing:Passing::{passing},constraint:Constraint::{constraint}");
        Parameter { name, row: format!("Param{{{fields},role:Role::{role},precision:{precision}}}") }
    }

    fn pattern(&self, cursor: &mut Cursor, parameters: &[&str]) -> String {
        if let Some(family) = cursor.peek().strip_prefix("Family.") {
            cursor.next();
            return format!("Pattern::Family(Family::{family})");
        }
        if cursor.eat("like") {
            let name = cursor.next();
            let index = parameters.iter().position(|parameter| *parameter == name);
            return format!("Pattern::Like({})", index.unwrap_or_else(|| cursor.statement.fail("no such parameter")));
        }
        if cursor.eat("long") {
            let scalar = crate::type_sets::scalar_of(self.definitions.types.ty(cursor, self.bindings));
            let scalar = scalar.unwrap_or_else(|| cursor.statement.fail("expected a scalar"));
            return format!("Pattern::Long(Scalar::{scalar:?},{})", cursor.number());
        }
        let ty = self.definitions.types.ty(cursor, self.bindings).0;
        if !cursor.eat("[") {
            return format!("Pattern::Exact(BuiltinType({ty}))");
        }
        let length = if cursor.peek() == "]" { 0 } else { cursor.number() };
        cursor.expect("]");
        format!("Pattern::Array(BuiltinType({ty}),{length})")
    }
}

fn constraint(cursor: &mut Cursor) -> String {
    if cursor.eat("known") {
        return "Known".to_owned();
    }
    if !cursor.eat("const") {
        return "None".to_owned();
    }
    if !cursor.eat("(") {
        return "Constant".to_owned();
    }
    let constraint = match cursor.next() {
        "power_of_two" => "PowerOfTwo".to_owned(),
        range => format!("Range({})", range.replace("..", ",")),
    };
    cursor.expect(")");
    constraint
}
