//! The requests about one position.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glslc_rs::ide::{self, Description, Place, Role};
use lsp_types as lsp;

use crate::text::{Text, path_of};
use crate::workspace::Workspace;

fn locate(workspace: &Workspace, at: &lsp::TextDocumentPositionParams) -> (PathBuf, Text, usize) {
    let file = path_of(&at.text_document.uri);
    let text = workspace.text(&file);
    let offset = text.offset(at.position);
    (file, text, offset)
}

/// Reads each file once.
fn locations(workspace: &Workspace, places: impl IntoIterator<Item = Place>) -> Vec<lsp::Location> {
    let mut texts = BTreeMap::new();
    let location = |Place { file, start, end }| {
        let range = texts.entry(file.clone()).or_insert_with(|| workspace.text(&file)).range(&(start..end));
        Some(lsp::Location::new(workspace.uri(&file)?, range))
    };
    places.into_iter().filter_map(location).collect()
}

fn markdown(value: String) -> lsp::MarkupContent {
    lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value }
}

fn documentation(description: &Description) -> Option<lsp::Documentation> {
    (!description.facts.is_empty()).then(|| lsp::Documentation::MarkupContent(markdown(description.facts.join("\n\n"))))
}

/// Editors have no colours for Slang in Markdown.
fn fenced(file: &Path, code: &str) -> String {
    let is_glsl = crate::choice::language_in_name(file).is_none_or(|own| own == glslc_rs::Language::Glsl);
    format!("```{}\n{code}\n```", if is_glsl { "glsl" } else { "hlsl" })
}

pub fn hover(workspace: &mut Workspace, params: lsp::HoverParams) -> Option<lsp::Hover> {
    let (file, text, offset) = locate(workspace, &params.text_document_position_params);
    let found = workspace.shader(&file)?.hover(&file, offset)?;
    let mut parts = vec![fenced(&file, &found.description.code)];
    parts.extend(found.expansion.map(|expansion| format!("Here it becomes:\n{}", fenced(&file, &expansion))));
    parts.extend(found.description.facts);
    parts.extend((found.other_overloads > 0).then(|| format!("Other overloads: {}.", found.other_overloads)));
    parts.extend(Some(found.comment).filter(|comment| !comment.is_empty()));
    Some(lsp::Hover {
        contents: lsp::HoverContents::Markup(markdown(parts.join("\n\n"))),
        range: Some(text.range(&found.bytes)),
    })
}

pub fn signature_help(workspace: &mut Workspace, params: lsp::SignatureHelpParams) -> Option<lsp::SignatureHelp> {
    let (file, _, offset) = locate(workspace, &params.text_document_position_params);
    let found = workspace.shader(&file)?.signatures(&file, offset)?;
    let signature = |own: Description| {
        let mut from = own.code.find(['(', '{']).unwrap_or(0);
        // By offsets, because two parameters can read the same.
        let parameter = |text: &String| {
            let start = from + own.code[from..].find(text.as_str())?;
            from = start + text.len();
            let label =
                lsp::ParameterLabel::LabelOffsets([start, from].map(|at| own.code[..at].encode_utf16().count() as u32));
            Some(lsp::ParameterInformation { label, documentation: None })
        };
        let parameters = Some(own.parameters.iter().map_while(parameter).collect());
        lsp::SignatureInformation {
            documentation: documentation(&own),
            label: own.code,
            parameters,
            active_parameter: None,
        }
    };
    let signatures = found.overloads.into_iter().map(signature).collect();
    Some(lsp::SignatureHelp {
        signatures,
        active_signature: Some(found.best as u32),
        active_parameter: Some(found.argument as u32),
    })
}

fn completion_kind(description: &Description) -> lsp::CompletionItemKind {
    use lsp::CompletionItemKind as Kind;
    match description.role {
        Role::Variable | Role::Parameter => Kind::VARIABLE,
        Role::Constant | Role::Macro => Kind::CONSTANT,
        Role::Member => Kind::FIELD,
        Role::Function => Kind::FUNCTION,
        Role::Type => Kind::STRUCT,
        Role::Namespace => Kind::MODULE,
        Role::Keyword => Kind::KEYWORD,
        Role::File if description.name.ends_with('/') => Kind::FOLDER,
        Role::File => Kind::FILE,
    }
}

pub fn completion(workspace: &mut Workspace, params: lsp::CompletionParams) -> Option<lsp::CompletionResponse> {
    let (file, text, offset) = locate(workspace, &params.text_document_position);
    let found = workspace.shader(&file)?.complete(&file, offset);
    let item = |(rank, own): (usize, Description)| {
        // An editor's own idea of a word ends at the dots and dashes of a file's name.
        let edit =
            (own.role == Role::File).then(|| lsp::TextEdit::new(text.range(&(found.start..offset)), own.name.clone()));
        lsp::CompletionItem {
            kind: Some(completion_kind(&own)),
            documentation: documentation(&own),
            detail: Some(own.code).filter(|code| !code.is_empty() && *code != own.name),
            sort_text: Some(format!("{rank:04}")),
            text_edit: edit.map(lsp::CompletionTextEdit::Edit),
            label: own.name,
            ..Default::default()
        }
    };
    let items = found.items.into_iter().enumerate().map(item).collect();
    Some(lsp::CompletionResponse::List(lsp::CompletionList { is_incomplete: found.is_incomplete, items }))
}

pub fn definition(workspace: &mut Workspace, params: lsp::GotoDefinitionParams) -> Option<lsp::GotoDefinitionResponse> {
    let (file, _, offset) = locate(workspace, &params.text_document_position_params);
    let places = workspace.shader(&file)?.analyze().definitions(&file, offset);
    Some(lsp::GotoDefinitionResponse::Array(locations(workspace, places)))
}

pub fn references(workspace: &mut Workspace, params: lsp::ReferenceParams) -> Option<Vec<lsp::Location>> {
    let (file, _, offset) = locate(workspace, &params.text_document_position);
    let shaders = workspace.sharers(&file, offset).shaders;
    let mut places = ide::references(&shaders, &file, offset);
    if !params.context.include_declaration {
        shaders.first()?.analyze().definitions(&file, offset).iter().for_each(|place| _ = places.remove(place));
    }
    Some(locations(workspace, places))
}

/// With a warning for the user, if places are left that may mean the same.
pub fn rename(
    workspace: &mut Workspace,
    params: lsp::RenameParams,
) -> Result<(lsp::WorkspaceEdit, Option<String>), String> {
    const MOST_LISTED: usize = 10;
    let (file, _, offset) = locate(workspace, &params.text_document_position);
    let sharers = workspace.sharers(&file, offset);
    let renaming = ide::rename(&sharers.shaders, &sharers.unread, &file, offset, &params.new_name)?;
    let edits = |all: &[lsp::Location]| {
        (all[0].uri.clone(), all.iter().map(|own| lsp::TextEdit::new(own.range, params.new_name.clone())).collect())
    };
    let edit = lsp::WorkspaceEdit::new(
        locations(workspace, renaming.places).chunk_by(|a, b| a.uri == b.uri).map(edits).collect(),
    );
    let line =
        |own: &Place| format!("{}:{}", own.file.display(), workspace.text(&own.file).position(own.start).line + 1);
    let mut left: Vec<String> = renaming.doubtful.iter().take(MOST_LISTED).map(line).collect();
    left.dedup();
    let more = renaming.doubtful.len().saturating_sub(MOST_LISTED);
    left.extend((more > 0).then(|| format!("and {more} more")));
    Ok((
        edit,
        (!left.is_empty()).then(|| format!("The old name is left in code that is not checked: {}", left.join(", "))),
    ))
}
