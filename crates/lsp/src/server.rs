//! The main loop, and which message goes where.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;
use std::sync::mpsc::Receiver;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::{self as lsp};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::text::path_of;
use crate::workspace::Workspace;
use crate::{diagnostics, queries, views};

type Outcome = Result<Value, (ErrorCode, String)>;

#[derive(Default)]
struct Server {
    workspace: Workspace,
    outbox: Vec<Message>,
    is_initialized: bool,
    is_shut_down: bool,
    /// Whether the editor can be asked to watch files.
    can_watch: bool,
}

pub fn run(inbox: &Receiver<Message>) -> io::Result<ExitCode> {
    let mut server = Server::default();
    loop {
        server.outbox.drain(..).try_for_each(|message| message.write(&mut io::stdout().lock()))?;
        let waiting = inbox.try_recv().ok();
        if waiting.is_none() && server.publish_next() {
            continue;
        }
        match waiting.or_else(|| inbox.recv().ok()) {
            Some(Message::Request(request)) => server.answer(request),
            Some(Message::Notification(note)) if note.method != notification::Exit::METHOD => _ = server.notice(note),
            Some(Message::Response(_)) => {}
            _ => return Ok(if server.is_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE }),
        }
    }
}

/// A fault in the compiler costs one answer, and the panic's message is in the editor's log.
fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, (ErrorCode, String)> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| (ErrorCode::InternalError, "internal compiler error".to_owned()))
}

fn parse<T: DeserializeOwned>(params: Value) -> Result<T, (ErrorCode, String)> {
    serde_json::from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}

fn capabilities() -> Value {
    json!({
        "textDocumentSync": { "openClose": true, "change": lsp::TextDocumentSyncKind::FULL, "save": true },
        "completionProvider": { "triggerCharacters": [".", "#", "\"", "/"] },
        "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": true,
        "documentSymbolProvider": true,
        "codeActionProvider": { "codeActionKinds": [lsp::CodeActionKind::QUICKFIX] },
        "semanticTokensProvider": { "legend": views::legend(), "full": true },
    })
}

impl Server {
    fn tell<N: notification::Notification>(&mut self, params: N::Params) {
        self.outbox.push(Notification::new(N::METHOD.to_owned(), params).into());
    }

    /// Returns whether there was a document to check.
    fn publish_next(&mut self) -> bool {
        let Some(file) = self.workspace.next_unpublished() else { return false };
        if let Ok(Some(params)) = guarded(|| diagnostics::publish(&mut self.workspace, &file)) {
            self.tell::<notification::PublishDiagnostics>(params);
        }
        true
    }

    fn answer(&mut self, Request { id, method, params }: Request) {
        let response = match guarded(|| self.dispatch(&method, params)).and_then(|outcome| outcome) {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        };
        self.outbox.push(response.into());
    }

    fn ask<P: DeserializeOwned, R: Serialize>(
        &mut self,
        params: Value,
        handler: fn(&mut Workspace, P) -> R,
    ) -> Outcome {
        Ok(json!(handler(&mut self.workspace, parse(params)?)))
    }

    fn dispatch(&mut self, method: &str, params: Value) -> Outcome {
        match method {
            _ if self.is_shut_down => Err((ErrorCode::InvalidRequest, "the server has been shut down".to_owned())),
            request::Initialize::METHOD => Ok(self.initialize(&params)),
            _ if !self.is_initialized => {
                Err((ErrorCode::ServerNotInitialized, "`initialize` must come first".to_owned()))
            }
            request::Shutdown::METHOD => {
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            request::Completion::METHOD => self.ask(params, queries::completion),
            request::SignatureHelpRequest::METHOD => self.ask(params, queries::signature_help),
            request::HoverRequest::METHOD => self.ask(params, queries::hover),
            request::GotoDefinition::METHOD => self.ask(params, queries::definition),
            request::References::METHOD => self.ask(params, queries::references),
            request::Rename::METHOD => self.rename(parse(params)?),
            request::DocumentSymbolRequest::METHOD => self.ask(params, views::symbols),
            request::SemanticTokensFullRequest::METHOD => self.ask(params, views::semantic_tokens),
            request::CodeActionRequest::METHOD => self.ask(params, diagnostics::code_actions),
            _ => Err((ErrorCode::MethodNotFound, format!("`{method}` is not supported"))),
        }
    }

    /// Reads only what it needs, so that no capability of an editor's can be refused.
    fn initialize(&mut self, params: &Value) -> Value {
        let folders = params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        let uris = folders.chain([&params["rootUri"]]).filter_map(|uri| uri.as_str()?.parse().ok());
        self.workspace.folders = uris.map(|uri| path_of(&uri)).collect();
        self.can_watch = params["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true;
        self.is_initialized = true;
        json!({ "capabilities": capabilities(), "serverInfo": { "name": "glslc-rs-lsp", "version": env!("CARGO_PKG_VERSION") } })
    }

    /// A checkout or a generator changes files that no document stands for.
    fn watch(&mut self) {
        let method = notification::DidChangeWatchedFiles::METHOD;
        let options = json!({ "watchers": [{ "globPattern": "**/*" }] });
        let params = json!({ "registrations": [{ "id": method, "method": method, "registerOptions": options }] });
        self.outbox.push(Request::new(0.into(), request::RegisterCapability::METHOD.to_owned(), params).into());
    }

    fn rename(&mut self, params: lsp::RenameParams) -> Outcome {
        let refusal = |reason| (ErrorCode::RequestFailed, format!("cannot rename: {reason}"));
        let (edit, warning) = queries::rename(&mut self.workspace, params).map_err(refusal)?;
        if let Some(message) = warning {
            self.tell::<notification::ShowMessage>(lsp::ShowMessageParams { typ: lsp::MessageType::WARNING, message });
        }
        Ok(json!(edit))
    }

    /// None if the parameters are malformed.
    fn notice(&mut self, Notification { method, params }: Notification) -> Option<()> {
        match method.as_str() {
            _ if !self.is_initialized || self.is_shut_down => {}
            notification::DidOpenTextDocument::METHOD => {
                let document = parse::<lsp::DidOpenTextDocumentParams>(params).ok()?.text_document;
                self.workspace.open(document.uri.clone(), &document.language_id);
                self.workspace.change(&path_of(&document.uri), document.version, document.text);
            }
            notification::DidChangeTextDocument::METHOD => {
                let lsp::DidChangeTextDocumentParams { text_document, mut content_changes } = parse(params).ok()?;
                self.workspace.change(&path_of(&text_document.uri), text_document.version, content_changes.pop()?.text);
            }
            notification::DidCloseTextDocument::METHOD => {
                let uri = parse::<lsp::DidCloseTextDocumentParams>(params).ok()?.text_document.uri;
                self.workspace.close(&path_of(&uri));
                self.tell::<notification::PublishDiagnostics>(lsp::PublishDiagnosticsParams::new(
                    uri,
                    Vec::new(),
                    None,
                ));
            }
            notification::DidSaveTextDocument::METHOD => self.workspace.outdate(None),
            notification::DidChangeWatchedFiles::METHOD => {
                let changes = parse::<lsp::DidChangeWatchedFilesParams>(params).ok()?.changes;
                changes.iter().for_each(|own| self.workspace.notice_on_disk(&path_of(&own.uri)));
            }
            notification::Initialized::METHOD if self.can_watch => self.watch(),
            _ => {}
        }
        Some(())
    }
}
