//! Percent-encoding, and the splitting of text that is still encoded.

/// Where a text stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Path,
    /// A query, or the body of a form.
    Query,
    Header,
    Cookie,
    Part,
}

/// A decoded name, and its text as it is on the wire.
pub type RawPair<'a> = (Cow<'a, str>, &'a [u8]);

/// The byte that a `%XX` at the start of the text stands for.
fn escape(text: &[u8]) -> Option<u8> {
    let digit = |c: &u8| char::from(*c).to_digit(16);
    match text {
        [b'%', high, low, ..] => u8::try_from(digit(high)? * 16 + digit(low)?).ok(),
        _ => None,
    }
}

pub fn percent_encoded(text: &str, keeps: &str) -> String {
    let (bytes, mut out) = (text.as_bytes(), String::with_capacity(text.len()));
    for (at, &byte) in bytes.iter().enumerate() {
        let is_kept = keeps.as_bytes().contains(&byte)
            && (byte != b'%' || bytes.get(at..).and_then(escape).is_some());
        if byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) || is_kept {
            out.push(char::from(byte));
        } else {
            let digit = |bits: u8| char::from(b"0123456789ABCDEF"[usize::from(bits & 15)]);
            out.extend(['%', digit(byte >> 4), digit(byte)]);
        }
    }
    out
}

fn utf8(bytes: &[u8]) -> Result<&str, Fault> {
    std::str::from_utf8(bytes).map_err(|_| NOT_UTF8)
}

pub fn percent_decoded(mut text: &[u8], place: Place) -> Result<Cow<'_, str>, Fault> {
    if !text.iter().any(|c| matches!(c, b'%' | b'+')) {
        return utf8(text).map(Cow::Borrowed);
    }
    let mut bytes = Vec::with_capacity(text.len());
    while let Some(&first) = text.first() {
        let (byte, size) = match first {
            b'%' => (escape(text).ok_or(Fault("syntax", "has a broken %XX"))?, 3),
            b'+' if place == Place::Query => (b' ', 1),
            _ => (first, 1),
        };
        bytes.push(byte);
        text = text.get(size..).unwrap_or_default();
    }
    String::from_utf8(bytes)
        .map(Cow::Owned)
        .map_err(|_| NOT_UTF8)
}

/// The text before and after the first of a byte. With none, nothing comes after.
pub fn cut(text: &[u8], byte: u8) -> (&[u8], Option<&[u8]>) {
    let mut halves = text.splitn(2, |&c| c == byte);
    (halves.next().unwrap_or_default(), halves.next())
}

/// The pairs of a query, form or matrix, and whether every name could be decoded.
pub fn split_pairs(text: &[u8], place: Place) -> (Vec<RawPair<'_>>, bool) {
    let separator = if place == Place::Path { b';' } else { b'&' };
    let (mut pairs, mut is_whole) = (Vec::new(), true);
    for pair in text.split(|&c| c == separator) {
        let (name, value) = cut(pair, b'=');
        match percent_decoded(name, place) {
            _ if pair.is_empty() && place != Place::Path => {}
            Ok(name) => pairs.push((name, value.unwrap_or_default())),
            Err(_) => is_whole = false,
        }
    }
    (pairs, is_whole)
}

pub fn trimmed(text: &str) -> &str {
    text.trim_matches([' ', '\t'])
}

/// Whether a header can carry the text, and give it back unchanged.
pub fn is_header_text(text: &str) -> bool {
    text.bytes().all(|c| matches!(c, b' '..=b'~' | b'\t')) && trimmed(text) == text
}

/// A field in its place.
#[derive(Clone, Copy)]
struct Spot<'a> {
    field: &'a Field,
    place: Place,
}

impl Spot<'_> {
    fn is_raw(self) -> bool {
        self.field.is_raw || matches!(self.place, Place::Header | Place::Part)
    }

    /// A comma separates only where it is bare. Any other delimiter may also be encoded.
    fn split(self, text: &[u8], delimiter: u8) -> Vec<&[u8]> {
        let may_be_encoded = delimiter != b',' && !self.is_raw();
        let plus = if self.place == Place::Query {
            b' '
        } else {
            b'+'
        };
        let (mut pieces, mut start) = (Vec::new(), 0);
        for (at, &byte) in text.iter().enumerate() {
            let size = match byte {
                b'%' if may_be_encoded && text.get(at..).and_then(escape) == Some(delimiter) => 3,
                b'+' if plus == delimiter => 1,
                _ if byte == delimiter => 1,
                _ => continue,
            };
            pieces.push(text.get(start..at).unwrap_or_default());
            start = at + size;
        }
        pieces.push(text.get(start..).unwrap_or_default());
        pieces
    }
}
