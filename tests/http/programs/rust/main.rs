//! The server and the client of tests/http/README.md, as one program so that it is linked once.

mod client;
mod server;
mod transport;

use acme_contracts::freightpay::{Codec, JsonValue};

fn read<T>(codec: Codec<T>, name: &str) -> T {
    let folder = std::env::args().nth(2).unwrap();
    let data = std::fs::read(format!("{folder}/{name}.json")).unwrap();
    codec.decode(&data).unwrap()
}

fn json<T>(codec: Codec<T>, model: &T) -> String {
    codec.encode(model).unwrap()
}

fn quoted(text: impl Into<String>) -> String {
    serde_json::to_string(&JsonValue::String(text.into())).unwrap()
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> std::io::Result<()> {
    match std::env::args().nth(1).as_deref() {
        Some("server") => server::run().await,
        _ => client::run().await,
    }
}
