//! What a handler knows of its request besides the call, and the credentials in that.

/// What a request brings besides its parameters and its body.
pub struct Context {
    /// The operation, as in `GET /pets/{id}`.
    pub operation: &'static str,
    /// Those of the first requirement that the request meets. They are present, and not yet verified.
    pub credentials: Credentials,
    /// The scopes of that requirement.
    pub scopes: &'static [&'static str],
    /// Every line of the request's headers.
    pub headers: Vec<(String, String)>,
    attached: Vec<Box<dyn Any + Send + Sync>>,
}

impl Context {
    /// Keeps a value for the handler, such as the account that a token belongs to.
    pub fn attach<T: Any + Send + Sync>(&mut self, value: T) {
        self.attached.push(Box::new(value));
    }

    /// The last value of a type that was attached.
    pub fn attached<T: Any>(&self) -> Option<&T> {
        self.attached.iter().rev().find_map(|x| x.downcast_ref())
    }
}

impl Default for Context {
    /// One with nothing in it, for a test of a handler.
    fn default() -> Self {
        Self::new("")
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context")
            .field("operation", &self.operation)
            .field("credentials", &self.credentials)
            .field("scopes", &self.scopes)
            .finish_non_exhaustive()
    }
}

/// The one text that a request has for a scheme. One that is empty or repeated is missing.
fn presented(scheme: &wire::Scheme, routed: &wire::Routed) -> Option<String> {
    let named = |(name, text): wire::RawPair<'_>| (name == scheme.key).then(|| text.to_vec());
    let texts: Vec<_> = match scheme.kind {
        SchemeKind::Token | SchemeKind::Basic => {
            let wanted = if scheme.kind == SchemeKind::Basic {
                "Basic"
            } else {
                scheme.key
            };
            let lines = wire::header_lines(routed.headers, "authorization");
            let own = lines
                .filter_map(|line| line.split_once(' '))
                .filter(|x| x.0.eq_ignore_ascii_case(wanted));
            own.map(|(_, token)| wire::trimmed(token).into()).collect()
        }
        SchemeKind::Header => wire::header_lines(routed.headers, scheme.key)
            .map(Vec::from)
            .collect(),
        SchemeKind::Cookie => wire::cookies(routed.headers, true)
            .into_iter()
            .filter_map(named)
            .collect(),
        SchemeKind::Query => {
            let (pairs, _) = wire::split_pairs(routed.query.as_bytes(), Place::Query);
            pairs.into_iter().filter_map(named).collect()
        }
    };
    let text = match (texts.as_slice(), scheme.kind) {
        ([text], SchemeKind::Query) => wire::percent_decoded(text, Place::Query).ok()?.into_owned(),
        ([text], _) => String::from_utf8(text.clone()).ok()?,
        _ => return None,
    };
    let is_sound = scheme.kind != SchemeKind::Basic || login(&text).is_some();
    (is_sound && !text.is_empty()).then_some(text)
}

fn login(base64: &str) -> Option<Login> {
    let both = String::from_utf8(bytes_of_base64(base64).ok()?).ok()?;
    let (username, password) = both.split_once(':').filter(|_| both != ":")?;
    Some(Login {
        username: username.into(),
        password: password.into(),
    })
}

impl Context {
    fn new(operation: &'static str) -> Self {
        Self {
            operation,
            credentials: Credentials::default(),
            scopes: &[],
            headers: Vec::new(),
            attached: Vec::new(),
        }
    }

    /// That of a request, unless it meets none of its route's requirements.
    fn of(routed: &wire::Routed) -> Option<Self> {
        let mut context = Self::new(routed.route.name);
        let mut is_met = routed.route.security.is_empty();
        for requirement in routed.route.security {
            let texts = requirement.schemes.iter().map(|x| presented(x, routed));
            let Some(texts) = texts.collect::<Option<Vec<_>>>() else {
                continue;
            };
            (is_met, context.scopes) = (true, requirement.scopes);
            for (scheme, text) in requirement.schemes.iter().zip(texts) {
                match context.credentials.slot(scheme.name)? {
                    Slot::Secret(slot) => *slot = Some(text.into()),
                    Slot::Login(slot) => *slot = login(&text),
                }
            }
            break;
        }
        context.headers = routed.headers.to_vec();
        is_met.then_some(context)
    }
}

/// The `WWW-Authenticate` header of a route's 401.
fn challenges(route: &Route) -> String {
    let mut all = Vec::new();
    for scheme in route.security.iter().flat_map(|x| x.schemes) {
        let challenge = match scheme.kind {
            SchemeKind::Token => scheme.key,
            SchemeKind::Basic => "Basic realm=\"api\", charset=\"UTF-8\"",
            _ => "ApiKey",
        };
        if !all.contains(&challenge) {
            all.push(challenge);
        }
    }
    all.join(", ")
}
