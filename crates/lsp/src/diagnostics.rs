//! A document's diagnostics, and their quick fixes.

use std::ops::Range;
use std::path::Path;

use glslc_rs::{Diagnostic, Location, Severity, code};
use lsp_types as lsp;

use crate::text::{Text, path_of};
use crate::workspace::Workspace;

/// Where a diagnostic is shown in a file: at its place, or at the directive that leads to that.
fn bytes_in(diagnostic: &Diagnostic, file: &Path, root: &Path) -> Option<Range<usize>> {
    let here =
        diagnostic.location.iter().chain(&diagnostic.included_from).find(|place| Path::new(&place.real_file) == file);
    here.map(|place| place.bytes.clone()).or((file == root).then_some(0..0))
}

fn related(workspace: &Workspace, place: &Location, message: &str) -> Option<lsp::DiagnosticRelatedInformation> {
    let file = Some(Path::new(&place.real_file)).filter(|_| !place.real_file.starts_with('<'))?;
    let location = lsp::Location::new(workspace.uri(file)?, workspace.text(file).range(&place.bytes));
    Some(lsp::DiagnosticRelatedInformation { location, message: message.to_owned() })
}

fn plain(range: lsp::Range, severity: Severity, message: String) -> lsp::Diagnostic {
    let severity =
        if severity == Severity::Error { lsp::DiagnosticSeverity::ERROR } else { lsp::DiagnosticSeverity::WARNING };
    lsp::Diagnostic::new(range, Some(severity), None, Some("glslc-rs".to_owned()), message, None, None)
}

/// None for a warning in another file, which is of no concern to this one.
fn convert(workspace: &Workspace, file: &Path, text: &Text, own: &Diagnostic) -> Option<lsp::Diagnostic> {
    let root = &workspace.check(file)?.shader.root;
    let elsewhere = own.location.as_ref().filter(|place| Path::new(&place.real_file) != file);
    let bytes = bytes_in(own, file, root).filter(|_| elsewhere.is_none() || own.severity == Severity::Error)?;
    let head = elsewhere.map_or(own.message.clone(), |place| format!("{place}: {}", own.message));
    let advice =
        own.notes.iter().map(|note| format!("note: {note}")).chain(own.help.iter().map(|help| format!("help: {help}")));
    let context = (root != file).then(|| format!("note: checked as part of {}", root.display()));
    let message = [head].into_iter().chain(advice).chain(context).collect::<Vec<_>>().join("\n");
    let labels = own.labels.iter().map(|label| (&label.location, label.message.as_str()));
    let places = elsewhere.map(|place| (place, "here")).into_iter().chain(labels);
    Some(lsp::Diagnostic {
        code: Some(lsp::NumberOrString::String(own.code_text())),
        related_information: Some(places.filter_map(|(place, message)| related(workspace, place, message)).collect()),
        tags: [code::UNUSED, code::UNREACHABLE].contains(&own.code).then(|| vec![lsp::DiagnosticTag::UNNECESSARY]),
        ..plain(text.range(&bytes), own.severity, message)
    })
}

pub fn publish(workspace: &mut Workspace, file: &Path) -> Option<lsp::PublishDiagnosticsParams> {
    workspace.refresh(file);
    let (document, check, text) = (workspace.document(file)?, workspace.check(file)?, workspace.text(file));
    let problem = check.problem.clone().map(|problem| plain(lsp::Range::default(), Severity::Error, problem));
    let all = check.verdict.diagnostics.iter().filter_map(|own| convert(workspace, file, &text, own));
    Some(lsp::PublishDiagnosticsParams::new(
        document.uri.clone(),
        problem.into_iter().chain(all).collect(),
        Some(document.version),
    ))
}

pub fn code_actions(workspace: &mut Workspace, params: lsp::CodeActionParams) -> Option<lsp::CodeActionResponse> {
    let (file, uri) = (path_of(&params.text_document.uri), params.text_document.uri);
    if params.context.only.is_some_and(|kinds| !kinds.contains(&lsp::CodeActionKind::QUICKFIX)) {
        return None;
    }
    workspace.refresh(&file);
    let (text, mut actions) = (workspace.text(&file), Vec::new());
    let is_here = |own: &&Diagnostic| own.location.as_ref().is_some_and(|place| Path::new(&place.real_file) == file);
    let is_asked = |own: &lsp::Diagnostic| {
        own.range.start.line <= params.range.end.line && params.range.start.line <= own.range.end.line
    };
    for own in workspace.check(&file)?.verdict.diagnostics.iter().filter(is_here) {
        let Some(shown) = convert(workspace, &file, &text, own).filter(is_asked) else { continue };
        for fix in glslc_rs::ide::fixes(own, text.bytes()) {
            let edit = lsp::TextEdit::new(text.range(&fix.bytes), fix.replacement);
            actions.push(lsp::CodeActionOrCommand::CodeAction(lsp::CodeAction {
                title: fix.title,
                kind: Some(lsp::CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![shown.clone()]),
                edit: Some(lsp::WorkspaceEdit::new([(uri.clone(), vec![edit])].into())),
                ..Default::default()
            }));
        }
    }
    Some(actions)
}
