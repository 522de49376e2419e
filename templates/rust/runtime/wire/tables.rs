//! The rows of the tables that describe each operation. A table leaves out what `DEFAULT` has.

/// A model of whichever type its codec has, so that only the codec is compiled for each type.
pub type Model = Box<dyn Any + Send>;

/// A codec, apart from its type.
pub trait AnyCodec: Sync {
    fn read(&self, text: &[u8], defaults: bool) -> Result<Model, ValidationError>;
    fn write(&self, model: &dyn Any) -> Option<Result<String, ValidationError>>;
}

impl<T: Any + Send> AnyCodec for Codec<T> {
    fn read(&self, text: &[u8], defaults: bool) -> Result<Model, ValidationError> {
        Ok(Box::new(self.decode_with(text, options(text, defaults))?))
    }

    fn write(&self, model: &dyn Any) -> Option<Result<String, ValidationError>> {
        Some(self.encode(model.downcast_ref()?))
    }
}

/// The message's own limit has been applied by now, so no text is too large for its codec.
fn options(text: &[u8], defaults: bool) -> DecodeOptions {
    DecodeOptions {
        defaults,
        max_bytes: text.len(),
        ..DecodeOptions::default()
    }
}

pub type Entry = &'static dyn AnyCodec;

/// What a value may be, as far as is needed to read it from text.
#[derive(Clone, Copy)]
pub struct Outline {
    pub boolean: bool,
    pub integer: bool,
    pub number: bool,
    pub string: bool,
    pub items: Option<&'static Outline>,
    pub prefix: &'static [Outline],
    pub rest: Option<&'static Outline>,
    pub members: &'static [Member],
}

impl Outline {
    pub const DEFAULT: Self = Self {
        boolean: false,
        integer: false,
        number: false,
        string: false,
        items: None,
        prefix: &[],
        rest: None,
        members: &[],
    };

    pub const TEXT: Self = Self {
        string: true,
        ..Self::DEFAULT
    };

    fn is_scalar(&self) -> bool {
        self.boolean || self.integer || self.string
    }

    fn item(&self, index: usize) -> &Self {
        self.prefix.get(index).or(self.items).unwrap_or(&Self::TEXT)
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.members.iter().position(|member| member.key == key)
    }

    fn member(&self, key: &str) -> &Self {
        let declared = self.members.iter().find(|member| member.key == key);
        let outline = declared.map(|member| &member.outline);
        outline.or(self.rest).unwrap_or(&Self::TEXT)
    }
}

pub struct Member {
    pub key: &'static str,
    pub outline: Outline,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Simple,
    Form,
    Matrix,
    Deep,
    Lines,
    Json,
    JsonItems,
    File,
    Files,
}

/// A parameter, a response's header, or a member of a form.
#[derive(Clone, Copy)]
pub struct Field {
    /// The empty name stands for the whole query.
    pub name: &'static str,
    pub style: Style,
    pub outline: Outline,
    pub required: bool,
    pub explode: bool,
    /// What joins items or members, at each depth.
    pub delimiters: &'static str,
    /// Whether its text has no percent-encoding.
    pub is_raw: bool,
    /// The reserved characters that are not encoded. `%` stands for a whole `%XX`.
    pub keeps: &'static str,
    pub allow_empty: bool,
    pub is_unread: bool,
    /// Whether, as an exploded object, it takes every pair that is not foreign.
    pub is_open: bool,
    pub foreign: &'static [&'static str],
    pub content_type: &'static str,
    pub accepts: &'static [&'static str],
    /// Whether the codec has to see a file's bytes.
    pub is_judged: bool,
}

impl Field {
    pub const DEFAULT: Self = Self {
        name: "",
        style: Style::Simple,
        outline: Outline::TEXT,
        required: false,
        explode: false,
        delimiters: ",",
        is_raw: false,
        keeps: "",
        allow_empty: false,
        is_unread: false,
        is_open: false,
        foreign: &[],
        content_type: "",
        accepts: &[],
        is_judged: false,
    };

    pub fn is_file(&self) -> bool {
        matches!(self.style, Style::File | Style::Files)
    }

    fn delimiter(&self, depth: usize) -> Option<u8> {
        self.delimiters.as_bytes().get(depth).copied()
    }

    /// Whether each member of its object is a pair of its own.
    fn spreads(&self) -> bool {
        let has_pairs = matches!(self.style, Style::Form | Style::Matrix);
        has_pairs && self.explode && self.outline.rest.is_some()
    }

    /// Whether a pair of its own name is its value, and not one of its members.
    fn has_own_pair(&self) -> bool {
        !self.spreads() || self.outline.is_scalar() || self.outline.items.is_some()
    }

    fn takes_member(&self, name: &str) -> bool {
        let is_free = |name| !self.foreign.contains(&name);
        let is_declared = || self.outline.position(name).is_some();
        is_free(name) && (self.is_open && is_free(stem(name)) || is_declared())
    }

    /// Whether a receiver gives it the pairs of this name.
    fn claims(&self, name: &str) -> bool {
        let steps = name.strip_prefix(self.name);
        let is_own =
            |steps: &str| steps.is_empty() || self.style == Style::Deep && steps.starts_with('[');
        steps.is_some_and(is_own) || self.spreads() && self.takes_member(name)
    }
}

