//! Holds padded base64 as bytes. Each run of bytes has one such text, so the text is not kept.

// @helper BASE64_DIGITS
const BASE64_DIGITS: &[u8; 64] =
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

// @helper BASE64_VALUES
/// The value of each character that is a digit.
static BASE64_VALUES: [u8; 256] = {
    let (mut values, mut at) = ([0; 256], 0);
    while at < BASE64_DIGITS.len() {
        values[BASE64_DIGITS[at] as usize] = at as u8;
        at += 1;
    }
    values
};

// @helper from_base64
/// For text that has been checked.
fn from_base64(text: &str) -> Vec<u8> {
    let digits = text.trim_end_matches('=').as_bytes();
    let mut bytes = Vec::with_capacity(digits.len() / 4 * 3 + 3);
    let append = |bits: u32, &c: &u8| bits << 6 | u32::from(BASE64_VALUES[usize::from(c)]);
    for group in digits.chunks(4) {
        let bits = group.iter().fold(0, append) << (6 * (4 - group.len()));
        bytes.extend_from_slice(&bits.to_be_bytes()[1..]);
    }
    bytes.truncate(digits.len() / 4 * 3 + (digits.len() % 4).saturating_sub(1));
    bytes
}

// @helper push_base64
fn push_base64(out: &mut String, bytes: &[u8]) {
    out.reserve(bytes.len() / 3 * 4 + 5);
    for group in bytes.chunks(3) {
        let bits = group.iter().fold(0, |bits, &b| bits << 8 | usize::from(b));
        let bits = bits << (8 * (3 - group.len()));
        for at in 0..4 {
            let digit = char::from(BASE64_DIGITS[bits >> (18 - 6 * at) & 63]);
            out.push(if at <= group.len() { digit } else { '=' });
        }
    }
}

// @helper read_bytes
pub fn read_bytes(v: JsonNode) -> Option<Vec<u8>> {
    Some(from_base64(v.text()))
}

// @helper write_bytes
pub fn write_bytes(w: &mut JsonWriter, m: &[u8]) {
    w.out.push('"');
    push_base64(&mut w.out, m);
    w.out.push('"');
}

// @helper to_base64
pub fn to_base64(bytes: &[u8]) -> String {
    let mut text = String::new();
    push_base64(&mut text, bytes);
    text
}

// @helper bytes_of_base64
/// Text is padded base64 just if its bytes are written as that text.
pub fn bytes_of_base64(text: &str) -> Evaluated<Vec<u8>> {
    let bytes = Some(from_base64(text)).filter(|bytes| to_base64(bytes) == text);
    bytes.ok_or_else(|| failure("output", "text that is not base64"))
}
