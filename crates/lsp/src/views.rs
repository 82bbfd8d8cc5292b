//! The requests about a whole document: its outline and its colours.

use glslc_rs::ide::{Role, Symbol};
use lsp_types as lsp;

use crate::text::{Text, path_of};
use crate::workspace::Workspace;

/// Inactive lines are comments, which every theme dims.
const TOKEN_TYPES: [&str; 8] =
    ["comment", "variable", "parameter", "property", "function", "type", "namespace", "macro"];
const TOKEN_MODIFIERS: [&str; 3] = ["declaration", "readonly", "defaultLibrary"];

pub fn legend() -> lsp::SemanticTokensLegend {
    let token_modifiers = TOKEN_MODIFIERS.map(lsp::SemanticTokenModifier::new).into();
    lsp::SemanticTokensLegend { token_types: TOKEN_TYPES.map(lsp::SemanticTokenType::new).into(), token_modifiers }
}

/// The index in [`TOKEN_TYPES`], and the kind in an outline.
fn kinds(role: Role) -> (u32, lsp::SymbolKind) {
    use lsp::SymbolKind as Kind;
    match role {
        Role::Variable | Role::Keyword | Role::File => (1, Kind::VARIABLE),
        Role::Constant => (1, Kind::CONSTANT),
        Role::Parameter => (2, Kind::VARIABLE),
        Role::Member => (3, Kind::FIELD),
        Role::Function => (4, Kind::FUNCTION),
        Role::Type => (5, Kind::STRUCT),
        Role::Namespace => (6, Kind::NAMESPACE),
        Role::Macro => (7, Kind::CONSTANT),
    }
}

pub fn semantic_tokens(
    workspace: &mut Workspace,
    params: lsp::SemanticTokensParams,
) -> Option<lsp::SemanticTokensResult> {
    let file = path_of(&params.text_document.uri);
    let (analysis, text) = (workspace.shader(&file)?.analyze(), workspace.text(&file));
    let names = analysis.highlights(&file).into_iter().map(|own| {
        let modifiers =
            u32::from(own.is_declaration) | u32::from(own.role == Role::Constant) << 1 | u32::from(own.is_builtin) << 2;
        (own.bytes, kinds(own.role).0, modifiers)
    });
    let inactive = analysis.inactive(&file).into_iter().flat_map(|bytes| text.lines(bytes)).map(|line| (line, 0, 0));
    let mut tokens: Vec<_> = inactive.chain(names).collect();
    tokens.sort_by_key(|token| token.0.start);
    tokens.dedup_by(|later, earlier| later.0.start < earlier.0.end);
    let mut last = lsp::Position::default();
    let relative = |(bytes, token_type, token_modifiers_bitset)| {
        let lsp::Range { start, end } = Some(text.range(&bytes)).filter(|range| range.start.line == range.end.line)?;
        let (delta_line, delta_start) =
            (start.line - last.line, start.character - if start.line == last.line { last.character } else { 0 });
        last = start;
        Some(lsp::SemanticToken {
            delta_line,
            delta_start,
            length: end.character - start.character,
            token_type,
            token_modifiers_bitset,
        })
    };
    Some(lsp::SemanticTokens { result_id: None, data: tokens.into_iter().filter_map(relative).collect() }.into())
}

#[expect(deprecated, reason = "the field of that name must be given")]
fn symbol(text: &Text, own: Symbol) -> lsp::DocumentSymbol {
    lsp::DocumentSymbol {
        kind: kinds(own.description.role).1,
        detail: Some(own.description.code).filter(|_| own.members.is_empty()),
        name: own.description.name,
        range: text.range(&own.whole),
        selection_range: text.range(&own.name),
        children: Some(own.members.into_iter().map(|member| symbol(text, member)).collect()),
        tags: None,
        deprecated: None,
    }
}

pub fn symbols(workspace: &mut Workspace, params: lsp::DocumentSymbolParams) -> Option<lsp::DocumentSymbolResponse> {
    let file = path_of(&params.text_document.uri);
    let (all, text) = (workspace.shader(&file)?.analyze().symbols(&file), workspace.text(&file));
    Some(lsp::DocumentSymbolResponse::Nested(all.into_iter().map(|own| symbol(&text, own)).collect()))
}
