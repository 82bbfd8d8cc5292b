//! A progress bar. The usual crates for one would make a dynamically linked binary load the math library.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use crate::messages;

/// Work that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);
const BETWEEN_DRAWINGS: Duration = Duration::from_millis(50);
const WIDTH: usize = 30;

pub struct Progress {
    total: usize,
    /// None unless the standard error stream is a terminal.
    next_drawing: Option<Instant>,
    shown_length: usize,
}

impl Progress {
    pub fn new(total: usize) -> Self {
        Self {
            total,
            next_drawing: std::io::stderr().is_terminal().then(|| Instant::now() + PATIENCE),
            shown_length: 0,
        }
    }

    pub fn show(&mut self, done: usize) {
        if self.next_drawing.is_some_and(|next| next <= Instant::now()) {
            let line = line(done, self.total);
            messages::print(&format!("\r{line}"));
            (self.shown_length, self.next_drawing) = (line.len(), Some(Instant::now() + BETWEEN_DRAWINGS));
        }
    }

    /// Clears the line, so that a message can take it.
    pub fn hide(&mut self) {
        if self.shown_length > 0 {
            messages::print(&format!("\r{}\r", " ".repeat(std::mem::take(&mut self.shown_length))));
        }
    }
}

fn line(done: usize, total: usize) -> String {
    format!("[{:WIDTH$}] {done}/{total}", "#".repeat(WIDTH * done / total))
}

#[test]
fn the_bar_fills_in_proportion() {
    assert_eq!(line(4, 12), "[##########                    ] 4/12");
}
