//! Reads the editor's messages. `lsp_server`'s own reader ends at one that is not Unicode, which a buffer need not be.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Receiver, channel};

use lsp_server::Message;

pub fn receive() -> Receiver<Message> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(body) = read_body(&mut input) {
            match serde_json::from_str(&without_lone_surrogates(String::from_utf8_lossy(&body).into_owned())) {
                Ok(message) => _ = sender.send(message),
                Err(error) => eprintln!("glslc-rs-lsp: a message is ignored: {error}"),
            }
        }
    });
    receiver
}

/// None at the end of the input.
fn read_body(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut length = None;
    for line in input.lines() {
        match line.ok()?.split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => length = value.trim().parse().ok(),
            None if length.is_some() => break,
            _ => {}
        }
    }
    let mut body = Vec::new();
    input.take(length?).read_to_end(&mut body).ok().map(|_| body)
}

/// The replacement character also takes one unit of UTF-16, so no position moves.
fn without_lone_surrogates(mut json: String) -> String {
    let unit = |json: &str, at: usize| u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let mut from = 0;
    while let Some(at) = json.get(from..).and_then(|rest| rest.find('\\')).map(|offset| from + offset) {
        from = at + 2;
        match (unit(&json, at), unit(&json, at + 6)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => from = at + 12,
            (Some(0xD800..=0xDFFF), _) => json.replace_range(at + 2..at + 6, "fffd"),
            _ => {}
        }
    }
    json
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_surrogate_without_its_partner_is_replaced() {
        let mended = super::without_lone_surrogates(r"\ud83d\ude00 \ud83d \\ud83d \ude00".to_owned());
        assert_eq!(mended, r"\ud83d\ude00 \ufffd \\ud83d \ufffd");
    }
}
