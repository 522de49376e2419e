//! Sends and receives whole requests and responses, less their I/O.

/// A request's target and headers, before any credentials.
pub struct Head {
    pub path: String,
    pub query: String,
    pub headers: Pairs,
}

impl Route {
    fn query_group(&self) -> Group {
        Group {
            rest: self.query_rest,
            ..Group::new("/query", Place::Query, self.query)
        }
    }

    /// The field that stands for the whole query, if there is one.
    pub fn whole_query(&self) -> Option<&'static Field> {
        self.query.first().filter(|field| field.name.is_empty())
    }

    /// The response that covers a status, with its index.
    pub fn outcome(&self, status: u16) -> Result<(usize, &'static Outcome), Violations> {
        let mut all = self.responses.iter().enumerate();
        let found = all.find(|(_, each)| (each.least..=each.most).contains(&status));
        found.ok_or_else(|| Fault("enum", "must be a status that is declared").at("/status"))
    }

    /// Whether HTTP lets its answer of this status have a body.
    pub fn may_answer_with_body(&self, status: u16) -> bool {
        self.method != "HEAD" && !matches!(status, 100..=199 | 204 | 205 | 304)
    }
}

/// Adds to a query or a `Cookie` header.
pub fn append(text: &mut String, separator: &str, more: &str) {
    if !text.is_empty() && !more.is_empty() {
        text.push_str(separator);
    }
    text.push_str(more);
}

/// Replaces every line of a header.
pub fn set_header(headers: &mut Pairs, name: &str, value: String) {
    headers.retain(|(key, _)| !key.eq_ignore_ascii_case(name));
    headers.push((name.to_ascii_lowercase(), value));
}

/// Whether a header says how a message is carried, which is for the transport to write.
pub fn is_framing(name: &str) -> bool {
    let framing = ["content-length", "transfer-encoding", "connection", "host"];
    framing.iter().any(|each| name.eq_ignore_ascii_case(each))
}

fn header_pairs(fields: &'static [Field], values: Option<Json>, errors: &mut Violations) -> Pairs {
    let mut headers = Group::new("/header", Place::Header, fields).write_pairs(values, errors);
    for (name, _) in &mut headers {
        name.make_ascii_lowercase();
    }
    headers
}

fn checked_if_any(entry: Option<Entry>, model: &dyn Any, at: &str) -> Result<String, Violations> {
    entry.map_or(Ok("{}".to_owned()), |entry| checked(entry, model, at))
}

/// Checks and writes the parameters. Where there are none, `params` is not looked at.
pub fn write_head(route: &Route, params: &dyn Any) -> Result<Head, Violations> {
    let text = checked_if_any(route.params_entry, params, "")?;
    let (groups, mut errors) = (Json(&text).members(), Violations::new());
    let path = write_path(route, member(&groups, "path"), &mut errors);
    let mut query = route.fixed_query.to_owned();
    let pairs = route
        .query_group()
        .write_pairs(member(&groups, "query"), &mut errors);
    match (route.whole_query(), pairs.first()) {
        (Some(_), Some((_, text))) => append(&mut query, "&", text),
        _ => append(&mut query, "&", &joined(&pairs, "&")),
    }
    let mut headers = header_pairs(route.header, member(&groups, "header"), &mut errors);
    let cookies = Group::new("/cookie", Place::Cookie, route.cookie);
    let cookies = cookies.write_pairs(member(&groups, "cookie"), &mut errors);
    if !cookies.is_empty() {
        headers.push(("cookie".to_owned(), joined(&cookies, "; ")));
    }
    let head = Head {
        path,
        query,
        headers,
    };
    unless(errors, head)
}

/// Checks and writes a response's headers. Where there are none, `model` is not looked at.
pub fn write_headers(outcome: &Outcome, model: &dyn Any) -> Result<Pairs, Violations> {
    let text = checked_if_any(outcome.headers_entry, model, "/header")?;
    let mut errors = Violations::new();
    let headers = header_pairs(outcome.headers, Some(Json(&text)), &mut errors);
    unless(errors, headers)
}

