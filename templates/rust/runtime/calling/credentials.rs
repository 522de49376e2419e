//! Puts a client's credentials into a request, and takes them out again.

/// What has been added to a request.
#[derive(Default)]
struct Presented {
    /// The pairs that are keys in the query.
    pairs: Vec<String>,
    /// Every spelling of every secret.
    secrets: Vec<String>,
}

/// The only headers that follow a redirect to another origin. Any other may hold a secret.
const PUBLIC_HEADERS: [&str; 11] = [
    "accept",
    "accept-language",
    "content-encoding",
    "content-type",
    "idempotency-key",
    "if-match",
    "if-modified-since",
    "if-none-match",
    "if-range",
    "if-unmodified-since",
    "range",
];

/// One text for every spelling of a query's pair.
fn plain_pair(pair: &str) -> String {
    let decoded = wire::percent_decoded(pair.as_bytes(), wire::Place::Query);
    decoded.unwrap_or(pair.into()).replace('+', " ")
}

const BAD_CREDENTIAL: Error = Error::Options("a credential has a character that it cannot carry");

/// The text of a scheme's credential, if that is given.
fn credential(
    credentials: &mut Credentials,
    scheme: &wire::Scheme,
) -> Option<Result<String, Error>> {
    match credentials.slot(scheme.name)? {
        Slot::Secret(secret) => Some(secret.as_ref()?.expose())
            .filter(|x| !x.is_empty())
            .map(Ok),
        Slot::Login(login) => {
            let Login { username, password } = login.as_ref()?;
            let username = username.expose();
            let both = format!("{username}:{}", password.expose());
            let is_sound = !username.contains(':') && !both.contains(char::is_control);
            Some(
                is_sound
                    .then(|| to_base64(both.as_bytes()))
                    .ok_or(BAD_CREDENTIAL),
            )
        }
    }
}

impl Presented {
    /// Adds the first of a route's requirements for which every credential is given.
    fn add(
        &mut self,
        route: &Route,
        given: &Credentials,
        headers: &mut wire::Pairs,
    ) -> Result<(), Error> {
        let mut given = given.clone();
        let mut requirements = route.security.iter().filter(|x| !x.schemes.is_empty());
        let chosen = requirements.find_map(|requirement| {
            let schemes = requirement.schemes.iter();
            let texts = schemes.map(|scheme| Some((scheme, credential(&mut given, scheme)?)));
            texts.collect::<Option<Vec<_>>>()
        });
        for (scheme, text) in chosen.unwrap_or_default() {
            self.add_one(scheme, text?, headers)?;
        }
        Ok(())
    }

    fn add_one(
        &mut self,
        scheme: &wire::Scheme,
        text: String,
        headers: &mut wire::Pairs,
    ) -> Result<(), Error> {
        let (key, encoded) = (scheme.key, wire::percent_encoded(&text, ""));
        self.secrets.extend([encoded.clone(), text.clone()]);
        let (name, value) = match scheme.kind {
            SchemeKind::Query => {
                self.pairs
                    .push(format!("{}={encoded}", wire::percent_encoded(key, "")));
                return Ok(());
            }
            _ if !wire::is_header_text(&text) => return Err(BAD_CREDENTIAL),
            SchemeKind::Token => ("authorization", format!("{key} {text}")),
            SchemeKind::Basic => ("authorization", format!("Basic {text}")),
            SchemeKind::Header => (key, text),
            SchemeKind::Cookie if text.contains(';') => return Err(BAD_CREDENTIAL),
            SchemeKind::Cookie => {
                let others: Vec<_> = wire::header_lines(headers, "cookie").collect();
                let mut cookies = others.join("; ");
                wire::append(&mut cookies, "; ", &format!("{key}={text}"));
                ("cookie", cookies)
            }
        };
        wire::set_header(headers, name, value);
        Ok(())
    }

    /// Adds the keys that a query lacks.
    fn sign(&self, query: &mut String) {
        for pair in &self.pairs {
            if query.split('&').all(|x| plain_pair(x) != plain_pair(pair)) {
                wire::append(query, "&", pair);
            }
        }
    }

    /// Takes it all out of a request that leaves its origin, and forgets it.
    fn withdraw(&mut self, query: &mut String, headers: &mut wire::Pairs) {
        headers.retain(|(name, _)| PUBLIC_HEADERS.contains(&name.as_str()));
        let keys = Vec::from_iter(self.pairs.drain(..).map(|pair| plain_pair(&pair)));
        let kept = query.split('&').filter(|x| !keys.contains(&plain_pair(x)));
        *query = kept.collect::<Vec<_>>().join("&");
    }
}
