use catalog::{Api, SpirvVersion, Stage, Target};
use preprocess::{Input, Unit};
use source::Diagnostics;

use crate::ast::{Ast, Decl, ExprId, ExprKind, StmtKind};

fn parse(text: &str) -> (Unit, Ast, usize) {
    let (text, mut diagnostics) = (format!("#version 450\n{text}"), Diagnostics::new(100));
    let target = Target { api: Api::Vulkan, spirv: SpirvVersion::V1_3 };
    let input = Input::new("test", text.as_bytes(), Stage::Compute, target);
    let unit = preprocess::preprocess(&input, &mut |_| Err(String::new()), &mut diagnostics);
    let ast = crate::parse(&unit, &unit.parts[0], &mut diagnostics);
    (unit, ast, diagnostics.error_count())
}

/// An expression with parentheses around each operation.
fn grouped(unit: &Unit, ast: &Ast, expr: ExprId) -> String {
    let (part, range) = (|inner| grouped(unit, ast, inner), ast.exprs[expr].range);
    match ast.exprs[expr].kind {
        ExprKind::Binary { left, operator, right } | ExprKind::Assign { target: left, operator, value: right } => {
            format!("({} {} {})", part(left), unit.text(operator), part(right))
        }
        ExprKind::Conditional { condition, yes, no } => format!("({} ? {} : {})", part(condition), part(yes), part(no)),
        ExprKind::Prefix(operand) => format!("({}{})", unit.text(range.first), part(operand)),
        _ => (range.first..=range.last).map(|at| unit.text(at)).collect(),
    }
}

fn statements(ast: &Ast) -> Vec<StmtKind> {
    let Decl::Function(_, Some(body)) = ast.decls[ast.items[0]] else { panic!("no function") };
    let StmtKind::Block(list) = ast.stmts[body.block].kind else { panic!("no block") };
    ast[list].iter().map(|&id| ast.stmts[id].kind).collect()
}

#[test]
fn operators_group_by_precedence_and_associativity() {
    for (written, expected) in [
        ("a - b - c * d", "((a - b) - (c * d))"),
        ("a << b + c < d", "((a << (b + c)) < d)"),
        ("a & b == c | d ^ e", "((a & (b == c)) | (d ^ e))"),
        ("a || b ^^ c && d", "(a || (b ^^ (c && d)))"),
        ("a = b += c, d", "((a = (b += c)) , d)"),
        ("a ? b : c ? d : e", "(a ? b : (c ? d : e))"),
        ("-a[0]++ * !b.x", "((-a[0]++) * (!b.x))"),
    ] {
        let (unit, ast, errors) = parse(&format!("void main() {{ {written}; }}"));
        let [StmtKind::Expr(expr)] = statements(&ast)[..] else { panic!("{written} is no expression") };
        assert_eq!((grouped(&unit, &ast, expr).as_str(), errors), (expected, 0));
    }
}

#[test]
fn a_declaration_is_told_from_an_expression_without_knowing_names() {
    let (_, ast, _) = parse("void main() { T[2] a; T[2](a, b); T a = b; a * b; }");
    let is_declaration = statements(&ast).into_iter().map(|kind| matches!(kind, StmtKind::Decl(_)));
    assert_eq!(Vec::from_iter(is_declaration), [true, false, true, false]);
}

#[test]
fn an_else_belongs_to_the_nearest_if() {
    let (_, ast, _) = parse("void main() { if (a) if (b) c; else d; }");
    let [StmtKind::If { then, otherwise: None, .. }] = statements(&ast)[..] else { panic!("the outer `if` took it") };
    assert!(matches!(ast.stmts[then].kind, StmtKind::If { otherwise: Some(_), .. }));
}

#[test]
fn a_syntax_error_costs_only_its_own_statement() {
    let (_, ast, errors) = parse("void main() { a; b + ; c; } int after;");
    let [StmtKind::Expr(_), StmtKind::Decl(skipped), StmtKind::Expr(_)] = statements(&ast)[..] else {
        panic!("its neighbours are lost");
    };
    assert!(matches!(ast.decls[skipped], Decl::Skipped(_)));
    assert_eq!((errors, ast.items.len()), (1, 2));
}
