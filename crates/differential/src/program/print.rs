//! From the tree to GLSL.

use std::fmt::{self, Display, Formatter};

use super::{
    Declaration, Expr, Form, Function, Item, Length, Loop, LoopKind, Passing, Program, RecordId, Records, Statement,
    Type,
};

impl Display for Program {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut printer = Printer { records: &self.records, text: String::new(), depth: 0 };
        printer.line("#version 460");
        self.items.iter().for_each(|item| printer.item(item));
        printer.braced("void main() {", "}", |printer| {
            for item in &self.items {
                if let Item::Uninitialized(declaration) = item {
                    printer.first_store(declaration);
                }
            }
            printer.statements(&self.main);
        });
        f.write_str(&printer.text)?;
        self.specialization.iter().try_for_each(|(id, bits)| writeln!(f, "// Constant {id} is set to {bits:#x}."))
    }
}

struct Printer<'a> {
    records: &'a Records,
    text: String,
    depth: usize,
}

impl Printer<'_> {
    fn line(&mut self, line: &str) {
        self.text.extend([&"    ".repeat(self.depth), line.trim_start(), "\n"]);
    }

    fn braced(&mut self, opening: &str, closing: &str, inside: impl FnOnce(&mut Self)) {
        self.line(opening);
        self.depth += 1;
        inside(self);
        self.depth -= 1;
        self.line(closing);
    }

    fn item(&mut self, item: &Item) {
        match item {
            Item::Directive(line) => self.line(line),
            Item::Struct(record) => self.record("struct", *record, ""),
            Item::Block { qualifiers, record, instance } => self.record(qualifiers, *record, instance),
            Item::Global(declaration) => self.declaration(declaration),
            Item::Uninitialized(Declaration { qualifiers, ty, name, .. }) => {
                self.line(&format!("{qualifiers} {};", self.records.declarator(ty, name)));
            }
            Item::Function(function) => self.function(function),
        }
    }

    fn record(&mut self, qualifiers: &str, id: RecordId, instance: &str) {
        let record = &self.records[id];
        let closing = format!("}} {instance}");
        self.braced(&format!("{qualifiers} {} {{", record.name), &format!("{};", closing.trim_end()), |printer| {
            for member in &record.members {
                printer.line(&format!(
                    "{} {};",
                    member.qualifiers,
                    printer.records.declarator(&member.ty, &member.name)
                ));
            }
        });
    }

    fn declaration(&mut self, Declaration { qualifiers, ty, name, value }: &Declaration) {
        self.line(&format!("{qualifiers} {} = {};", self.records.declarator(ty, name), self.argument(value)));
    }

    fn first_store(&mut self, Declaration { ty, name, value, .. }: &Declaration) {
        let value = self.argument(value);
        self.line(&match ty {
            Type::Array(_, Length::Specialized(_)) => {
                format!("for (int i = 0; i < {name}.length(); i++) {name}[i] = {value};")
            }
            _ => format!("{name} = {value};"),
        });
    }

    fn function(&mut self, function: &Function) {
        let parameters = function.parameters.iter().map(|parameter| {
            let passing = match parameter.passing {
                Passing::In => "",
                Passing::ConstIn => "const ",
                Passing::Out => "out ",
                Passing::InOut => "inout ",
            };
            format!("{passing}{}", self.records.declarator(&parameter.ty, &parameter.name))
        });
        let parameters = parameters.collect::<Vec<_>>().join(", ");
        let result = self.records.name(&function.result_type);
        self.braced(&format!("{result} {}({parameters}) {{", function.name), "}", |printer| {
            for parameter in &function.parameters {
                if let Some(value) = &parameter.first_value {
                    printer.line(&format!("{} = {};", parameter.name, printer.argument(value)));
                }
            }
            printer.statements(&function.body);
            if let Some(result) = &function.result {
                printer.line(&format!("return {};", printer.expr(result)));
            }
        });
    }

    fn statements(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn body(&mut self, opening: &str, statements: &[Statement], closing: &str) {
        self.braced(opening, closing, |printer| printer.statements(statements));
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Declare(declaration) => self.declaration(declaration),
            Statement::Evaluate(expr) => self.line(&format!("{};", self.expr(expr))),
            Statement::If(condition, then, otherwise) => {
                self.body(&format!("if ({}) {{", self.expr(condition)), then, "}");
                if !otherwise.is_empty() {
                    self.body("else {", otherwise, "}");
                }
            }
            Statement::Loop(repeated) => self.repetition(repeated),
            Statement::Switch(selector, cases) => {
                self.braced(&format!("switch ({}) {{", self.expr(selector)), "}", |printer| {
                    for (number, body) in cases {
                        printer.body(&number.map_or("default: {".to_owned(), |it| format!("case {it}: {{")), body, "}");
                    }
                });
            }
            Statement::Break => self.line("break;"),
            Statement::Continue => self.line("continue;"),
            Statement::Return(None) => self.line("return;"),
            Statement::Return(Some(value)) => self.line(&format!("return {};", self.expr(value))),
        }
    }

    fn repetition(&mut self, Loop { kind, counter, limit, body }: &Loop) {
        let (start, limit) = (format!("uint {counter} = 0u;"), self.operand(limit));
        match kind {
            LoopKind::For(step) => {
                let step = self.argument(step);
                self.body(&format!("for ({start} {counter} < {limit}; {counter}++, {step}) {{"), body, "}");
            }
            LoopKind::While => {
                self.line(&start);
                self.body(&format!("while ({counter}++ < {limit}) {{"), body, "}");
            }
            LoopKind::DoWhile => {
                self.line(&start);
                self.body("do {", body, &format!("}} while ({counter}++ < {limit});"));
            }
        }
    }

    fn expr(&self, expr: &Expr) -> String {
        let operand = |index: usize| self.operand(&expr.operands[index]);
        let arguments = || expr.operands.iter().map(|it| self.argument(it)).collect::<Vec<_>>().join(", ");
        match &expr.form {
            Form::Atom(text) => text.clone(),
            Form::Prefix(operator) => format!("{operator}{}", operand(0)),
            Form::Postfix(operator) => format!("{}{operator}", operand(0)),
            Form::Infix(",") => arguments(),
            Form::Infix(operator) => format!("{} {operator} {}", operand(0), operand(1)),
            Form::Conditional => format!("{} ? {} : {}", operand(0), operand(1), operand(2)),
            Form::Call(function) => format!("{function}({})", arguments()),
            Form::Constructor => format!("{}({})", self.records.name(&expr.ty), arguments()),
            Form::List => format!("{{{}}}", arguments()),
            Form::Field(field) => format!("{}.{field}", operand(0)),
            Form::Index => format!("{}[{}]", operand(0), self.argument(&expr.operands[1])),
        }
    }

    fn argument(&self, expr: &Expr) -> String {
        if expr.form == Form::Infix(",") { self.operand(expr) } else { self.expr(expr) }
    }

    fn operand(&self, expr: &Expr) -> String {
        let text = self.expr(expr);
        let has_operator = matches!(expr.form, Form::Prefix(_) | Form::Postfix(_) | Form::Infix(_) | Form::Conditional);
        if has_operator || text.starts_with('-') { format!("({text})") } else { text }
    }
}
