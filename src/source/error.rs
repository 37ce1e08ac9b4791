//! The crate's one error type, which displays like a compiler's diagnostic.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Source, printable};

/// Why something could not be used. Displays with the file, line and column, the offending line,
/// and what to write instead.
#[derive(Clone)]
pub struct Error(Box<Report>);

/// The contents of an [`Error`].
#[derive(Clone)]
struct Report {
    message: String,
    /// The file and the bytes of it to underline.
    location: Option<(Source, Range<usize>)>,
    /// Lines that say how to fix it.
    help: Vec<String>,
    /// Lines to show unchanged below the rest.
    picture: Vec<String>,
    is_warning: bool,
    /// Why files that work apart cannot be played together, in words for a player, if that is the cause.
    refusal_reason: Option<String>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Report {
            message: message.into(),
            location: None,
            help: Vec::new(),
            picture: Vec::new(),
            is_warning: false,
            refusal_reason: None,
        }))
    }

    /// Points at the first line of `span`.
    pub(crate) fn at(mut self, source: &Source, span: Range<usize>) -> Self {
        let start = source.text.floor_char_boundary(span.start);
        let end = source.text.floor_char_boundary(span.end).max(start);
        let end = source.text[start..end]
            .find('\n')
            .map_or(end, |length| start + length);
        self.0.location = Some((source.clone(), start..end));
        self
    }

    /// Adds a line that says how to fix it. An empty string adds none.
    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        let help = help.into();
        if !help.is_empty() {
            self.0.help.push(help);
        }
        self
    }

    /// Adds lines, such as a board, to show below the rest as they are.
    pub(crate) fn picture(mut self, lines: Vec<String>) -> Self {
        self.0.picture = lines;
        self
    }

    /// Makes it a warning: a probable mistake that does not stop the game.
    pub(crate) fn warning(mut self) -> Self {
        self.0.is_warning = true;
        self
    }

    /// Makes it a refusal: nothing is broken, but for this reason the parts do not go together.
    pub(crate) fn refusal(mut self, reason: &str) -> Self {
        self.0.refusal_reason = Some(shorten(reason));
        self
    }

    pub(crate) fn refusal_reason(&self) -> Option<&str> {
        self.0.refusal_reason.as_deref()
    }

    /// The path of the file that the cause lies in, if that is one of the user's own.
    pub(crate) fn file_on_disk(&self) -> Option<&Path> {
        let (source, _) = self.0.location.as_ref()?;
        source.path()
    }

    /// The cause alone, on one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file, line and column, if the cause lies in a file.
    pub fn location(&self) -> Option<(&str, usize, usize)> {
        let (source, span) = self.0.location.as_ref()?;
        let before = &source.text[..span.start];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        Some((&source.name, line, column))
    }
}

/// Cuts a message short and escapes it. Messages quote users' text, which can be as long as their
/// file.
fn shorten(text: &str) -> String {
    const MAX_BYTES: usize = 600;
    super::shorten(text, MAX_BYTES)
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = if self.0.is_warning {
            Level::WARNING
        } else {
            Level::ERROR
        };
        let mut group = Group::with_title(level.primary_title(shorten(&self.0.message)));
        if let Some((source, span)) = &self.0.location {
            let snippet = Snippet::source(&*source.text).path(shorten(&source.name));
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(span.clone())));
        }
        for help in &self.0.help {
            group = group.element(Level::HELP.message(shorten(help)));
        }
        let report = Renderer::plain().render(&[group]);
        let lines: Vec<_> = report
            .lines()
            .chain(self.0.picture.iter().map(String::as_str))
            .map(printable)
            .collect();
        f.write_str(&lines.join("\n"))
    }
}

/// The same as `Display`, so that `unwrap` in a user's test shows a readable report.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
