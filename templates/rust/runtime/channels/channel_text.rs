//! Converts between JSON and the text of headers, keys and parameters. No number is rounded.

use super::runtime::{Codec, ValidationError, Violation};

// @helper Checked
pub type Checked<T> = Result<T, ValidationError>;

// @helper JSON
/// Stands in place of the kinds that text may spell, for a part that is JSON.
pub const JSON: &str = "json";
// @helper SPACE
const SPACE: [char; 4] = [' ', '\t', '\r', '\n'];

// @helper refusal
fn refusal(path: &str, keyword: &'static str, message: &str) -> ValidationError {
    let fault = Violation {
        path: path.to_owned(),
        keyword,
        message: message.to_owned(),
        id: None,
        causes: Vec::new(),
    };
    ValidationError {
        errors: vec![fault],
        truncated: false,
    }
}

// @helper step
fn step(name: &str) -> String {
    format!("/{}", name.replace('~', "~0").replace('/', "~1"))
}

// @helper at
/// The result of a codec, with errors that start at the path.
fn at<T>(path: &str, result: Checked<T>) -> Checked<T> {
    fn prefix(path: &str, errors: &mut [Violation]) {
        for error in errors {
            error.path.insert_str(0, path);
            prefix(path, &mut error.causes);
        }
    }
    result.map_err(|mut refused| {
        prefix(path, &mut refused.errors);
        refused
    })
}

// @helper split
/// The keys and values of an object, or the items of an array, as they are spelled.
/// There are none unless the first bracket closes at the end. A codec judges the rest.
fn split(text: &str) -> Vec<&str> {
    let (mut pieces, mut depth, mut start) = (Vec::new(), 0_isize, 1);
    let mut bytes = text.bytes().enumerate();
    while let Some((at, mark)) = bytes.next() {
        match mark {
            b'"' => {
                while let Some((_, inner)) = bytes.next().filter(|next| next.1 != b'"') {
                    if inner == b'\\' {
                        bytes.next();
                    }
                }
            }
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            _ => {}
        }
        if depth == 0 || (depth == 1 && matches!(mark, b',' | b':')) {
            pieces.push(text.get(start..at).unwrap_or_default().trim_matches(SPACE));
            start = at + 1;
        }
        if depth == 0 && start == text.len() {
            return pieces;
        } else if depth == 0 {
            break;
        }
    }
    Vec::new()
}

// @helper members
/// The members of what may be an object, each as it is spelled.
fn members(text: &str) -> Vec<(String, &str)> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let text = text.trim_matches(SPACE);
    if !text.starts_with('{') {
        return Vec::new();
    }
    let pieces = split(text);
    let pairs = pieces.chunks_exact(2);
    pairs
        .filter_map(|pair| Some((unquoted(pair[0])?, pair[1])))
        .collect()
}

// @helper unquoted
/// The string that the literal spells, if it spells one.
fn unquoted(literal: &str) -> Option<String> {
    let inner = literal.strip_prefix('"')?.strip_suffix('"')?;
    if !inner.contains(|c| c < ' ' || c == '"' || c == '\\') {
        return Some(inner.to_owned());
    }
    let (mut rest, mut units) = (inner.chars(), Vec::new());
    while let Some(c) = rest.next() {
        match c {
            '\\' => units.push(match rest.next()? {
                'u' => {
                    (0..4).try_fold(0, |n, _| Some(n * 16 + rest.next()?.to_digit(16)? as u16))?
                }
                letter => b"\"\\/\x08\x0c\n\r\t"["\"\\/bfnrt".find(letter)?].into(),
            }),
            '"' | '\0'..='\x1f' => return None,
            _ => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
        }
    }
    Some(String::from_utf16_lossy(&units))
}

// @helper quoted
fn quoted(text: &str) -> String {
    let mut literal = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' | '\0'..='\x1f' => literal += &format!("\\u{:04x}", u32::from(c)),
            _ => literal.push(c),
        }
    }
    literal + "\""
}

// @helper is_number
fn is_number(text: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|c| c.is_ascii_digit());
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    let exponent = exponent.strip_prefix(['-', '+']).unwrap_or(exponent);
    [whole, fraction, exponent].into_iter().all(is_digits)
        && (whole == "0" || !whole.starts_with('0'))
}

// @helper to_json
/// Text as the JSON that it spells, if that is of these kinds, or else as a string.
fn to_json(path: &str, data: &[u8], kinds: &str) -> Checked<String> {
    let Ok(text) = std::str::from_utf8(data) else {
        return Err(refusal(path, "syntax", "is not valid UTF-8"));
    };
    let bare = text.trim_matches(SPACE);
    let is_spelled = (kinds.contains("boolean") && matches!(text, "true" | "false"))
        || (kinds.contains("number") && is_number(text))
        || (kinds.contains("array") && bare.starts_with('[') && !split(bare).is_empty())
        || (kinds.contains("object") && bare.starts_with('{') && !split(bare).is_empty());
    Ok(if is_spelled {
        text.to_owned()
    } else {
        quoted(text)
    })
}

// @helper to_text
fn to_text(literal: &str) -> Vec<u8> {
    unquoted(literal).map_or_else(|| literal.into(), String::into_bytes)
}

// @helper decode_part
fn decode_part<T>(path: &str, codec: &Codec<T>, kinds: &str, data: &[u8]) -> Checked<T> {
    if kinds == JSON {
        return at(path, codec.decode(data));
    }
    at(path, codec.decode(to_json(path, data, kinds)?.as_bytes()))
}

// @helper encode_part
fn encode_part<T>(path: &str, codec: &Codec<T>, kinds: &str, model: &T) -> Checked<Vec<u8>> {
    match at(path, codec.encode(model))? {
        text if kinds == JSON => Ok(text.into_bytes()),
        text if text == "null" => Err(refusal(path, "type", "is null, which text cannot hold")),
        text => Ok(to_text(&text)),
    }
}

// @helper parameter
/// The value, if an address can hold it.
pub fn parameter<'a>(
    name: &str,
    value: &'a str,
    forbidden: &str,
    choices: &[&str],
) -> Checked<&'a str> {
    let (keyword, message) = if choices.contains(&value) {
        return Ok(value);
    } else if !choices.is_empty() {
        ("enum", format!("must be one of {}", choices.join(", ")))
    } else if matches!(value, "" | "." | "..") {
        ("address", "must not be empty, . or ..".to_owned())
    } else if value.contains(|c: char| c.is_ascii_control() || forbidden.contains(c)) {
        let message = format!("must not hold a control character or any of \"{forbidden}\"");
        ("address", message)
    } else {
        return Ok(value);
    };
    Err(refusal(&step(name), keyword, &message))
}

// @helper judged
/// The value of a parameter, if its codec takes it.
pub fn judged<'a, T>(
    name: &str,
    value: &'a str,
    codec: &Codec<T>,
    kinds: &str,
) -> Checked<&'a str> {
    decode_part(&step(name), codec, kinds, value.as_bytes()).map(|_| value)
}
