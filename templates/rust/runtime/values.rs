//! The public types that every package has.

// @helper JsonValue
/// Any JSON value. Every number is held exactly.
#[derive(Debug, Clone, PartialEq, Default)]
pub enum JsonValue {
    /// `null`.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// An integer that fits `i64`.
    Int(i64),
    /// An integer from 2^63 to 2^64-1.
    Uint(u64),
    /// A number with a point or an exponent, which has the value of this `f64`'s shortest spelling.
    Number(f64),
    /// Any other number, as JSON spells it: a longer integer, or one that an `f64` would change.
    Literal(String),
    /// A string.
    String(String),
    /// An array.
    Array(Vec<JsonValue>),
    /// An object.
    Object(BTreeMap<String, JsonValue>),
}

// @helper Maybe
/// A member that can be absent as well as null.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub enum Maybe<T> {
    /// The document does not have the member.
    #[default]
    Absent,
    /// The member is null.
    Null,
    /// The member has a value.
    Value(T),
}

// @helper Maybe
impl<T> Maybe<T> {
    /// Whether the document lacks the member.
    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    /// The value, or `None` for a member that is absent or null.
    pub fn value(&self) -> Option<&T> {
        match self {
            Self::Value(value) => Some(value),
            _ => None,
        }
    }
}

// @helper Maybe
/// `None` is null.
impl<T> From<Option<T>> for Maybe<T> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Self::Value)
    }
}

// @helper Violation
/// One reason why a document was refused.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Violation {
    /// The JSON Pointer of the value that the keyword judged.
    pub path: String,
    /// The schema's keyword, or else `syntax`, `range` or `limit`.
    pub keyword: &'static str,
    /// What is wrong, for people.
    pub message: String,
    /// The invariant's id, for the keyword `x-invariants`.
    pub id: Option<&'static str>,
    /// For `oneOf` and `anyOf`, the errors of the branch that the value was meant for.
    pub causes: Vec<Violation>,
}

// @helper Violation
impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            keyword, message, ..
        } = self;
        let path = if self.path.is_empty() {
            "(document)".to_owned()
        } else {
            clipped(&self.path, 1000)
        };
        match self.causes.first() {
            Some(cause) if cause.message != *message => {
                let summary = message.split(';').next().unwrap_or_default();
                write!(f, "{path}: {summary} [{keyword}] (")?;
                list_violations(&self.causes, f)?;
                f.write_str(")")
            }
            _ => write!(f, "{path}: {message} [{keyword}]"),
        }
    }
}

// @helper clipped
/// Cuts text from a document short, so that no message grows with the document.
fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

// @helper list_violations
fn list_violations(errors: &[Violation], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    for (index, error) in errors.iter().take(10).enumerate() {
        write!(f, "{}{error}", if index > 0 { "; " } else { "" })?;
    }
    match errors.len().saturating_sub(10) {
        0 => Ok(()),
        more => write!(f, "; and {more} more"),
    }
}

// @helper ValidationError
/// The refusal of a document, or of a model that JSON cannot hold.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ValidationError {
    /// The violations, sorted by path and keyword.
    pub errors: Vec<Violation>,
    /// Whether the document has more errors than were gathered.
    pub truncated: bool,
}

// @helper ValidationError
impl fmt::Display for ValidationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        list_violations(&self.errors, f)?;
        f.write_str(if self.truncated { " (truncated)" } else { "" })
    }
}

// @helper ValidationError
impl std::error::Error for ValidationError {}

// @helper violation
fn violation(keyword: &'static str, message: impl Into<String>) -> Violation {
    Violation {
        path: String::new(),
        keyword,
        message: message.into(),
        id: None,
        causes: Vec::new(),
    }
}

// @helper refusal
fn refusal(keyword: &'static str, message: impl Into<String>) -> ValidationError {
    ValidationError {
        errors: vec![violation(keyword, message)],
        truncated: false,
    }
}

// @helper pointer_step
fn pointer_step(key: &str) -> String {
    format!("/{}", key.replace('~', "~0").replace('/', "~1"))
}
