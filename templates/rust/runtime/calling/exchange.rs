//! One call, from its checked request to its checked response.

const MOST_REDIRECTS: usize = 10;

/// A response that has passed its checks, which generated code turns into a typed reply.
pub struct Answered {
    /// The index of the route's response that covers it.
    pub outcome: usize,
    pub status: u16,
    pub parts: Parts,
    items: Option<Stream<wire::Model>>,
}

impl Answered {
    pub fn stream<T: Any>(&mut self) -> Option<Stream<T>> {
        let mut items = self.items.take()?;
        Some(Stream::from_poll(move |cx| {
            let item = ready!(items.poll_next(cx));
            Poll::Ready(item.map(|item| Ok(*item?.downcast().map_err(|_| wire::WRONG_MODEL.1)?)))
        }))
    }
}

/// A call that has been checked and written.
pub struct Prepared {
    caller: Caller,
    route: &'static Route,
    written: Result<(wire::Head, Vec<u8>), wire::Violations>,
    /// A webhook's URL.
    url: Option<String>,
    headers: wire::Pairs,
    timeout: Duration,
}

impl Caller {
    pub fn prepare(
        &self,
        route: &'static Route,
        params: &dyn Any,
        body: Option<Given>,
    ) -> Prepared {
        let body = body.and_then(|Given(index, body)| {
            let choice = wire::Choice::all(route.payloads, index).next();
            choice.map(|choice| wire::write_body(choice, &body))
        });
        let both = wire::both(wire::write_head(route, params), body.transpose());
        let written = both.map(|(mut head, body)| {
            let bytes = wire::attach(&mut head.headers, body);
            (head, bytes)
        });
        Prepared {
            caller: self.clone(),
            route,
            written,
            url: None,
            headers: Vec::new(),
            timeout: self.options.timeout,
        }
    }
}

impl Prepared {
    /// Sends a webhook to this very URL.
    pub fn to(mut self, url: &str) -> Self {
        self.url = Some(url.to_owned());
        self
    }

    fn start(self) -> Result<Exchange, Error> {
        let (caller, route) = (self.caller, self.route);
        let (head, body) = self.written.map_err(|x| Error::Invalid(wire::refusal(x)))?;
        let given = self.url.as_deref().or(caller.options.base_url.as_deref());
        let declared = [route.server, caller.default_url]
            .into_iter()
            .find(|x| !x.is_empty());
        let base = given
            .or(declared)
            .ok_or(Error::Options("the client needs a base URL"))?;
        let mut url =
            Url::parse(base).ok_or(Error::Options("the URL is not http(s)://HOST/PATH"))?;
        if self.url.is_none() {
            url.path = format!("{}{}", url.path.trim_end_matches('/'), head.path);
        }
        wire::append(&mut url.query, "&", &head.query);
        let (mut headers, mut presented) = (head.headers, Presented::default());
        for added in [&self.headers, &caller.options.headers] {
            add_headers(&mut headers, added)?;
        }
        if !route.accept.is_empty() && wire::header_lines(&headers, "accept").next().is_none() {
            headers.push(("accept".to_owned(), route.accept.to_owned()));
        }
        headers.retain(|(name, _)| !wire::is_framing(name));
        presented.add(route, &caller.options.credentials, &mut headers)?;
        let request = Request {
            method: route.method.to_owned(),
            uri: String::new(),
            headers,
            body,
        };
        Ok(Exchange {
            caller,
            route,
            url,
            request,
            presented,
            started: Instant::now(),
            timeout: self.timeout,
        })
    }

    fn send(self) -> BoxFuture<'static, Result<(Answered, Response), Error>> {
        Box::pin(async move {
            let mut exchange = self.start()?;
            let transport = exchange.caller.transport.clone();
            let mut timer = transport.timer(exchange.timeout);
            let mut work = pin!(async move {
                let response = exchange.follow().await?;
                exchange.receive(response).await
            });
            future::poll_fn(|cx| match work.as_mut().poll(cx) {
                Poll::Pending => timer.as_mut().poll(cx).map(|()| Err(Error::Timeout)),
                done => done,
            })
            .await
        })
    }
}

/// Adds those whose names the request lacks. Cookies are joined.
fn add_headers(headers: &mut wire::Pairs, added: &wire::Pairs) -> Result<(), Error> {
    let own = headers.len();
    for (name, value) in added {
        let is_of_token = |c: u8| c.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&c);
        if name.is_empty() || !name.bytes().all(is_of_token) || !wire::is_header_text(value) {
            return Err(Error::Options(
                "a header has a character that it cannot carry",
            ));
        }
        let name = name.to_ascii_lowercase();
        match headers.iter_mut().take(own).find(|(key, _)| *key == name) {
            Some((_, cookies)) if name == "cookie" => wire::append(cookies, "; ", value),
            Some(_) => {}
            None => headers.push((name, value.clone())),
        }
    }
    Ok(())
}

/// A call that is under way.
struct Exchange {
    caller: Caller,
    route: &'static Route,
    url: Url,
    request: Request,
    presented: Presented,
    started: Instant,
    timeout: Duration,
}

