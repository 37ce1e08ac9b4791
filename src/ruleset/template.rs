//! A phrase with named blanks, such as `Stage {n}`.

use crate::source::Fault;

/// Fixed text and blanks, in turn. Braces around anything but one word are fixed text.
#[derive(Clone, Debug)]
pub(super) struct Template {
    start: String,
    blanks: Vec<Blank>,
}

#[derive(Clone, Debug)]
struct Blank {
    name: String,
    /// The fixed text up to the next blank.
    after: String,
}

impl Template {
    const MAX_BLANKS: usize = 8;

    pub fn parse(text: &str) -> Self {
        let mut parts = text.split('{');
        let mut start = parts.next().unwrap_or_default().to_owned();
        let mut blanks: Vec<Blank> = Vec::new();
        for part in parts {
            if let Some((name, after)) = part.split_once('}')
                && is_word(name)
            {
                blanks.push(Blank {
                    name: name.to_owned(),
                    after: after.to_owned(),
                });
                continue;
            }
            let last_blank = blanks.last_mut();
            let fixed = last_blank.map_or(&mut start, |blank| &mut blank.after);
            fixed.push('{');
            fixed.push_str(part);
        }
        Self { start, blanks }
    }

    pub fn has_blanks(&self) -> bool {
        !self.blanks.is_empty()
    }

    /// How many bytes of it are not blanks.
    pub fn fixed_len(&self) -> usize {
        let after_blanks = self.blanks.iter().map(|blank| blank.after.len());
        self.start.len() + after_blanks.sum::<usize>()
    }

    /// Checks that a text can be split into its blanks.
    pub fn check_can_match(&self) -> Result<(), Fault> {
        let Some((_, before_last)) = self.blanks.split_last() else {
            return Ok(());
        };
        if self.fixed_len() == 0 || before_last.iter().any(|blank| blank.after.is_empty()) {
            return Err(Fault::new("a blank needs fixed text beside it")
                .help("write the words around it too, as in \"Stage {n} of {count}\""));
        }
        Ok(())
    }

    /// Checks that `original` has a value for each of its blanks.
    pub fn check_is_filled_by(&self, original: &Self) -> Result<(), Fault> {
        if self.blanks.len().max(original.blanks.len()) > Self::MAX_BLANKS {
            let limit = Self::MAX_BLANKS;
            let message = format!("this phrase has more blanks than the limit of {limit}");
            return Err(Fault::new(message));
        }
        let known: Vec<_> = original.blanks.iter().map(|blank| &blank.name).collect();
        match self.blanks.iter().find(|it| !known.contains(&&it.name)) {
            Some(blank) => Err(Fault::unknown("blank", &blank.name, known).quoting(&blank.name)),
            None => Ok(()),
        }
    }

    /// Each blank's name with what `text` has there, if the text fits. A blank takes as little as
    /// it can, but never nothing.
    pub fn values_in<'a>(&'a self, text: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
        let (last, before_last) = self.blanks.split_last()?;
        let mut rest = text.strip_prefix(&self.start)?.strip_suffix(&last.after)?;
        let mut values = Vec::new();
        for blank in before_last {
            let (value, after) = rest.split_once(&blank.after)?;
            values.push((blank.name.as_str(), value));
            rest = after;
        }
        values.push((&last.name, rest));
        let are_all_filled = values.iter().all(|(_, value)| !value.is_empty());
        are_all_filled.then_some(values)
    }

    /// The text with these values in its blanks.
    pub fn fill(&self, values: &[(&str, String)]) -> String {
        let mut text = self.start.clone();
        for blank in &self.blanks {
            if let Some((_, value)) = values.iter().find(|(name, _)| *name == blank.name) {
                text += value;
            }
            text += &blank.after;
        }
        text
    }
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}