/// The part of a name before any `[`.
fn stem(name: &str) -> &str {
    name.split_once('[').map_or(name, |(stem, _)| stem)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Json,
    Form,
    Multipart,
    Text,
    Bytes,
    JsonLines,
    JsonSeq,
    Events,
    EventData,
}

/// One media type of a body.
#[derive(Clone, Copy)]
pub struct Media {
    pub format: Format,
    pub content_type: &'static str,
    /// A type in lower case. One `*` in it matches any text.
    pub accepts: &'static str,
    pub parameters: &'static [Pair],
    pub rank: i32,
    pub fields: &'static [Field],
    /// How a form's undeclared members are written.
    pub rest: Option<&'static Field>,
    /// That of a text body, or of an event's data where that is not JSON.
    pub outline: Option<&'static Outline>,
}

impl Media {
    pub const DEFAULT: Self = Self {
        format: Format::Json,
        content_type: "",
        accepts: "",
        parameters: &[],
        rank: 0,
        fields: &[],
        rest: None,
        outline: None,
    };
}

pub struct Pair {
    pub name: &'static str,
    pub text: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PayloadKind {
    Value,
    Stream,
    Bytes,
}

/// One type that a body may have in a program, with the media types that carry it.
#[derive(Clone, Copy)]
pub struct Payload {
    pub kind: PayloadKind,
    pub media: &'static [Media],
    /// The model's, or each item's.
    pub entry: Option<Entry>,
    /// That of the whole body, where it has bytes or files.
    pub judge: Option<Entry>,
}

impl Payload {
    pub const DEFAULT: Self = Self {
        kind: PayloadKind::Value,
        media: &[],
        entry: None,
        judge: None,
    };
}

/// What an operation answers with under the statuses from `least` to `most`.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub least: u16,
    pub most: u16,
    pub headers: &'static [Field],
    pub headers_entry: Option<Entry>,
    pub payloads: &'static [Payload],
    pub is_success: bool,
}

impl Outcome {
    pub const DEFAULT: Self = Self {
        least: 0,
        most: 0,
        headers: &[],
        headers_entry: None,
        payloads: &[],
        is_success: false,
    };
}

/// What lies between two slashes: a text, and then a variable and a text in turn.
#[derive(Clone, Copy)]
pub struct Segment {
    pub texts: &'static [&'static str],
    pub variables: &'static [&'static str],
}

impl Segment {
    pub const fn new(texts: &'static [&'static str], variables: &'static [&'static str]) -> Self {
        Self { texts, variables }
    }
}

pub type Template = &'static [Segment];

/// A query parameter or header that tells a route from others of the same method and path.
#[derive(Clone, Copy)]
pub struct Mark {
    pub in_query: bool,
    pub name: &'static str,
    pub text: Option<&'static str>,
}

impl Mark {
    pub const DEFAULT: Self = Self {
        in_query: false,
        name: "",
        text: None,
    };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SchemeKind {
    Token,
    Basic,
    Header,
    Query,
    Cookie,
}

/// How one credential travels.
#[derive(Clone, Copy)]
pub struct Scheme {
    pub name: &'static str,
    pub kind: SchemeKind,
    /// The word before a token, or the name of an API key.
    pub key: &'static str,
}

impl Scheme {
    pub const DEFAULT: Self = Self {
        name: "",
        kind: SchemeKind::Token,
        key: "",
    };
}

/// Credentials that are enough together.
#[derive(Clone, Copy)]
pub struct Requirement {
    pub schemes: &'static [Scheme],
    pub scopes: &'static [&'static str],
}

impl Requirement {
    pub const DEFAULT: Self = Self {
        schemes: &[],
        scopes: &[],
    };
}

/// All that the runtime knows of one operation.
#[derive(Clone, Copy)]
pub struct Route {
    pub name: &'static str,
    pub method: &'static str,
    pub template: Template,
    /// The paths of other routes that would take some of this one's requests.
    pub shadows: &'static [Template],
    pub marks: &'static [Mark],
    pub fixed_query: &'static str,
    pub params_entry: Option<Entry>,
    pub path: &'static [Field],
    pub query: &'static [Field],
    pub query_rest: Option<&'static Field>,
    pub header: &'static [Field],
    pub cookie: &'static [Field],
    pub payloads: &'static [Payload],
    pub needs_body: bool,
    /// The most specific first.
    pub responses: &'static [Outcome],
    pub accept: &'static str,
    pub refusal_status: u16,
    /// Any one is enough.
    pub security: &'static [Requirement],
    pub server: &'static str,
}

impl Route {
    pub const DEFAULT: Self = Self {
        name: "",
        method: "",
        template: &[],
        shadows: &[],
        marks: &[],
        fixed_query: "",
        params_entry: None,
        path: &[],
        query: &[],
        query_rest: None,
        header: &[],
        cookie: &[],
        payloads: &[],
        needs_body: false,
        responses: &[],
        accept: "",
        refusal_status: 400,
        security: &[],
        server: "",
    };
}
