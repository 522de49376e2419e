//! Credentials, which never print.

/// A token, a key or a password. `Debug` masks it, and it has no `Display`.
#[derive(Clone)]
pub struct Secret(Arc<dyn Fn() -> String + Send + Sync>);

impl Secret {
    /// One that a client asks for at each call, such as a token that is renewed.
    pub fn from_fn(get: impl Fn() -> String + Send + Sync + 'static) -> Self {
        Self(Arc::new(get))
    }

    /// Its text.
    pub fn expose(&self) -> String {
        (self.0)()
    }

    /// Whether it is this text. The comparison does not stop at the first difference.
    pub fn matches(&self, expected: &str) -> bool {
        let own = self.expose();
        let pairs = own.bytes().zip(expected.bytes());
        let difference = pairs.fold(0, |bits, (a, b)| std::hint::black_box(bits | (a ^ b)));
        own.len() == expected.len() && difference == 0
    }
}

impl From<String> for Secret {
    fn from(text: String) -> Self {
        Self::from_fn(move || text.clone())
    }
}

impl From<&str> for Secret {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<redacted>")
    }
}

/// The credential of HTTP's basic scheme.
#[derive(Debug, Clone)]
pub struct Login {
    /// It is a secret too, since some APIs put their key here. It cannot hold a colon.
    pub username: Secret,
    /// It may be empty.
    pub password: Secret,
}

/// The field that holds one scheme's credential.
pub enum Slot<'a> {
    Secret(&'a mut Option<Secret>),
    Login(&'a mut Option<Login>),
}
