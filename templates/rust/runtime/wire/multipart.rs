//! Writes and reads `multipart/form-data`.

/// A file in a form, or a body of bytes.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Upload {
    /// Its content.
    pub bytes: Vec<u8>,
    /// Its name. One that was received is the sender's own text, less any folders.
    pub filename: Option<String>,
    /// Its media type. With none, the declared one is sent.
    pub content_type: Option<String>,
}

impl Upload {
    /// Bytes with no name and no type.
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        Self {
            bytes,
            ..Self::default()
        }
    }

    /// The same, with a name.
    pub fn named(mut self, filename: impl Into<String>) -> Self {
        self.filename = Some(filename.into());
        self
    }

    /// The same, with a media type.
    pub fn of_type(mut self, content_type: impl Into<String>) -> Self {
        self.content_type = Some(content_type.into());
        self
    }
}

impl fmt::Debug for Upload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Upload")
            .field("bytes", &format_args!("<{} bytes>", self.bytes.len()))
            .field("filename", &self.filename)
            .field("content_type", &self.content_type)
            .finish()
    }
}

struct Part<'a> {
    name: String,
    filename: Option<String>,
    content_type: Option<String>,
    bytes: Cow<'a, [u8]>,
}

const NAME_ESCAPES: [(&str, &str); 3] = [("\"", "%22"), ("\r", "%0D"), ("\n", "%0A")];

fn escaped_name(name: &str) -> String {
    let doubled = name.replace('\\', "\\\\");
    NAME_ESCAPES
        .iter()
        .fold(doubled, |name, (c, code)| name.replace(c, code))
}

fn unescaped_name(name: &str) -> String {
    NAME_ESCAPES
        .iter()
        .fold(name.to_owned(), |name, (c, code)| name.replace(code, c))
}

/// Where a text first occurs. That takes linear time for one that seldom repeats its first byte.
fn find(bytes: &[u8], wanted: &[u8]) -> Option<usize> {
    let is_same = |window: &[u8]| window.iter().zip(wanted).all(|(a, b)| a == b);
    bytes.windows(wanted.len()).position(is_same)
}

/// The body, and its boundary.
fn write_parts(parts: &[Part]) -> (Vec<u8>, String) {
    let boundary = loop {
        let boundary = format!("part-{:016x}", RandomState::new().hash_one(0));
        if parts
            .iter()
            .all(|part| find(&part.bytes, boundary.as_bytes()).is_none())
        {
            break boundary;
        }
    };
    let mut body = Vec::new();
    for part in parts {
        let name = escaped_name(&part.name);
        let mut head = format!("--{boundary}\r\nContent-Disposition: form-data; name=\"{name}\"");
        if let Some(filename) = &part.filename {
            head.extend(["; filename=\"", &escaped_name(filename), "\""]);
        }
        if let Some(content_type) = &part.content_type {
            head.extend(["\r\nContent-Type: ", content_type]);
        }
        for piece in [head.as_bytes(), b"\r\n\r\n", &part.bytes, b"\r\n"] {
            body.extend_from_slice(piece);
        }
    }
    body.extend_from_slice(format!("--{boundary}--\r\n").as_bytes());
    (body, boundary)
}

/// What follows a boundary that is a delimiter: the next part, or nothing after the last.
fn after_delimiter(rest: &[u8]) -> Option<Option<&[u8]>> {
    let padded = rest.strip_prefix(b"--").unwrap_or(rest);
    let padding = padded.iter().take_while(|c| matches!(c, b' ' | b'\t'));
    let end = padded.get(padding.count()..)?;
    match rest.starts_with(b"--") {
        true => (end.is_empty() || end.starts_with(b"\r\n") || end == b"\n").then_some(None),
        false => end.strip_prefix(b"\r\n").map(Some),
    }
}

/// What comes before the next delimiter, and what comes after it.
fn next_part<'a>(body: &'a [u8], delimiter: &[u8]) -> Option<(&'a [u8], Option<&'a [u8]>)> {
    let mut from = 0;
    loop {
        let at = from + find(body.get(from..)?, delimiter)?;
        from = at + delimiter.len();
        if let Some(rest) = after_delimiter(body.get(from..)?) {
            return Some((body.get(..at)?, rest));
        }
    }
}

fn read_part(part: &[u8]) -> Option<Part<'_>> {
    let (head, bytes) = match find(part, b"\r\n\r\n") {
        _ if part.starts_with(b"\r\n") => return None,
        Some(at) => (part.get(..at)?, part.get(at + 4..)?),
        None => (part.strip_suffix(b"\r\n")?, &[][..]),
    };
    let head = utf8(head).ok()?;
    let header = |wanted: &str| {
        let mut lines = head.split("\r\n").filter_map(|line| line.split_once(':'));
        let found = lines.find(|(name, _)| trimmed(name).eq_ignore_ascii_case(wanted));
        found.map(|(_, value)| trimmed(value))
    };
    let disposition = Parameterised::parse(header("content-disposition")?);
    let filename = disposition.get("filename");
    let filename = filename.and_then(|path| path.rsplit(['/', '\\']).next());
    Some(Part {
        name: unescaped_name(disposition.get("name")?),
        filename: filename.map(unescaped_name),
        content_type: header("content-type").map(str::to_owned),
        bytes: Cow::Borrowed(bytes),
    })
}

fn read_parts<'a>(body: &'a [u8], boundary: &str) -> Option<Vec<Part<'a>>> {
    if boundary.is_empty() || boundary.contains('\r') {
        return None;
    }
    let delimiter = format!("\r\n--{boundary}");
    let first = body.strip_prefix(delimiter.trim_start().as_bytes());
    let mut rest = match first.and_then(after_delimiter) {
        Some(rest) => rest,
        None => next_part(body, delimiter.as_bytes())?.1,
    };
    let mut parts = Vec::new();
    while let Some(unread) = rest {
        let part;
        (part, rest) = next_part(unread, delimiter.as_bytes())?;
        parts.push(read_part(part)?);
    }
    Some(parts)
}
