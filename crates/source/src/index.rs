//! What an editor wants to know of a shader, as the stages of the compiler note it. A compilation keeps none.
//!
//! Each span is where a name is written, also if a macro brings it elsewhere. So one span can have several meanings.

use std::collections::BTreeMap;

use crate::Span;

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Variable,
    Constant,
    Parameter,
    Member,
    Function,
    Type,
    Namespace,
    Macro,
    Keyword,
    /// Or a folder, whose name ends with a slash.
    File,
}

/// A named thing, for a person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Description {
    pub name: String,
    pub role: Role,
    /// Its declaration, in the shader's language.
    pub code: String,
    /// What a call of it takes. Each is a part of `code`.
    pub parameters: Vec<String>,
    /// Sentences.
    pub facts: Vec<String>,
}

impl Description {
    pub fn new(name: impl Into<String>, role: Role, code: impl Into<String>) -> Self {
        Self { name: name.into(), role, code: code.into(), parameters: Vec::new(), facts: Vec::new() }
    }

    /// One whose code is `head`, and then its parameters in parentheses.
    pub fn callable(name: impl Into<String>, role: Role, head: &str, parameters: Vec<String>) -> Self {
        let code = format!("{head}({})", parameters.join(", "));
        Self { parameters, ..Self::new(name, role, code) }
    }
}

/// The swizzles worth offering for a vector: each component, and each run of them from the first.
pub fn swizzles(sets: &[&'static str], length: u8) -> impl Iterator<Item = &'static str> {
    let length = usize::from(length);
    sets.iter()
        .flat_map(move |&set| (0..length).map(move |at| &set[at..=at]).chain((2..=length).map(move |end| &set[..end])))
}

/// Where a declaration belongs in an outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home<T> {
    Global,
    Local,
    /// In the declaration whose name is there.
    Inside(T),
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: Span,
    /// With the body.
    pub whole: Span,
    pub home: Home<Span>,
    pub description: Description,
}

/// A use of a name. A declaration is one too, of itself and of any that it repeats or implements.
#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub name: Span,
    pub role: Role,
    /// The name in the declaration, unless the language has it built in.
    pub target: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// What does this name stand for? Each overload is an answer, and the one that is called comes first.
    Meaning,
    /// What could stand in the place of this name?
    Candidates,
}

/// A question about the name that starts at a byte of a file.
#[derive(Clone, Debug)]
pub struct Cursor {
    pub file: String,
    pub offset: usize,
    pub question: Question,
}

#[derive(Debug, Default)]
pub struct Index {
    pub cursor: Option<Cursor>,
    /// The cursor's offset in each reading of its file.
    pub focus: Vec<u32>,
    /// None if no stage has come to the cursor, or has more to say than the definition does.
    pub answers: Option<Vec<Description>>,
    /// By the start of the name.
    pub definitions: BTreeMap<u32, Definition>,
    pub mentions: Vec<Mention>,
    /// The lines that `#if` and its kin have skipped.
    pub inactive: Vec<Span>,
    /// The call of a macro at the cursor.
    pub macro_call: Option<Span>,
}

impl Index {
    /// The first of several definitions at one place counts.
    pub fn define(&mut self, definition: Definition) {
        let Definition { name, description: Description { role, .. }, .. } = definition;
        self.mentions.push(Mention { name, role, target: Some(name) });
        self.definitions.entry(name.start).or_insert(definition);
    }

    pub fn asks_for_candidates(&self) -> bool {
        self.cursor.as_ref().is_some_and(|cursor| cursor.question == Question::Candidates)
    }

    /// The question about the name that is written there, if there is one.
    pub fn question(&self, name: Span) -> Option<Question> {
        self.cursor.as_ref().filter(|_| self.focus.contains(&name.start)).map(|cursor| cursor.question)
    }
}
