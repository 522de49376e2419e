//! The answers that a server gives by itself, and what it tells of its own failures.

/// An answer that no handler gave.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Refusal {
    /// Its status.
    pub status: u16,
    /// That status's reason phrase.
    pub title: &'static str,
    /// A sentence for people.
    pub detail: &'static str,
    /// What is wrong with the request's parameters and body.
    pub errors: Vec<Violation>,
    header: Option<(&'static str, String)>,
}

impl Refusal {
    fn new(status: u16) -> Self {
        let (title, detail) = match status {
            400 => ("Bad Request", "The request breaks the contract."),
            401 => ("Unauthorized", "The operation needs valid credentials."),
            403 => ("Forbidden", "The credentials do not allow this operation."),
            404 => ("Not Found", "No operation has this path."),
            405 => (
                "Method Not Allowed",
                "No operation of this path has this method.",
            ),
            413 => ("Content Too Large", "The body is larger than the limit."),
            415 => (
                "Unsupported Media Type",
                "The operation does not take this type of body.",
            ),
            422 => ("Unprocessable Content", "The request breaks the contract."),
            501 => (
                "Not Implemented",
                "The server does not implement this operation.",
            ),
            _ => ("Internal Server Error", "The server could not answer."),
        };
        Self {
            status,
            title,
            detail,
            errors: Vec::new(),
            header: None,
        }
    }

    fn with_header(status: u16, name: &'static str, value: String) -> Self {
        Self {
            header: Some((name, value)),
            ..Self::new(status)
        }
    }

    /// Its body by RFC 9457, which is sent unless [`Server::refusal_body`] says otherwise.
    pub fn problem(&self) -> Upload {
        let mut errors = Vec::new();
        for error in &self.errors {
            let mut object = wire::Object::default();
            object.add("pointer", &wire::quoted(&error.path));
            object.add("detail", &wire::quoted(&error.message));
            object.add("keyword", &wire::quoted(error.keyword));
            errors.push(object.close());
        }
        let mut problem = wire::Object::default();
        problem.add("type", "\"about:blank\"");
        problem.add("title", &wire::quoted(self.title));
        problem.add("status", &self.status.to_string());
        problem.add("detail", &wire::quoted(self.detail));
        problem.add("errors", &wire::array(&errors));
        Upload::new(problem.close()).of_type(PROBLEM)
    }
}

const PROBLEM: &str = "application/problem+json";

/// An error that is not the server's fault. A handler or the `authenticate` hook may return one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Denial {
    /// A 401.
    Unauthorized,
    /// A 403.
    Forbidden,
    /// A 501, which a method gives until it is implemented.
    NotImplemented,
}

impl Denial {
    fn refusal(self, route: &Route) -> Refusal {
        match self {
            Self::Unauthorized => Refusal::with_header(401, "www-authenticate", challenges(route)),
            Self::Forbidden => Refusal::new(403),
            Self::NotImplemented => Refusal::new(501),
        }
    }
}

impl fmt::Display for Denial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for Denial {}

/// What a method does until it is implemented.
pub fn not_implemented<T: Send>() -> impl Future<Output = Result<T, BoxError>> + Send {
    future::ready(Err(Denial::NotImplemented.into()))
}

/// Why a server answered 500, or aborted a stream.
#[derive(Debug)]
#[non_exhaustive]
pub enum ServerError {
    /// A handler, a hook or a stream gave this error.
    Failed(BoxError),
    /// A handler, a hook or a stream panicked.
    Panicked,
    /// The reply breaks the contract.
    Invalid(ValidationError),
}

impl ServerError {
    fn invalid(errors: wire::Violations) -> Self {
        Self::Invalid(wire::refusal(errors))
    }
}

impl fmt::Display for ServerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Failed(error) => write!(f, "the handler failed: {error}"),
            Self::Panicked => f.write_str("the handler panicked"),
            Self::Invalid(refusal) => write!(f, "the reply breaks the contract: {refusal}"),
        }
    }
}

impl std::error::Error for ServerError {}

/// Polls a user's code, whose panic must cost no more than its own request.
fn guarded<T>(poll: impl FnOnce() -> Poll<Result<T, BoxError>>) -> Poll<Result<T, ServerError>> {
    match panic::catch_unwind(panic::AssertUnwindSafe(poll)) {
        Ok(polled) => polled.map_err(ServerError::Failed),
        Err(_) => Poll::Ready(Err(ServerError::Panicked)),
    }
}
