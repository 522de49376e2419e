//! What a client is given: its transport and its options.

/// Carries one request, and is the place for retries, tracing and TLS.
///
/// It must send the URL byte for byte, and must not follow redirects.
pub trait Transport: Send + Sync + 'static {
    /// The response, as soon as its headers have come.
    fn send(
        &self,
        request: &Request,
        limits: Limits,
    ) -> impl Future<Output = Result<Response<Body>, BoxError>> + Send;

    /// Waits, on the runtime's timer. When it ends, the client drops the call as timed out.
    ///
    /// A transport that blocks gives [`std::future::pending`], and keeps to [`Limits`] itself.
    fn sleep(&self, time: Duration) -> impl Future<Output = ()> + Send;
}

/// The limits of one request, for a transport that blocks or that reads a body whole.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Limits {
    /// What is left of the call's time.
    pub timeout: Duration,
    /// Whether the answer may be a stream, so that the timeout ends when the headers have come.
    pub is_stream: bool,
    /// The most that the client will hold of a body.
    pub max_bytes: usize,
}

type Sending<'a> = BoxFuture<'a, Result<Response<Body>, BoxError>>;

/// A transport apart from its type, so that a client has no type parameter.
trait AnyTransport: Send + Sync {
    fn start<'a>(&'a self, request: &'a Request, limits: Limits) -> Sending<'a>;
    fn timer(&self, time: Duration) -> BoxFuture<'_, ()>;
}

impl<T: Transport> AnyTransport for T {
    fn start<'a>(&'a self, request: &'a Request, limits: Limits) -> Sending<'a> {
        Box::pin(self.send(request, limits))
    }

    fn timer(&self, time: Duration) -> BoxFuture<'_, ()> {
        Box::pin(self.sleep(time))
    }
}

/// A client's settings. Write `..Options::default()` after those that you set.
#[derive(Clone)]
pub struct Options {
    /// Where the API is. With none, it is where its document says.
    pub base_url: Option<String>,
    /// An operation is sent the first set that it accepts, of those that are given whole.
    pub credentials: Credentials,
    /// Headers for every request that has none of the same name.
    pub headers: Vec<(String, String)>,
    /// For a whole call, or for a stream until its headers have come: by default 30 seconds.
    pub timeout: Duration,
    /// The limit on a response's body, or on one item of a stream: by default 64 MiB.
    pub max_bytes: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            base_url: None,
            credentials: Credentials::default(),
            headers: Vec::new(),
            timeout: Duration::from_secs(30),
            max_bytes: 64 << 20,
        }
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("credentials", &self.credentials)
            .field("timeout", &self.timeout)
            .field("max_bytes", &self.max_bytes)
            .finish_non_exhaustive()
    }
}

/// What a client and its clones share.
#[derive(Clone)]
pub struct Caller {
    transport: Arc<dyn AnyTransport>,
    options: Arc<Options>,
    /// The document's first server.
    default_url: &'static str,
}

impl Caller {
    pub fn new(transport: impl Transport, options: Options, default_url: &'static str) -> Self {
        Self {
            transport: Arc::new(transport),
            options: Arc::new(options),
            default_url,
        }
    }
}

impl fmt::Debug for Caller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.options.fmt(f)
    }
}
