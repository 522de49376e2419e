//! Turns UTF-8 into a tape.

// @helper MAX_DEPTH
const MAX_DEPTH: i32 = 128;

// @helper Scanned
/// The offset after what was read, or else the offset at which the text went wrong.
type Scanned = Result<usize, usize>;

// @helper scan
fn scan(data: &[u8], max_bytes: usize) -> Result<JsonTape<'_>, ValidationError> {
    let limit = max_bytes.min(i32::MAX as usize);
    if data.len() > limit {
        return Err(refusal("limit", format!("is larger than {limit} bytes")));
    }
    let Ok(source) = std::str::from_utf8(data) else {
        return Err(refusal("syntax", "is not valid UTF-8"));
    };
    let tokens = Vec::with_capacity(data.len() / 8 + 8);
    let mut tape = JsonTape {
        source,
        tokens,
        ..JsonTape::default()
    };
    let start = if source.starts_with('\u{feff}') { 3 } else { 0 };
    let end = tape.scan_value(skip_space(data, start), 0);
    match end.map(|at| skip_space(data, at)) {
        Ok(at) if at < data.len() => Err(malformed(data, at)),
        Ok(_) => match tape.bad_number {
            Some((keyword, message)) => Err(refusal(keyword, message)),
            None => Ok(tape),
        },
        Err(at) => Err(malformed(data, at)),
    }
}

// @helper scan_trusted
/// For text from the schema, which may be nested more deeply than a document.
fn scan_trusted(source: &str) -> JsonTape<'_> {
    let mut tape = JsonTape {
        source,
        defaults: true,
        ..JsonTape::default()
    };
    let _ = tape.scan_value(0, -100);
    tape
}

// @helper malformed
#[cold]
fn malformed(data: &[u8], at: usize) -> ValidationError {
    if is_too_deep(data) {
        return refusal("limit", format!("is nested deeper than {MAX_DEPTH}"));
    }
    let lines = data[..at.min(data.len())].split(|&c| c == b'\n');
    let (line, last) = lines.fold((0, &data[..0]), |(n, _), text| (n + 1, text));
    let column = last.iter().filter(|&&c| c & 0xc0 != 0x80).count() + 1;
    refusal(
        "syntax",
        format!("is not JSON: line {line}, column {column}"),
    )
}

// @helper is_too_deep
/// Counts brackets outside strings, in text that may be malformed.
fn is_too_deep(mut data: &[u8]) -> bool {
    let (mut depth, mut in_string) = (0, false);
    while depth <= MAX_DEPTH {
        match data {
            [] => return false,
            [b'\\', b'"' | b'\\', ..] => data = &data[1..],
            [b'"', ..] => in_string = !in_string,
            [b'[' | b'{', ..] if !in_string => depth += 1,
            [b']' | b'}', ..] if !in_string => depth -= 1,
            _ => {}
        }
        data = &data[1..];
    }
    true
}

// @helper peek
/// Past the end it is 0, which may stand nowhere in JSON.
#[inline]
fn peek(data: &[u8], at: usize) -> u8 {
    data.get(at).copied().unwrap_or(0)
}

// @helper skip_space
#[inline]
fn skip_space(data: &[u8], mut at: usize) -> usize {
    while matches!(peek(data, at), b' ' | b'\n' | b'\t' | b'\r') {
        at += 1;
    }
    at
}

