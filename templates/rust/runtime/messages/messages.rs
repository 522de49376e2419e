//! Requests and responses, as plain data. None of them prints what could be a secret.

/// Any error that can cross threads.
pub type BoxError = Box<dyn std::error::Error + Send + Sync>;

pub type BoxFuture<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;

/// A request.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Request<B = Vec<u8>> {
    /// Such as `GET`.
    pub method: String,
    /// A whole URL for a transport, and a path with its query for a server. It is not decoded.
    pub uri: String,
    /// A name and a value for each line.
    pub headers: Vec<(String, String)>,
    /// Its body.
    pub body: B,
}

/// A response.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Response<B = Vec<u8>> {
    /// Such as 200.
    pub status: u16,
    /// A name and a value for each line.
    pub headers: Vec<(String, String)>,
    /// Its body.
    pub body: B,
}

impl<B> Request<B> {
    /// The first line of a header, whose name may have any case.
    pub fn header(&self, name: &str) -> Option<&str> {
        wire::header_lines(&self.headers, name).next()
    }
}

impl<B> Response<B> {
    /// The first line of a header, whose name may have any case.
    pub fn header(&self, name: &str) -> Option<&str> {
        wire::header_lines(&self.headers, name).next()
    }
}

fn names(headers: &[(String, String)]) -> Vec<&str> {
    headers.iter().map(|(name, _)| name.as_str()).collect()
}

impl<B> fmt::Debug for Request<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Request")
            .field("method", &self.method)
            .field("uri", &self.uri.split('?').next().unwrap_or(""))
            .field("headers", &names(&self.headers))
            .finish_non_exhaustive()
    }
}

impl<B> fmt::Debug for Response<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Response")
            .field("status", &self.status)
            .field("headers", &names(&self.headers))
            .finish_non_exhaustive()
    }
}

/// The bytes of a message, which may still be on their way.
pub enum Body {
    /// All of them.
    Whole(Vec<u8>),
    /// Pieces of any size. An error means that the connection is, or has to be, aborted.
    Chunks(Stream<Vec<u8>>),
}

impl Body {
    /// What a blocking reader gives, read as it is asked for.
    pub fn from_reader(mut reader: impl io::Read + Send + 'static) -> Self {
        Self::Chunks(Stream::from_poll(move |_| {
            let mut chunk = vec![0; 16 << 10];
            let size = loop {
                match reader.read(&mut chunk) {
                    Ok(size) => break size,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    Err(error) => return Poll::Ready(Some(Err(error.into()))),
                }
            };
            chunk.truncate(size);
            Poll::Ready((size > 0).then_some(Ok(chunk)))
        }))
    }

    /// Polls for the next piece. There is none at the end.
    pub fn poll_next(
        &mut self,
        cx: &mut task::Context<'_>,
    ) -> Poll<Option<Result<Vec<u8>, BoxError>>> {
        match self {
            Self::Whole(bytes) => Poll::Ready((!bytes.is_empty()).then(|| Ok(mem::take(bytes)))),
            Self::Chunks(chunks) => chunks.poll_next(cx),
        }
    }

    /// The next piece. There is none at the end.
    pub async fn next(&mut self) -> Option<Result<Vec<u8>, BoxError>> {
        future::poll_fn(|cx| self.poll_next(cx)).await
    }
}

impl Default for Body {
    fn default() -> Self {
        Self::Whole(Vec::new())
    }
}

impl From<Vec<u8>> for Body {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Whole(bytes)
    }
}

impl fmt::Debug for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Body").finish_non_exhaustive()
    }
}

/// Adds a piece to a body that is being read, unless that would take it past its limit.
pub fn gather(bytes: &mut Vec<u8>, chunk: Vec<u8>, max_bytes: usize) -> bool {
    let fits = bytes.len().saturating_add(chunk.len()) <= max_bytes;
    match fits {
        true if bytes.is_empty() => *bytes = chunk,
        true => bytes.extend(chunk),
        false => {}
    }
    fits
}

/// Whether a message says that its body is past a limit.
pub fn announces_more(headers: &[(String, String)], max_bytes: usize) -> bool {
    let mut sizes = wire::header_lines(headers, "content-length").filter(|x| wire::is_digits(x));
    sizes.any(|size| !size.parse().is_ok_and(|size: usize| size <= max_bytes))
}

struct Unpark(Thread);

impl task::Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}

/// Runs a future on this thread, for code that is not async. Nothing in it may need a runtime.
pub fn block_on<F: IntoFuture>(future: F) -> F::Output {
    let waker = Arc::new(Unpark(thread::current())).into();
    let mut future = pin!(future.into_future());
    loop {
        match future.as_mut().poll(&mut task::Context::from_waker(&waker)) {
            Poll::Ready(output) => return output,
            Poll::Pending => thread::park(),
        }
    }
}

/// The models and files of a message, which generated code takes out by their types.
pub struct Parts(wire::Received);

fn cast<T: Any>(model: wire::Model) -> Option<T> {
    model.downcast().ok().map(|model| *model)
}

impl Parts {
    pub fn new(received: wire::Received) -> Self {
        Self(received)
    }

    /// The index of the body's payload, if there is a body.
    pub fn payload(&self) -> Option<usize> {
        self.0.content.payload
    }

    /// A request's parameters, or a response's headers.
    pub fn head<T: Any>(&mut self) -> Option<T> {
        cast(self.0.head.take()?)
    }

    pub fn model<T: Any>(&mut self) -> Option<T> {
        cast(self.0.content.models.pop()?)
    }

    pub fn items<T: Any>(&mut self) -> Option<Vec<T>> {
        self.payload()?;
        self.0.content.models.drain(..).map(cast).collect()
    }

    pub fn files(&mut self, name: &str) -> Vec<Upload> {
        let own = self.0.content.files.iter_mut().filter(|x| x.0 == name);
        own.map(|(_, file)| mem::take(file)).collect()
    }

    pub fn file(&mut self, name: &str) -> Option<Upload> {
        self.files(name).pop()
    }

    pub fn bytes(&mut self) -> Option<Upload> {
        self.file("")
    }
}
