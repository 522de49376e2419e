//! Takes a request through its stages: route, credentials, size, checks, handler and reply.

/// A request that has passed its checks, which generated code hands to its method.
pub struct Incoming {
    pub context: Context,
    pub parts: Parts,
}

pub type Handling = BoxFuture<'static, Result<Answer, BoxError>>;

/// Calls one method of an implementation. It gives `None` only if the tables misname a type.
pub type Handler<A> = fn(Arc<A>, Incoming) -> Option<Handling>;

type Dispatch = Arc<dyn Fn(usize, Incoming) -> Option<Handling> + Send + Sync>;
type Authenticate =
    Arc<dyn Fn(Context) -> BoxFuture<'static, Result<Context, BoxError>> + Send + Sync>;
type Report = Arc<dyn Fn(&'static str, &ServerError) + Send + Sync>;

/// Answers requests with an implementation of the API. It does no I/O, and is cheap to clone.
#[derive(Clone)]
pub struct Server {
    routes: Arc<[&'static Route]>,
    dispatch: Dispatch,
    prefix: Arc<str>,
    max_bytes: usize,
    authenticate: Option<Authenticate>,
    refusal_body: Arc<dyn Fn(&Refusal) -> Upload + Send + Sync>,
    report: Report,
}

impl Server {
    /// The routes come in the order in which they are tried.
    pub(super) fn of<A: Send + Sync + 'static>(
        api: A,
        table: Vec<(&'static Route, Handler<A>)>,
    ) -> Self {
        let api = Arc::new(api);
        Self {
            routes: table.iter().map(|(route, _)| *route).collect(),
            dispatch: Arc::new(move |index, call| (table.get(index)?.1)(api.clone(), call)),
            prefix: "".into(),
            max_bytes: 10 << 20,
            authenticate: None,
            refusal_body: Arc::new(Refusal::problem),
            report: Arc::new(|operation, error| {
                let _ = writeln!(io::stderr(), "{operation}: {error}");
            }),
        }
    }

    /// Serves the API under a path such as `/v1`, where no framework has taken that off.
    pub fn prefix(mut self, prefix: &str) -> Self {
        let whole = format!("/{}", prefix.trim_start_matches('/'));
        self.prefix = whole.trim_end_matches('/').into();
        self
    }

    /// Sets the limit on a request's body, which is 10 MiB by default.
    pub fn max_bytes(mut self, max_bytes: usize) -> Self {
        self.max_bytes = max_bytes;
        self
    }

    /// Verifies credentials before a body is read, for each operation that declares security.
    ///
    /// The hook gives the context back, or refuses with a [`Denial`]. Any other error is a 500.
    pub fn authenticate<F>(mut self, hook: impl Fn(Context) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<Context, BoxError>> + Send + 'static,
    {
        self.authenticate = Some(Arc::new(move |context| Box::pin(hook(context))));
        self
    }

    /// Replaces the body of each answer that no handler gave.
    pub fn refusal_body(
        mut self,
        hook: impl Fn(&Refusal) -> Upload + Send + Sync + 'static,
    ) -> Self {
        self.refusal_body = Arc::new(hook);
        self
    }

    /// Is told the operation and the cause of each 500. By default they go to standard error.
    pub fn on_error(
        mut self,
        hook: impl Fn(&'static str, &ServerError) + Send + Sync + 'static,
    ) -> Self {
        self.report = Arc::new(hook);
        self
    }

    /// The response to a request, whose `uri` is its path and query as they came.
    pub async fn handle(&self, request: Request<Body>) -> Response<Body> {
        let is_head = request.method == "HEAD";
        let refusal = match self.answer(request).await {
            Ok(response) => return response,
            Err(refusal) => refusal,
        };
        let body = (self.refusal_body)(&refusal);
        let content_type = body.content_type.filter(|text| wire::is_header_text(text));
        let content_type = ("content-type", content_type.unwrap_or(PROBLEM.to_owned()));
        let headers = [content_type]
            .into_iter()
            .chain(refusal.header)
            .filter(|x| !x.1.is_empty());
        Response {
            status: refusal.status,
            headers: headers
                .map(|(name, text)| (name.to_owned(), text))
                .collect(),
            body: if is_head { Vec::new() } else { body.bytes }.into(),
        }
    }

    /// As [`handle`](Self::handle), with the types of the `http` crate, as axum and hyper have them.
    #[cfg(feature = "http")]
    pub async fn serve<B>(self, request: ::http::Request<B>) -> ::http::Response<Body>
    where
        B: ::http_body::Body<Error: Into<BoxError>> + Send + 'static,
    {
        self.handle(request.into()).await.into()
    }

    async fn answer(&self, request: Request<Body>) -> Result<Response<Body>, Refusal> {
        let target = request.uri.strip_prefix(&*self.prefix).unwrap_or("");
        let routed = wire::find_route(&self.routes, &request.method, target, &request.headers);
        let routed = routed.map_err(|methods| match Vec::from_iter(methods).join(", ") {
            allowed if allowed.is_empty() => Refusal::new(404),
            allowed => Refusal::with_header(405, "allow", allowed),
        })?;
        let route = routed.route;
        let mut context =
            Context::of(&routed).ok_or_else(|| Denial::Unauthorized.refusal(route))?;
        if let Some(hook) = self
            .authenticate
            .as_ref()
            .filter(|_| !route.security.is_empty())
        {
            context = self
                .run(route, Box::pin(async { hook(context).await }))
                .await?;
        }
        let bytes = self.read(&request.headers, request.body).await?;
        let received = routed
            .receive(&bytes, true)
            .map_err(|(status, errors)| Refusal {
                errors: wire::refusal(errors).errors,
                ..Refusal::new(status)
            })?;
        drop(bytes);
        let parts = Parts::new(received);
        let handling = (self.dispatch)(routed.index, Incoming { context, parts });
        let handling = handling
            .ok_or_else(|| self.fail(route, ServerError::invalid(wire::WRONG_MODEL.at(""))))?;
        let answer = self.run(route, handling).await?;
        let accept = Vec::from_iter(wire::header_lines(&request.headers, "accept")).join(",");
        let response = answer.write(route, &accept, &self.report);
        response.map_err(|errors| self.fail(route, ServerError::invalid(errors)))
    }

    async fn read(&self, headers: &[(String, String)], mut body: Body) -> Result<Vec<u8>, Refusal> {
        if announces_more(headers, self.max_bytes) {
            return Err(Refusal::new(413));
        }
        let mut bytes = Vec::new();
        while let Some(chunk) = body.next().await {
            let chunk = chunk.map_err(|_| Refusal {
                detail: "The body did not arrive whole.",
                ..Refusal::new(400)
            })?;
            if !gather(&mut bytes, chunk, self.max_bytes) {
                return Err(Refusal::new(413));
            }
        }
        Ok(bytes)
    }

    /// Runs a handler or a hook.
    async fn run<T>(
        &self,
        route: &Route,
        mut work: BoxFuture<'_, Result<T, BoxError>>,
    ) -> Result<T, Refusal> {
        let done = future::poll_fn(|cx| guarded(|| work.as_mut().poll(cx))).await;
        done.map_err(|error| self.fail(route, error))
    }

    fn fail(&self, route: &Route, error: ServerError) -> Refusal {
        if let ServerError::Failed(cause) = &error {
            if let Some(denial) = cause.downcast_ref::<Denial>() {
                return denial.refusal(route);
            }
        }
        (self.report)(route.name, &error);
        Refusal::new(500)
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server")
            .field("prefix", &self.prefix)
            .field("max_bytes", &self.max_bytes)
            .finish_non_exhaustive()
    }
}
