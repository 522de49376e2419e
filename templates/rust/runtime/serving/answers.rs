//! Checks a handler's reply, and writes it.

/// A reply apart from its types, as generated code takes it apart.
pub struct Answer {
    /// The index of the route's response, and of that response's payload.
    outcome: usize,
    payload: Option<usize>,
    status: u16,
    headers: wire::Model,
    model: Option<wire::Model>,
    bytes: Option<Upload>,
    items: Option<Stream<wire::Model>>,
}

impl Answer {
    pub fn new(status: u16, outcome: usize, payload: Option<usize>) -> Self {
        Self {
            outcome,
            payload,
            status,
            headers: Box::new(()),
            model: None,
            bytes: None,
            items: None,
        }
    }

    pub fn headers(mut self, headers: wire::Model) -> Self {
        self.headers = headers;
        self
    }

    pub fn model(mut self, model: wire::Model) -> Self {
        self.model = Some(model);
        self
    }

    pub fn bytes(mut self, bytes: Upload) -> Self {
        self.bytes = Some(bytes);
        self
    }

    pub fn stream<T: Any + Send>(mut self, mut items: Stream<T>) -> Self {
        let boxed = |item| Box::new(item) as wire::Model;
        self.items = Some(Stream::from_poll(move |cx| {
            items.poll_next(cx).map_ok(boxed)
        }));
        self
    }

    fn write(
        self,
        route: &'static Route,
        accept: &str,
        report: &Report,
    ) -> Result<Response<Body>, wire::Violations> {
        let status = self.status;
        let (index, outcome) = route.outcome(status)?;
        if index != self.outcome || !(200..=599).contains(&status) {
            return Err(
                wire::Fault("enum", "must be a status that this reply covers").at("/status"),
            );
        }
        let payload = self.payload.filter(|_| route.may_answer_with_body(status));
        let choice = payload.and_then(|index| negotiate(outcome.payloads, index, accept));
        let body = wire::Outgoing {
            models: self
                .model
                .iter()
                .map(|model| &**model as &dyn Any)
                .collect(),
            files: self.bytes.iter().map(|bytes| ("", bytes)).collect(),
        };
        let written = choice.map(|choice| wire::write_body(choice, &body));
        let (mut headers, written) = wire::both(
            wire::write_headers(outcome, &*self.headers),
            written.transpose(),
        )?;
        headers.retain(|(name, _)| {
            !wire::is_framing(name) || route.method == "HEAD" && name == "content-length"
        });
        let bytes = wire::attach(&mut headers, written);
        let body = match choice.zip(self.items) {
            Some((choice, items)) => Body::Chunks(chunks_of(items, choice, route, report.clone())),
            None => Body::Whole(bytes),
        };
        Ok(Response {
            status,
            headers,
            body,
        })
    }
}

/// The first of a payload's media that `Accept` names, or else the first that it does not refuse.
fn negotiate(
    payloads: &'static [wire::Payload],
    index: usize,
    accept: &str,
) -> Option<wire::Choice> {
    let dislike = |choice: &wire::Choice| {
        let offered = wire::Parameterised::parse(choice.media.content_type);
        let mut ranges = accept.split(',').map(wire::Parameterised::parse);
        match ranges.find(|range| range.word == offered.word && choice.media.covers(range)) {
            Some(range) if range.get("q").and_then(|q| q.parse().ok()) == Some(0.0) => 1,
            Some(_) => -1,
            None => 0,
        }
    };
    let mut all = wire::Choice::all(payloads, index);
    match payloads.get(index)?.media {
        [_] => all.next(),
        _ => all.min_by_key(dislike),
    }
}

fn chunks_of(
    mut items: Stream<wire::Model>,
    choice: wire::Choice,
    route: &'static Route,
    report: Report,
) -> Stream<Vec<u8>> {
    let (mut count, mut has_yielded) = (0, false);
    Stream::from_poll(move |cx| {
        // A server flushes when a body has nothing ready, so it has nothing before each item.
        if !mem::replace(&mut has_yielded, true) {
            cx.waker().wake_by_ref();
            return Poll::Pending;
        }
        let item = ready!(guarded(|| items.poll_next(cx).map(Option::transpose)));
        let write = |item: wire::Model| {
            wire::write_item(choice, count, &*item).map_err(ServerError::invalid)
        };
        let chunk = item.transpose().map(|item| item.and_then(write));
        (count, has_yielded) = (count + 1, false);
        Poll::Ready(chunk).map_err(|error| {
            report(route.name, &error);
            "the stream failed".into()
        })
    })
}