// @helper skip_plain
/// Passes over what stands for itself in a string, eight bytes at a time.
#[inline]
fn skip_plain(data: &[u8], mut at: usize) -> usize {
    const ONES: u64 = 0x0101_0101_0101_0101;
    while let Some(Ok(bytes)) = data.get(at..at + 8).map(<[u8; 8]>::try_from) {
        let word = u64::from_le_bytes(bytes);
        let control = word.wrapping_sub(ONES * 0x20);
        let quote = (word ^ (ONES * 0x22)).wrapping_sub(ONES);
        let backslash = (word ^ (ONES * 0x5c)).wrapping_sub(ONES);
        let special = (control | quote | backslash) & !word & (ONES * 0x80);
        if special != 0 {
            return at + special.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    while !matches!(peek(data, at), 0..=0x1f | b'"' | b'\\') {
        at += 1;
    }
    at
}

// @helper unescape
/// The escape that starts the text, and its size. Half a surrogate pair is malformed.
fn unescape(text: &[u8]) -> Option<(char, usize)> {
    let unit = |at: usize| match text.get(at..at + 6)? {
        [b'\\', b'u', digits @ ..] => digits
            .iter()
            .try_fold(0, |sum, &c| Some(sum * 16 + char::from(c).to_digit(16)?)),
        _ => None,
    };
    if let Some(i) = b"\"\\/bfnrt".iter().position(|&c| c == peek(text, 1)) {
        return Some((char::from(b"\"\\/\x08\x0c\n\r\t"[i]), 2));
    }
    match (unit(0)?, unit(6)) {
        (high @ 0xd800..=0xdbff, Some(low @ 0xdc00..=0xdfff)) => {
            let code = 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
            Some((char::from_u32(code)?, 12))
        }
        (code, _) => Some((char::from_u32(code)?, 6)),
    }
}

// @helper scan_digits
/// Adds the digits to the value, which is only meant while it has at most 19.
#[inline]
fn scan_digits(data: &[u8], mut at: usize, mut value: u64) -> (usize, u64) {
    while let digit @ b'0'..=b'9' = peek(data, at) {
        value = value.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
        at += 1;
    }
    (at, value)
}

// @helper POWERS_OF_TEN
const POWERS_OF_TEN: [f64; 16] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
];

// @helper is_json_number
fn is_json_number(source: &str) -> bool {
    let mut tape = JsonTape {
        source,
        ..JsonTape::default()
    };
    tape.scan_number(0) == Ok(source.len())
}

// @helper number_kind
#[inline]
fn number_kind(is_whole: bool) -> TokenKind {
    if is_whole {
        TokenKind::Integer
    } else {
        TokenKind::Fraction
    }
}

// @helper
impl JsonTape<'_> {
    // @member add_token
    #[inline]
    fn add_token(&mut self, kind: TokenKind, form: TokenForm, bits: u64) {
        self.tokens.push(Token {
            kind,
            form,
            places: 0,
            span: 1,
            bits,
        });
    }

    // @member scan_value
    #[inline(always)]
    fn scan_value(&mut self, at: usize, depth: i32) -> Scanned {
        let (word, kind, bits) = match peek(self.source.as_bytes(), at) {
            b'"' => return self.scan_string(at + 1),
            b'{' | b'[' if depth >= MAX_DEPTH => return Err(at),
            b'{' => return self.scan_object(at, depth + 1),
            b'[' => return self.scan_array(at, depth + 1),
            b't' => ("true", TokenKind::Boolean, 1),
            b'f' => ("false", TokenKind::Boolean, 0),
            b'n' => ("null", TokenKind::Null, 0),
            _ => return self.scan_number(at),
        };
        let end = at + word.len();
        if self.source.as_bytes().get(end - 4..end) != word.as_bytes().get(word.len() - 4..) {
            return Err(at);
        }
        self.add_token(kind, TokenForm::Plain, bits);
        Ok(end)
    }

    // @member seal
    fn seal(&mut self, v: usize, count: usize, depth: i32) {
        let span = (self.tokens.len() - v) as u32;
        let token = &mut self.tokens[v];
        (token.span, token.bits) = (span, count as u64);
        self.deepest = self.deepest.max(depth);
    }

    // @member scan_array
    fn scan_array(&mut self, start: usize, depth: i32) -> Scanned {
        let (data, v, mut count) = (self.source.as_bytes(), self.tokens.len(), 0);
        self.add_token(TokenKind::Array, TokenForm::Plain, 0);
        let mut at = skip_space(data, start + 1);
        let mut more = peek(data, at) != b']';
        while more {
            at = skip_space(data, self.scan_value(at, depth)?);
            count += 1;
            match peek(data, at) {
                b',' => at = skip_space(data, at + 1),
                b']' => more = false,
                _ => return Err(at),
            }
        }
        self.seal(v, count, depth);
        Ok(at + 1)
    }

    // @member scan_object
    fn scan_object(&mut self, start: usize, depth: i32) -> Scanned {
        let (data, v, mut count) = (self.source.as_bytes(), self.tokens.len(), 0);
        // One bit for each key, by a rough hash, rules out most repeats.
        let (mut seen, mut repeats) = ([0_u64; 8], false);
        self.add_token(TokenKind::Object, TokenForm::Plain, 0);
        let mut at = skip_space(data, start + 1);
        let mut more = peek(data, at) != b'}';
        while more {
            if peek(data, at) != b'"' {
                return Err(at);
            }
            let (k, first) = (self.tokens.len(), at + 1);
            at = self.scan_string(first)?;
            let byte = |i: usize| usize::from(peek(data, i));
            let ends = byte(first) * 31 + byte((first + at) / 2 - 1) * 7 + byte(at - 2);
            let hash = ((at - first) * 67 + ends) % 512;
            let is_escaped = self.tokens[k].form == TokenForm::Escaped;
            if (seen[hash / 64] >> (hash % 64) & 1 != 0 || is_escaped) && !repeats {
                repeats = is_escaped || count > 128 || self.is_repeated(v, k);
            }
            seen[hash / 64] |= 1 << (hash % 64);
            at = skip_space(data, at);
            if peek(data, at) != b':' {
                return Err(at);
            }
            at = skip_space(data, self.scan_value(skip_space(data, at + 1), depth)?);
            count += 1;
            match peek(data, at) {
                b',' => at = skip_space(data, at + 1),
                b'}' => more = false,
                _ => return Err(at),
            }
        }
        if repeats {
            count = self.drop_repeats(v);
        }
        self.seal(v, count, depth);
        Ok(at + 1)
    }

    // @member members_before
    /// The members of an object that is not yet sealed, up to an index.
    fn members_before(&self, v: usize, end: usize) -> JsonMembers<'_> {
        let next = JsonNode {
            tape: self,
            at: v + 1,
        };
        JsonMembers(JsonItems { next, end })
    }

    // @member is_repeated
    #[cold]
    fn is_repeated(&self, v: usize, k: usize) -> bool {
        let key = self.text_of(&self.tokens[k]);
        self.members_before(v, k)
            .any(|(other, _)| other.text() == key)
    }

    // @member drop_repeats
    /// Keeps the last member of each key in the object that ends the tape, and counts them.
    #[cold]
    fn drop_repeats(&mut self, v: usize) -> usize {
        let members = self.members_before(v, self.tokens.len());
        let last: HashMap<_, _> = members.map(|(k, x)| (k.text(), (k.at, x.end()))).collect();
        let mut kept: Vec<_> = last.into_values().collect();
        kept.sort_unstable();
        let mut to = v + 1;
        for &(from, end) in &kept {
            if from > to {
                self.tokens.copy_within(from..end, to);
            }
            to += end - from;
        }
        self.tokens.truncate(to);
        kept.len()
    }

    // @member scan_string
    #[inline(always)]
    fn scan_string(&mut self, start: usize) -> Scanned {
        let end = skip_plain(self.source.as_bytes(), start);
        if peek(self.source.as_bytes(), end) != b'"' {
            return self.scan_escaped(start, end);
        }
        let offsets = (start as u64) << 32 | end as u64;
        self.add_token(TokenKind::String, TokenForm::Plain, offsets);
        Ok(end + 1)
    }

    // @member scan_escaped
    fn scan_escaped(&mut self, mut from: usize, mut at: usize) -> Scanned {
        let (data, start) = (self.source.as_bytes(), self.unescaped.len() as u64);
        loop {
            self.unescaped
                .push_str(self.source.get(from..at).ok_or(at)?);
            match peek(data, at) {
                b'"' => break,
                b'\\' => {
                    let (character, size) = unescape(&data[at..]).ok_or(at)?;
                    self.unescaped.push(character);
                    from = at + size;
                    at = skip_plain(data, from);
                }
                _ => return Err(at),
            }
        }
        let offsets = start << 32 | self.unescaped.len() as u64;
        self.add_token(TokenKind::String, TokenForm::Escaped, offsets);
        Ok(at + 1)
    }

    // @member scan_number
    fn scan_number(&mut self, start: usize) -> Scanned {
        let data = self.source.as_bytes();
        let is_negative = peek(data, start) == b'-';
        let first = start + usize::from(is_negative);
        let (whole, mut digits) = scan_digits(data, first, 0);
        if whole == first || (peek(data, first) == b'0' && whole > first + 1) {
            return Err(first);
        }
        let mut at = whole;
        if peek(data, at) == b'.' {
            (at, digits) = scan_digits(data, at + 1, digits);
            if at == whole + 1 {
                return Err(at);
            }
        }
        let fraction = at;
        if matches!(peek(data, at), b'e' | b'E') {
            let exponent = at + 1 + usize::from(matches!(peek(data, at + 1), b'+' | b'-'));
            at = scan_digits(data, exponent, 0).0;
            if at == exponent {
                return Err(at);
            }
        }
        let sign = if is_negative { -1 } else { 1 };
        // An integer has no -0, which a decimal has to keep.
        if at == whole && at - first <= 18 && !(is_negative && digits == 0) {
            let bits = (digits as i64 * sign) as u64;
            self.add_token(TokenKind::Integer, TokenForm::Plain, bits);
        } else if at == fraction && at > whole && at - first <= 16 {
            // Both operands are exact, so the quotient is correctly rounded.
            let places = at - whole - 1;
            let nearest = digits as i64 as f64 / POWERS_OF_TEN[places] * sign as f64;
            self.tokens.push(Token {
                kind: number_kind(nearest == nearest as i64 as f64),
                form: TokenForm::Short,
                places: places as u8,
                span: 1,
                bits: nearest.to_bits(),
            });
        } else if at == whole {
            self.add_long_integer(start, at);
        } else {
            self.add_spelled(start, at, at > fraction + 5);
        }
        Ok(at)
    }

    // @member add_long_integer
    #[inline(never)]
    fn add_long_integer(&mut self, start: usize, end: usize) {
        let literal = self.source.get(start..end).unwrap_or_default();
        if let Ok(exact @ (..=-1 | 1..)) = literal.parse::<i64>() {
            self.add_token(TokenKind::Integer, TokenForm::Plain, exact as u64);
        } else if let Ok(exact) = literal.parse() {
            self.add_token(TokenKind::Integer, TokenForm::Unsigned, exact);
        } else {
            self.add_spelled(start, end, false);
        }
    }

    // @member add_spelled
    #[inline(never)]
    fn add_spelled(&mut self, start: usize, end: usize, has_long_exponent: bool) {
        let literal = self.source.get(start..end).unwrap_or_default();
        let nearest: f64 = match literal {
            "-0" => 0.0,
            _ => literal.parse().unwrap_or(0.0),
        };
        let fault = if literal.len() > MAX_LITERAL {
            Some(("limit", "holds a number of over 1,000 characters"))
        } else if nearest.is_infinite() {
            Some(("range", "holds a number that no binary64 can"))
        } else if has_long_exponent && split_exponent(literal).1.abs() > MAX_EXPONENT {
            Some(("limit", "holds a number with an exponent beyond 10,000"))
        } else {
            None
        };
        if fault.is_some() {
            self.bad_number = self.bad_number.or(fault);
        }
        // A whole number has a whole double, but so may a fraction.
        let may_be_whole = nearest.abs() >= UNSAFE_FROM || nearest == nearest as i64 as f64;
        self.tokens.push(Token {
            kind: number_kind(may_be_whole && Significand::of(literal).bottom >= 0),
            form: TokenForm::Spelled,
            places: 0,
            span: 2,
            bits: nearest.to_bits(),
        });
        let offsets = (start as u64) << 32 | end as u64;
        self.add_token(TokenKind::String, TokenForm::Plain, offsets);
    }
}
