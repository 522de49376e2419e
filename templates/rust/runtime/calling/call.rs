//! The typed call that a client's method gives.

/// A call that is sent when it is awaited.
///
/// `T` is its result, `F` the type of its declared failures, and `R` that of all its replies.
#[must_use = "a call is not sent until it is awaited"]
pub struct Call<T, F, R> {
    prepared: Prepared,
    read: fn(&mut Answered) -> Option<R>,
    success: fn(R) -> Option<T>,
    failure: fn(R) -> Option<F>,
}

/// The enum of an operation's replies, as a client reads it.
pub trait Reply: Sized {
    type Success;
    type Failure;

    fn read(got: &mut Answered) -> Option<Self>;
    fn success(self) -> Option<Self::Success>;
    fn failure(self) -> Option<Self::Failure>;
}

impl Prepared {
    pub fn typed<R: Reply>(self) -> Call<R::Success, R::Failure, R> {
        Call {
            prepared: self,
            read: R::read,
            success: R::success,
            failure: R::failure,
        }
    }
}

/// The error for a status such as 204, under a response whose every type has a body.
fn bodiless(response: Response) -> Error {
    Error::unexpected(response, wire::NO_BODY.at(""))
}

impl<T, F, R> Call<T, F, R> {
    /// Adds a header that the operation does not declare. It outranks one of the client's.
    pub fn header(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.prepared.headers.push((name.into(), value.into()));
        self
    }

    /// Asks for another of the media types that the operation answers with.
    pub fn accept(self, media_type: impl Into<String>) -> Self {
        self.header("accept", media_type)
    }

    /// Replaces the client's timeout, for this call.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.prepared.timeout = timeout;
        self
    }

    /// Sends it, and gives whichever declared reply comes, with its status and typed headers.
    pub async fn reply(self) -> Result<R, Error> {
        self.reply_and_response().await.map(|(reply, _)| reply)
    }

    /// As [`reply`](Self::reply), with the response as it came.
    pub async fn reply_and_response(self) -> Result<(R, Response), Error> {
        let (mut answered, response) = self.prepared.send().await?;
        match (self.read)(&mut answered) {
            Some(reply) => Ok((reply, response)),
            None => Err(bodiless(response)),
        }
    }

    /// Sends it, as `.await` does.
    pub async fn send(self) -> Result<T, Error<F>> {
        let (route, success, failure) = (self.prepared.route, self.success, self.failure);
        let (reply, response) = self.reply_and_response().await.map_err(Error::widen)?;
        let status = response.status;
        if status < 400 && route.outcome(status).is_ok_and(|(_, x)| x.is_success) {
            return success(reply).ok_or_else(|| bodiless(response).widen());
        }
        Err(match failure(reply) {
            Some(body) => Error::Declared(Box::new(Failure {
                status,
                body,
                response,
            })),
            None => bodiless(response).widen(),
        })
    }

    /// Sends it and blocks, under the terms of [`block_on`].
    pub fn wait(self) -> Result<T, Error<F>> {
        block_on(self.send())
    }
}

impl<T: 'static, F: 'static, R: 'static> IntoFuture for Call<T, F, R> {
    type Output = Result<T, Error<F>>;
    type IntoFuture = Pin<Box<dyn Future<Output = Self::Output> + Send>>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(self.send())
    }
}

impl<T, F, R> fmt::Debug for Call<T, F, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Call")
            .field(&self.prepared.route.name)
            .finish()
    }
}

/// A call's body, with the index of its payload.
pub struct Given<'a>(usize, wire::Outgoing<'a>);

impl<'a> Given<'a> {
    pub fn new(payload: usize) -> Self {
        Self(payload, wire::Outgoing::default())
    }

    pub fn model(mut self, model: &'a dyn Any) -> Self {
        self.1.models.push(model);
        self
    }

    pub fn items<T: Any>(self, items: &'a [T]) -> Self {
        items.iter().fold(self, |given, item| given.model(item))
    }

    pub fn files(
        mut self,
        name: &'static str,
        files: impl IntoIterator<Item = &'a Upload>,
    ) -> Self {
        self.1
            .files
            .extend(files.into_iter().map(|file| (name, file)));
        self
    }

    pub fn bytes(self, bytes: &'a Upload) -> Self {
        self.files("", [bytes])
    }
}
