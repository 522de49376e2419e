//! The errors that the wire adds, and their places in a call.

/// A keyword and a message, for a place that the caller knows.
#[derive(Clone, Copy)]
pub struct Fault(pub &'static str, pub &'static str);

pub type Violations = Vec<Violation>;

const NOT_UTF8: Fault = Fault("syntax", "is not valid UTF-8");
const TWICE: Fault = Fault("type", "must be given only once");
const UNREADABLE: Fault = Fault("style", "cannot be taken apart in its style");
const UNWRITABLE: Fault = Fault("style", "cannot be written in its style");
pub const EMPTY: Fault = Fault("style", "is required, so it cannot be null or empty");
pub const NO_BODY: Fault = Fault("required", "must have \"body\"");
pub const WRONG_MEDIA: Fault = Fault("contentType", "must have a media type that is declared");
pub const WRONG_MODEL: Fault = Fault("type", "is not of the operation's type");

impl Fault {
    pub fn at(self, path: &str) -> Violations {
        vec![Violation {
            path: path.to_owned(),
            keyword: self.0,
            message: self.1.to_owned(),
            id: None,
            causes: Vec::new(),
        }]
    }

    /// The fault of a named member. A field with no name stands for its whole group.
    pub fn of(self, group: &str, name: &str) -> Violations {
        match name {
            "" if group == "/query" => self.at(group),
            _ => self.at(&format!(
                "{group}/{}",
                name.replace('~', "~0").replace('/', "~1")
            )),
        }
    }
}

const MOST_ERRORS: usize = 100;

/// The errors of both parts of a call, if either has any.
pub fn both<A, B>(
    a: Result<A, Violations>,
    b: Result<B, Violations>,
) -> Result<(A, B), Violations> {
    match (a, b) {
        (Ok(a), Ok(b)) => Ok((a, b)),
        (a, b) => Err(a.err().into_iter().chain(b.err()).flatten().collect()),
    }
}

fn unless<T>(errors: Violations, value: T) -> Result<T, Violations> {
    if errors.is_empty() {
        Ok(value)
    } else {
        Err(errors)
    }
}

/// Errors as a codec gives them: sorted, and at most 100.
pub fn refusal(mut errors: Violations) -> ValidationError {
    let truncated = errors.len() > MOST_ERRORS;
    errors.truncate(MOST_ERRORS);
    errors.sort_by(|a, b| (&a.path, a.keyword).cmp(&(&b.path, b.keyword)));
    ValidationError { errors, truncated }
}

/// A codec's errors, with paths that start at the call.
fn moved(mut errors: Violations, prefix: &str) -> Violations {
    for error in &mut errors {
        error.path.insert_str(0, prefix);
        error.causes = moved(std::mem::take(&mut error.causes), prefix);
    }
    errors
}

pub fn decoded(entry: Entry, text: &[u8], defaults: bool, at: &str) -> Result<Model, Violations> {
    let model = entry.read(text, defaults);
    model.map_err(|refused| moved(refused.errors, at))
}

pub fn encoded(entry: Entry, model: &dyn Any, at: &str) -> Result<String, Violations> {
    let text = entry.write(model).ok_or_else(|| WRONG_MODEL.at(at))?;
    text.map_err(|refused| moved(refused.errors, at))
}

/// The JSON of a model that passes its checks.
fn checked(entry: Entry, model: &dyn Any, at: &str) -> Result<String, Violations> {
    let text = encoded(entry, model, at)?;
    decoded(entry, text.as_bytes(), false, at)?;
    Ok(text)
}