/// The bytes of a body, if there is one, whose type is added to the headers.
pub fn attach(headers: &mut Pairs, body: Option<Written>) -> Vec<u8> {
    let Some((content_type, bytes)) = body else {
        return Vec::new();
    };
    set_header(headers, "content-type", content_type);
    bytes
}

fn read_headers(
    fields: &'static [Field],
    headers: &[(String, String)],
    errors: &mut Violations,
) -> String {
    let group = Group::new("/header", Place::Header, fields);
    group
        .read(&|spot| spot.read_header(headers), errors)
        .close()
}

/// The typed parts of a message that has passed its checks.
pub struct Received {
    /// A request's parameters, or a response's headers.
    pub head: Option<Model>,
    pub content: Content,
}

impl Routed<'_> {
    fn read_params(&self, entry: Entry, defaults: bool) -> Result<Model, Violations> {
        let (route, query) = (self.route, self.query.as_bytes());
        let (mut call, mut errors) = (Object::default(), Violations::new());
        if !route.path.is_empty() {
            let find = |spot: Spot| {
                let found = self.variables.iter().find(|x| x.0 == spot.field.name);
                found.map(|x| spot.read_whole(x.1.as_bytes())).transpose()
            };
            let group = Group::new("/path", Place::Path, route.path);
            call.add("path", &group.read(&find, &mut errors).close());
        }
        let group = route.query_group();
        match route.whole_query() {
            Some(_) if query.is_empty() => {}
            Some(field) => match group.spot(field).read_whole(query) {
                Ok(value) => call.add("query", &value),
                Err(fault) => errors.extend(fault.at("/query")),
            },
            None if group.fields.is_empty() && group.rest.is_none() => {}
            None => call.add("query", &group.read_query(query, &mut errors).close()),
        }
        if !route.header.is_empty() {
            call.add(
                "header",
                &read_headers(route.header, self.headers, &mut errors),
            );
        }
        if !route.cookie.is_empty() {
            let find =
                |spot: Spot| spot.read(spot.field.name, &cookies(self.headers, spot.is_raw()));
            let group = Group::new("/cookie", Place::Cookie, route.cookie);
            call.add("cookie", &group.read(&find, &mut errors).close());
        }
        decoded(
            entry,
            unless(errors, call)?.close().as_bytes(),
            defaults,
            "",
        )
    }

    /// The call, or else the status and the errors of its refusal.
    pub fn receive(&self, body: &[u8], defaults: bool) -> Result<Received, (u16, Violations)> {
        let route = self.route;
        let content = match choose(route.payloads, self.headers, body, false) {
            Ok(Some(choice)) => read_body(choice, self.headers, body, defaults),
            Ok(None) if route.needs_body => Err(NO_BODY.at("")),
            Ok(None) => Ok(Content::default()),
            Err(_) => return Err((415, Violations::new())),
        };
        let params = route.params_entry.map(|x| self.read_params(x, defaults));
        match both(params.transpose(), content) {
            Ok((head, content)) => Ok(Received { head, content }),
            Err(errors) => Err((route.refusal_status, errors)),
        }
    }
}

impl Outcome {
    pub fn read_headers(&self, headers: &[(String, String)]) -> Result<Option<Model>, Violations> {
        let Some(entry) = self.headers_entry else {
            return Ok(None);
        };
        let mut errors = Violations::new();
        let text = read_headers(self.headers, headers, &mut errors);
        decoded(entry, unless(errors, text)?.as_bytes(), false, "/header").map(Some)
    }
}

/// Reads a response whose body is at hand.
pub fn receive_response(
    route: &Route,
    status: u16,
    headers: &[(String, String)],
    body: &[u8],
) -> Result<Received, Violations> {
    let (_, outcome) = route.outcome(status)?;
    let has_body = !outcome.payloads.is_empty() && route.may_answer_with_body(status);
    let content = match choose(outcome.payloads, headers, body, true) {
        _ if !has_body => Ok(Content::default()),
        Ok(Some(choice)) => read_body(choice, headers, body, false),
        Ok(None) => Err(NO_BODY.at("")),
        Err(fault) => Err(fault.at("/body")),
    };
    let (head, content) = both(outcome.read_headers(headers), content)?;
    Ok(Received { head, content })
}
