//! A sequence whose items arrive over time. The standard library has no trait for one.

type Polled<T> = Poll<Option<Result<T, BoxError>>>;
type Source<T> = Box<dyn FnMut(&mut task::Context<'_>) -> Polled<T> + Send>;

/// Items that arrive one at a time. It ends at its first error, and dropping it stops its source.
pub struct Stream<T> {
    // The lock is never taken. It makes the stream `Sync`, so that an error may hold one.
    source: Mutex<Option<Source<T>>>,
}

impl<T: 'static> Stream<T> {
    /// The items of an iterator, which is advanced as they are asked for.
    pub fn of(items: impl IntoIterator<Item = T, IntoIter: Send + 'static>) -> Self {
        let mut items = items.into_iter();
        Self::from_poll(move |_| Poll::Ready(items.next().map(Ok)))
    }

    /// The items that an async step makes of a state. It gives the next state too, or `None`.
    pub fn unfold<S, F>(state: S, mut step: impl FnMut(S) -> F + Send + 'static) -> Self
    where
        S: Send + 'static,
        F: Future<Output = Result<Option<(T, S)>, BoxError>> + Send + 'static,
    {
        let (mut state, mut running) = (Some(state), None);
        Self::from_poll(move |cx| {
            if let Some(state) = state.take() {
                running = Some(Box::pin(step(state)));
            }
            let Some(future) = &mut running else {
                return Poll::Ready(None);
            };
            let made = ready!(future.as_mut().poll(cx)).transpose();
            Poll::Ready(made.map(|made| {
                let (item, next) = made?;
                state = Some(next);
                Ok(item)
            }))
        })
    }

    /// The items of anything that can be polled, such as a channel or another crate's stream.
    pub fn from_poll(
        poll: impl FnMut(&mut task::Context<'_>) -> Poll<Option<Result<T, BoxError>>> + Send + 'static,
    ) -> Self {
        let source = Mutex::new(Some(Box::new(poll) as Source<T>));
        Self { source }
    }

    /// Polls for the next item. There is none at the end.
    pub fn poll_next(&mut self, cx: &mut task::Context<'_>) -> Poll<Option<Result<T, BoxError>>> {
        let source = self.source.get_mut().unwrap_or_else(|x| x.into_inner());
        let item = match source {
            Some(poll) => ready!(poll(cx)),
            None => None,
        };
        if !matches!(item, Some(Ok(_))) {
            *source = None;
        }
        Poll::Ready(item)
    }

    /// The next item. There is none at the end.
    pub async fn next(&mut self) -> Option<Result<T, BoxError>> {
        future::poll_fn(|cx| self.poll_next(cx)).await
    }

    /// The items as a blocking iterator, under the terms of [`block_on`].
    pub fn blocking(mut self) -> impl Iterator<Item = Result<T, BoxError>> {
        iter::from_fn(move || block_on(self.next()))
    }
}

impl<T> fmt::Debug for Stream<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").finish_non_exhaustive()
    }
}
