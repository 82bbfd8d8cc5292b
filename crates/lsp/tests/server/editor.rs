//! A client, with a folder of its own.

use std::io::{BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::Message;
use serde_json::{Value, json};

pub struct Editor {
    folder: tempfile::TempDir,
    server: Child,
    output: BufReader<ChildStdout>,
    /// The file and the position of the latest `§`.
    cursor: (String, Value),
    version: i32,
    pub capabilities: Value,
    pub notices: Vec<Value>,
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn texts(list: &Value, field: &str) -> Vec<String> {
    items(list).iter().map(|own| own[field].as_str().unwrap().to_owned()).collect()
}

pub fn position(before: &str) -> Value {
    let line = before.rsplit('\n').next().unwrap();
    json!({ "line": before.matches('\n').count(), "character": line.encode_utf16().count() })
}

fn offset(text: &str, at: &Value) -> usize {
    let starts = text.char_indices().map(|own| own.0);
    starts.chain([text.len()]).find(|&own| position(&text[..own]) == *at).unwrap()
}

pub fn covered<'a>(text: &'a str, range: &Value) -> &'a str {
    &text[offset(text, &range["start"])..offset(text, &range["end"])]
}

pub fn edited(text: &str, edits: &Value) -> String {
    items(edits).iter().rev().fold(text.replace('§', ""), |mut text, edit| {
        let bytes = offset(&text, &edit["range"]["start"])..offset(&text, &edit["range"]["end"]);
        text.replace_range(bytes, edit["newText"].as_str().unwrap());
        text
    })
}

impl Editor {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_glslc-rs-lsp"));
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (folder, output) = (tempfile::tempdir().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let (cursor, version, capabilities, notices) = Default::default();
        let mut editor = Self { folder, server, output, cursor, version, capabilities, notices };
        files.iter().for_each(|(name, text)| editor.write(name, text));
        let mut answer = editor.request("initialize", json!({ "rootUri": editor.uri(""), "capabilities": {} }));
        editor.capabilities = answer["result"]["capabilities"].take();
        editor
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().map_or(Path::new(""), Path::new)).unwrap();
        std::fs::write(path, text).unwrap();
    }

    pub fn uri(&self, name: &str) -> String {
        let folder = self.folder.path().to_str().unwrap().replace('\\', "/").replace(':', "%3A");
        format!("file:///{}/{name}", folder.trim_start_matches('/'))
    }

    pub fn send(&mut self, body: &[u8]) {
        let header = format!("Content-Length: {}\r\n\r\n", body.len());
        self.server.stdin.as_mut().unwrap().write_all(&[header.as_bytes(), body].concat()).unwrap();
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string().as_bytes());
    }

    fn receive(&mut self) -> Value {
        json!(Message::read(&mut self.output).unwrap().expect("the server has stopped"))
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }).to_string().as_bytes());
        loop {
            match self.receive() {
                answer if answer["id"] == 1 => return answer,
                notice => self.notices.push(notice),
            }
        }
    }

    /// Opens a document, or changes the one that was last typed in.
    pub fn type_in(&mut self, name: &str, marked: &str) -> &mut Self {
        self.version += 1;
        self.notices.clear();
        let (uri, text, version) = (self.uri(name), marked.replace('§', ""), self.version);
        if self.cursor.0 == name {
            let params =
                json!({ "textDocument": { "uri": uri, "version": version }, "contentChanges": [{ "text": text }] });
            self.tell("textDocument/didChange", params);
        } else {
            let document = json!({ "uri": uri, "languageId": "glsl", "version": version, "text": text });
            self.tell("textDocument/didOpen", json!({ "textDocument": document }));
        }
        self.cursor = (name.to_owned(), position(marked.split('§').next().unwrap()));
        self
    }

    /// The result of a request at the cursor, or else its error's message.
    pub fn ask(&mut self, method: &str) -> Value {
        let (uri, at) = (self.uri(&self.cursor.0), &self.cursor.1);
        let params = json!({
            "textDocument": { "uri": uri }, "position": at, "range": { "start": at, "end": at }, "newName": "fresh",
            "context": { "includeDeclaration": true, "diagnostics": [], "triggerKind": 1, "isRetrigger": false },
        });
        let answer = self.request(&format!("textDocument/{method}"), params);
        answer.get("error").map_or(&answer["result"], |error| &error["message"]).clone()
    }

    /// The next that are published for a file, and for the latest version if it is the one that was typed in.
    pub fn diagnostics_of(&mut self, name: &str) -> Value {
        let (uri, version) = (self.uri(name), (self.cursor.0 == name).then_some(self.version));
        loop {
            let mut notice = if self.notices.is_empty() { self.receive() } else { self.notices.remove(0) };
            if notice["params"]["uri"] == uri && version.is_none_or(|version| notice["params"]["version"] == version) {
                return notice["params"]["diagnostics"].take();
            }
        }
    }

    pub fn diagnostics(&mut self) -> Value {
        self.diagnostics_of(&self.cursor.0.clone())
    }

    pub fn codes(&mut self) -> Vec<String> {
        texts(&self.diagnostics(), "code")
    }

    pub fn exit(&mut self) -> bool {
        self.tell("exit", Value::Null);
        self.server.wait().unwrap().success()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = (self.server.kill(), self.server.wait());
    }
}
