//! Why a call failed. No printed form shows a body or a credential.

/// Why a call has no result. `F` is the type of the failures that its operation declares.
#[non_exhaustive]
pub enum Error<F = Infallible> {
    /// The call breaks the contract, and nothing was sent.
    Invalid(ValidationError),
    /// The server answered with a failure that the operation declares.
    Declared(Box<Failure<F>>),
    /// The server answered with an undeclared status, or broke the contract.
    Unexpected(Box<Unexpected>),
    /// The client's options cannot be used, and nothing was sent.
    Options(&'static str),
    /// The time ran out. The server may have acted on the request.
    Timeout,
    /// The response, or an item of its stream, is past the limit.
    TooLarge,
    /// A redirect is the eleventh, or leads away from HTTP, or from https to http.
    Redirect,
    /// The transport failed. The server may have acted on the request.
    Transport(TransportError),
}

/// A failure that the operation declares.
#[non_exhaustive]
pub struct Failure<F> {
    /// Its status.
    pub status: u16,
    /// Its typed body, or the typed reply if the operation's failures differ in their bodies.
    pub body: F,
    /// The response as it came.
    pub response: Response,
}

/// A response that the contract does not allow.
#[derive(Debug)]
#[non_exhaustive]
pub struct Unexpected {
    /// The response as it came. For a stream it has no body.
    pub response: Response,
    /// What is wrong with it.
    pub violations: ValidationError,
}

/// A transport's error, whose text is shown less any credentials.
pub struct TransportError {
    text: String,
    inner: BoxError,
}

impl TransportError {
    /// The transport's own error. It is not a `source`, since it may quote a URL that has a key.
    pub fn into_inner(self) -> BoxError {
        self.inner
    }
}

impl fmt::Debug for TransportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TransportError").field(&self.text).finish()
    }
}

impl<F> fmt::Debug for Failure<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Failure");
        shown.field("status", &self.status).finish_non_exhaustive()
    }
}

impl<F> Error<F> {
    /// The response, if one came whole.
    pub fn response(&self) -> Option<&Response> {
        match self {
            Self::Declared(failure) => Some(&failure.response),
            Self::Unexpected(unexpected) => Some(&unexpected.response),
            _ => None,
        }
    }
}

impl Error {
    fn unexpected(response: Response, errors: wire::Violations) -> Self {
        let violations = wire::refusal(errors);
        Self::Unexpected(Box::new(Unexpected {
            response,
            violations,
        }))
    }

    fn of_transport(inner: BoxError, secrets: &[String]) -> Self {
        let first: &(dyn std::error::Error + 'static) = inner.as_ref();
        let mut texts = Vec::new();
        for cause in iter::successors(Some(first), |cause| cause.source()).take(16) {
            if cause.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::TimedOut) {
                return Self::Timeout;
            }
            texts.push(cause.to_string());
        }
        let secrets = secrets.iter().filter(|secret| !secret.is_empty());
        let text = secrets.fold(texts.join(": "), |text, x| text.replace(x, "<redacted>"));
        Self::Transport(TransportError { text, inner })
    }

    /// The same error, for an operation that declares failures.
    fn widen<F>(self) -> Error<F> {
        match self {
            Self::Invalid(refusal) => Error::Invalid(refusal),
            Self::Declared(failure) => match failure.body {},
            Self::Unexpected(unexpected) => Error::Unexpected(unexpected),
            Self::Options(why) => Error::Options(why),
            Self::Timeout => Error::Timeout,
            Self::TooLarge => Error::TooLarge,
            Self::Redirect => Error::Redirect,
            Self::Transport(error) => Error::Transport(error),
        }
    }
}

impl<F> fmt::Display for Error<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(refusal) => write!(f, "the call is invalid: {refusal}"),
            Self::Declared(failure) => write!(f, "the server answered {}", failure.status),
            Self::Unexpected(unexpected) => {
                let (status, why) = (unexpected.response.status, &unexpected.violations);
                write!(f, "the server's {status} breaks the contract: {why}")
            }
            Self::Options(why) => f.write_str(why),
            Self::Timeout => f.write_str("the call timed out"),
            Self::TooLarge => f.write_str("the response is larger than the limit"),
            Self::Redirect => f.write_str("a redirect is one too many, or is to an unsafe URL"),
            Self::Transport(error) => write!(f, "the transport failed: {}", error.text),
        }
    }
}

impl<F> fmt::Debug for Error<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Error")
            .field(&format_args!("{self}"))
            .finish()
    }
}

impl<F> std::error::Error for Error<F> {}
