//! Takes apart the JSON that a codec wrote, and puts together what a codec will read. A number
//! stays the text that it is.

/// The text of one value, which is known to be JSON.
#[derive(Clone, Copy)]
pub struct Json<'a>(pub &'a str);

pub type Members<'a> = Vec<(Cow<'a, str>, Json<'a>)>;

impl<'a> Json<'a> {
    pub fn is_null(self) -> bool {
        self.0 == "null"
    }

    pub fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_string(self) -> bool {
        self.0.starts_with('"')
    }

    /// Whether RFC 6570 would call it undefined.
    fn is_empty(self) -> bool {
        let is_hollow = || self.members().iter().all(|(_, value)| value.is_null());
        self.is_null() || self.0 == "[]" || self.is_object() && is_hollow()
    }

    /// The values between its brackets. An object's keys are among them.
    pub fn items(self) -> Vec<Self> {
        let inside = self.0.get(1..self.0.len().saturating_sub(1)).unwrap_or("");
        let (mut found, mut start, mut depth) = (Vec::new(), 0, 0);
        let (mut in_string, mut is_escaped) = (false, false);
        for (at, byte) in inside.bytes().chain([b',']).enumerate() {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'\\' => is_escaped = true,
                b'"' => in_string = !in_string,
                _ if in_string => {}
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth -= 1,
                b',' | b':' if depth == 0 => {
                    let text = inside.get(start..at).unwrap_or("").trim_ascii();
                    found.extend((!text.is_empty()).then_some(Self(text)));
                    start = at + 1;
                }
                _ => {}
            }
        }
        found
    }

    pub fn members(self) -> Members<'a> {
        let (mut items, mut members) = (self.items().into_iter(), Vec::new());
        while let (Some(key), Some(value)) = (items.next(), items.next()) {
            members.push((key.scalar().unwrap_or_default(), value));
        }
        members
    }

    /// A string's text, or the literal of a number or boolean.
    pub fn scalar(self) -> Option<Cow<'a, str>> {
        if !self.is_string() {
            let is_scalar = !(self.is_null() || self.is_array() || self.is_object());
            return is_scalar.then_some(Cow::Borrowed(self.0));
        }
        if self.0.contains('\\') {
            return read_string(self.0).map(Cow::Owned);
        }
        self.0.get(1..self.0.len() - 1).map(Cow::Borrowed)
    }
}

const ANY_JSON: Codec<()> = new_codec(|_, _| true, |_| Some(()), |_, _| {});
const STRING: Codec<String> = new_codec(|_, _| true, |v| Some(v.text().to_owned()), |_, _| {});

fn read_string(literal: &str) -> Option<String> {
    let data = literal.as_bytes();
    STRING.decode_with(data, options(data, false)).ok()
}

pub fn member<'a>(members: &Members<'a>, key: &str) -> Option<Json<'a>> {
    let found = members.iter().rfind(|(name, _)| name == key);
    found.map(|(_, value)| *value)
}

/// Text from the wire, if it is one JSON value and so can stand inside another.
pub fn embedded(text: &str) -> Result<&str, Fault> {
    let data = text.as_bytes();
    match ANY_JSON.decode_with(data, options(data, false)) {
        Ok(()) => Ok(text.trim_start_matches('\u{feff}').trim_ascii()),
        Err(refused) => Err(match refused.errors.first().map(|error| error.keyword) {
            Some("syntax") | None => Fault("syntax", "is not JSON"),
            Some(keyword) => Fault(keyword, "is past the limits of a JSON document"),
        }),
    }
}

pub fn quoted(text: &str) -> String {
    let mut literal = String::with_capacity(text.len() + 2);
    literal.push('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => literal.extend(['\\', c]),
            '\0'..='\x1f' => literal.push_str(&format!("\\u{:04x}", u32::from(c))),
            _ => literal.push(c),
        }
    }
    literal.push('"');
    literal
}

/// Bytes as a schema sees them: a string with one character for each.
pub fn quoted_bytes(bytes: &[u8]) -> String {
    quoted(&bytes.iter().copied().map(char::from).collect::<String>())
}

pub fn array(items: &[String]) -> String {
    format!("[{}]", items.join(","))
}

/// An object that is being written.
#[derive(Default, Clone)]
pub struct Object(String);

impl Object {
    pub fn add(&mut self, key: &str, value: &str) {
        self.0.push(if self.0.is_empty() { '{' } else { ',' });
        self.0.extend([&quoted(key), ":", value]);
    }

    /// Its JSON text.
    pub fn close(mut self) -> String {
        self.0.push_str(if self.0.is_empty() { "{}" } else { "}" });
        self.0
    }
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit())
}

fn is_natural(text: &str) -> bool {
    is_digits(text) && (text == "0" || !text.starts_with('0'))
}

/// The JSON for a text, by the types that its outline allows.
fn typed(text: &str, outline: &Outline) -> Result<String, Fault> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let is_number = || {
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
        let exponent = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        is_natural(whole) && is_digits(fraction) && is_digits(exponent)
    };
    let takes_any_spelling = outline.number || !outline.string;
    if outline.boolean && matches!(text, "true" | "false") {
        Ok(text.to_owned())
    } else if outline.integer && (is_natural(unsigned) || takes_any_spelling && is_number()) {
        embedded(text).map(str::to_owned)
    } else {
        Ok(quoted(text))
    }
}