impl Exchange {
    fn time_left(&self) -> Result<Duration, Error> {
        let left = self.timeout.checked_sub(self.started.elapsed());
        left.filter(|left| !left.is_zero()).ok_or(Error::Timeout)
    }

    fn failure(&self, error: BoxError) -> Error {
        let late = self.time_left().err();
        late.unwrap_or_else(|| Error::of_transport(error, &self.presented.secrets))
    }

    /// The first response that is not a redirect to follow.
    async fn follow(&mut self) -> Result<Response<Body>, Error> {
        let mut payloads = self.route.responses.iter().flat_map(|x| x.payloads);
        let is_stream = payloads.any(|payload| payload.kind == PayloadKind::Stream);
        for _ in 0..=MOST_REDIRECTS {
            self.presented.sign(&mut self.url.query);
            self.request.uri = self.url.text();
            let limits = Limits {
                timeout: self.time_left()?,
                is_stream,
                max_bytes: self.caller.options.max_bytes,
            };
            let sent = self.caller.transport.start(&self.request, limits).await;
            let response = sent.map_err(|error| self.failure(error))?;
            let outcome = self.route.outcome(response.status);
            let is_declared = outcome.is_ok_and(|(_, outcome)| outcome.most - outcome.least < 100);
            match (response.status, response.header("location")) {
                (status @ (301..=303 | 307 | 308), Some(location)) if !is_declared => {
                    self.redirect(status, location)?;
                }
                _ => return Ok(response),
            }
        }
        Err(Error::Redirect)
    }

    fn redirect(&mut self, status: u16, location: &str) -> Result<(), Error> {
        let (mut url, request) = (
            self.url.resolve(location).ok_or(Error::Redirect)?,
            &mut self.request,
        );
        if self.url.scheme == "https" && url.scheme == "http" {
            return Err(Error::Redirect);
        }
        if url.origin() != self.url.origin() {
            self.presented
                .withdraw(&mut url.query, &mut request.headers);
        }
        if status == 303 && request.method != "HEAD" || status < 303 && request.method == "POST" {
            (request.method, request.body) = ("GET".to_owned(), Vec::new());
            request
                .headers
                .retain(|(name, _)| !name.starts_with("content-"));
        }
        self.url = url;
        Ok(())
    }

    async fn receive(self, response: Response<Body>) -> Result<(Answered, Response), Error> {
        let (status, mut body) = (response.status, response.body);
        let mut raw = Response {
            status,
            headers: response.headers,
            body: Vec::new(),
        };
        let max_bytes = self.caller.options.max_bytes;
        let found = self.route.outcome(status).ok();
        let has_body = self.route.may_answer_with_body(status);
        let stream = found
            .filter(|_| has_body)
            .and_then(|x| x.1.stream(&raw.headers));
        let (received, items) = if let (Some((_, outcome)), Some(choice)) = (found, stream) {
            let content = wire::Content {
                payload: Some(choice.index),
                ..wire::Content::default()
            };
            let head = outcome.read_headers(&raw.headers);
            let reader = wire::ItemReader::new(choice, false, max_bytes);
            let items = items_of(body, reader, raw.clone(), self.presented.secrets);
            (
                head.map(|head| wire::Received { head, content }),
                Some(items),
            )
        } else {
            if has_body && announces_more(&raw.headers, max_bytes) {
                return Err(Error::TooLarge);
            }
            while let Some(chunk) = body.next().await {
                if !gather(
                    &mut raw.body,
                    chunk.map_err(|x| self.failure(x))?,
                    max_bytes,
                ) {
                    return Err(Error::TooLarge);
                }
                self.time_left()?;
            }
            (
                wire::receive_response(self.route, status, &raw.headers, &raw.body),
                None,
            )
        };
        let answered = received.map(|received| Answered {
            outcome: found.map_or(0, |(index, _)| index),
            status,
            parts: Parts::new(received),
            items,
        });
        match answered {
            Ok(answered) => Ok((answered, raw)),
            Err(errors) => Err(Error::unexpected(raw, errors)),
        }
    }
}

fn items_of(
    mut body: Body,
    mut reader: wire::ItemReader,
    raw: Response,
    secrets: Vec<String>,
) -> Stream<wire::Model> {
    Stream::from_poll(move |cx| {
        let error = loop {
            match reader.pull() {
                Some(Ok(item)) => return Poll::Ready(Some(Ok(item))),
                Some(Err(errors)) if errors.iter().any(|x| x.message == wire::TOO_LARGE.1) => {
                    break Error::TooLarge
                }
                Some(Err(errors)) => break Error::unexpected(raw.clone(), errors),
                None if reader.is_done() => return Poll::Ready(None),
                None => {}
            }
            match ready!(body.poll_next(cx)) {
                Some(Ok(chunk)) => reader.push(&chunk),
                Some(Err(error)) => break Error::of_transport(error, &secrets),
                None => reader.finish(),
            }
        };
        Poll::Ready(Some(Err(error.into())))
    })
}
