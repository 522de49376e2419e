use std::time::Duration;

use acme_contracts::freightpay::client::{Body, BoxError, Limits, Request, Response, Transport};
use hyper_util::client::legacy::{connect::HttpConnector, Client};
use hyper_util::rt::TokioExecutor;

pub struct Hyper(Client<HttpConnector, Body>);

impl Hyper {
    pub fn new() -> Self {
        Self(Client::builder(TokioExecutor::new()).build_http())
    }
}

impl Transport for Hyper {
    async fn send(&self, request: &Request, _: Limits) -> Result<Response<Body>, BoxError> {
        Ok(self.0.request(request.try_into()?).await?.into())
    }

    async fn sleep(&self, time: Duration) {
        tokio::time::sleep(time).await
    }
}
