//! Conversions to and from the types of the `http` and `http-body` crates.

#[cfg(feature = "http")]
mod http_crate {
    use std::pin::Pin;
    use std::task::{ready, Context, Poll};

    use ::bytes::{Buf, Bytes};
    use ::http_body::{Frame, SizeHint};

    use super::{Body, BoxError, Request, Response, Stream};

    /// A value that is not UTF-8 is read as Latin-1.
    fn lines(headers: &::http::HeaderMap) -> Vec<(String, String)> {
        let text = |bytes: &[u8]| match std::str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => bytes.iter().copied().map(char::from).collect(),
        };
        let all = headers.iter();
        all.map(|(k, v)| (k.to_string(), text(v.as_bytes())))
            .collect()
    }

    fn chunks<B>(body: B) -> Body
    where
        B: ::http_body::Body<Error: Into<BoxError>> + Send + 'static,
    {
        let mut body = Box::pin(body);
        Body::Chunks(Stream::from_poll(move |cx| {
            let frame = ready!(body.as_mut().poll_frame(cx));
            Poll::Ready(
                frame.map(|frame| match frame.map_err(Into::into)?.into_data() {
                    Ok(mut data) => Ok(data.copy_to_bytes(data.remaining()).into()),
                    Err(_trailers) => Ok(Vec::new()),
                }),
            )
        }))
    }

    impl ::http_body::Body for Body {
        type Data = Bytes;
        type Error = BoxError;

        fn poll_frame(
            self: Pin<&mut Self>,
            cx: &mut Context<'_>,
        ) -> Poll<Option<Result<Frame<Bytes>, BoxError>>> {
            self.get_mut()
                .poll_next(cx)
                .map_ok(|chunk| Frame::data(chunk.into()))
        }

        fn is_end_stream(&self) -> bool {
            matches!(self, Self::Whole(bytes) if bytes.is_empty())
        }

        fn size_hint(&self) -> SizeHint {
            match self {
                Self::Whole(bytes) => SizeHint::with_exact(bytes.len() as u64),
                Self::Chunks(_) => SizeHint::new(),
            }
        }
    }

    /// What a transport sends.
    impl TryFrom<&Request> for ::http::Request<Body> {
        type Error = ::http::Error;

        fn try_from(request: &Request) -> Result<Self, Self::Error> {
            let mut builder = ::http::Request::builder().method(request.method.as_str());
            for (name, value) in &request.headers {
                builder = builder.header(name, value);
            }
            builder.uri(&request.uri).body(request.body.clone().into())
        }
    }

    /// What a transport gets back.
    impl<B> From<::http::Response<B>> for Response<Body>
    where
        B: ::http_body::Body<Error: Into<BoxError>> + Send + 'static,
    {
        fn from(response: ::http::Response<B>) -> Self {
            Self {
                status: response.status().as_u16(),
                headers: lines(response.headers()),
                body: chunks(response.into_body()),
            }
        }
    }

    /// What a server is asked.
    impl<B> From<::http::Request<B>> for Request<Body>
    where
        B: ::http_body::Body<Error: Into<BoxError>> + Send + 'static,
    {
        fn from(request: ::http::Request<B>) -> Self {
            let target = request.uri().path_and_query();
            Self {
                method: request.method().to_string(),
                uri: target.map(ToString::to_string).unwrap_or_default(),
                headers: lines(request.headers()),
                body: chunks(request.into_body()),
            }
        }
    }

    /// What a server answers. A status or header that HTTP cannot carry makes it a bare 500.
    impl From<Response<Body>> for ::http::Response<Body> {
        fn from(response: Response<Body>) -> Self {
            let mut builder = ::http::Response::builder().status(response.status);
            for (name, value) in response.headers {
                builder = builder.header(name, value);
            }
            builder.body(response.body).unwrap_or_else(|_| {
                let mut failed = Self::default();
                *failed.status_mut() = ::http::StatusCode::INTERNAL_SERVER_ERROR;
                failed
            })
        }
    }
}
