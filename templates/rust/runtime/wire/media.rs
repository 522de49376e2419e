//! Reads media types, and matches them to those that a body declares.

/// A header such as `Content-Type`: a word in lower case, and its parameters.
pub struct Parameterised {
    pub word: String,
    parameters: Pairs,
}

impl Parameterised {
    pub fn parse(text: &str) -> Self {
        let (word, mut rest) = text.split_once(';').unwrap_or((text, ""));
        let mut parameters = Pairs::new();
        while let Some((before, after)) = rest.split_once('=') {
            let name = trimmed(before.rsplit(';').next().unwrap_or(before));
            let value;
            (value, rest) = match after.trim_ascii_start().strip_prefix('"') {
                Some(inside) => unquoted(inside),
                None => {
                    let (value, rest) = after.split_once(';').unwrap_or((after, ""));
                    (trimmed(value).to_owned(), rest)
                }
            };
            parameters.push((name.to_ascii_lowercase(), value));
        }
        let word = trimmed(word).to_ascii_lowercase();
        Self { word, parameters }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        let found = self.parameters.iter().find(|(key, _)| key == name);
        found.map(|(_, value)| value.as_str())
    }

    /// Whether it is within a pattern, in which one `*` matches any text.
    pub fn is_within(&self, pattern: &str) -> bool {
        let Some((before, after)) = pattern.split_once('*') else {
            return self.word == pattern;
        };
        let rest = self.word.strip_prefix(before);
        let is_within = pattern == "*/*" || rest.is_some_and(|rest| rest.ends_with(after));
        is_within && self.word.contains('/')
    }
}

/// The text up to a closing quote, and what follows. A backslash before a letter stays, as in a
/// Windows path.
fn unquoted(text: &str) -> (String, &str) {
    let (mut value, mut rest) = (String::new(), text.chars());
    while let Some(c) = rest.next().filter(|&c| c != '"') {
        let is_escape = c == '\\' && rest.as_str().starts_with(['\\', '"']);
        value.extend(if is_escape { rest.next() } else { Some(c) });
    }
    (value, rest.as_str())
}

/// A body's payload, by its index, and one of that payload's media.
#[derive(Clone, Copy)]
pub struct Choice {
    pub index: usize,
    pub payload: &'static Payload,
    pub media: &'static Media,
}

fn choices(payloads: &'static [Payload]) -> impl Iterator<Item = Choice> {
    payloads.iter().enumerate().flat_map(|(index, payload)| {
        payload.media.iter().map(move |media| Choice {
            index,
            payload,
            media,
        })
    })
}

impl Choice {
    /// Every way to write the payload of this index, the preferred first.
    pub fn all(payloads: &'static [Payload], index: usize) -> impl Iterator<Item = Self> {
        choices(payloads).filter(move |choice| choice.index == index)
    }

    /// The most specific that covers a media type. In a response, any JSON may stand for another.
    pub fn matching(payloads: &'static [Payload], text: &str, is_response: bool) -> Option<Self> {
        let given = Parameterised::parse(text);
        let covering = choices(payloads).filter(|choice| choice.media.covers(&given));
        let is_json = given.is_within("application/json") || given.is_within("*+json");
        let json = || choices(payloads).find(|choice| choice.media.format == Format::Json);
        let found = covering.min_by_key(|choice| -choice.media.rank);
        found.or_else(|| json().filter(|_| is_response && is_json))
    }
}

impl Media {
    pub fn covers(&self, given: &Parameterised) -> bool {
        let has = |pair: &Pair| {
            given
                .get(pair.name)
                .is_some_and(|x| x.eq_ignore_ascii_case(pair.text))
        };
        given.is_within(self.accepts) && self.parameters.iter().all(has)
    }
}

impl Field {
    fn accepts_file(&self, content_type: &str) -> bool {
        let given = Parameterised::parse(content_type);
        self.accepts.is_empty() || self.accepts.iter().any(|pattern| given.is_within(pattern))
    }
}
