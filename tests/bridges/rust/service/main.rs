//! Serves freight's payments on a free port of the loopback address, which it prints.

mod libraries;

use acme_contracts::freightpay::*;
use axum::extract::{Path, Query};
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::{Deserialize, Serialize};

async fn create(Json(asked): Json<PaymentRequest>) -> Result<Json<PaymentResponse>, StatusCode> {
    println!("{asked:?}");
    let now = DateTime::from_unix(1_700_000_000, 0).unwrap();
    let payment = Payment {
        fee: "19.90".parse().ok(),
        extras: asked.extras,
        ..Payment::new(
            i64::MAX,
            PaymentStatus::Pending,
            asked.amount,
            asked.method,
            now,
        )
    };
    answer(&payment)
        .map(Json)
        .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
}

fn answer(payment: &Payment) -> Result<PaymentResponse, ValidationError> {
    PAYMENT_RESPONSE_CODEC.decode(PAYMENT_CODEC.encode(payment)?.as_bytes())
}

#[derive(Serialize, Deserialize)]
struct Search {
    status: PaymentStatus,
    shipment: Uuid,
    least: Option<Decimal>,
    day: Option<Date>,
}

async fn echo<T>(model: T) -> Json<T> {
    Json(model)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> std::io::Result<()> {
    if std::env::args().len() > 1 {
        libraries::convert_each_line();
        return Ok(());
    }
    let routes = Router::new()
        .route("/payments", post(create))
        .route(
            "/entries",
            post(|Json(entry): Json<LedgerEntry>| echo(entry)),
        )
        .route("/search", get(|Query(search): Query<Search>| echo(search)))
        .route("/parcels", get(|Query(parcel): Query<Parcel>| echo(parcel)))
        .route("/shipments/{id}", get(|Path(id): Path<Uuid>| echo(id)))
        .route(
            "/by/{status}/{id}",
            get(|Path(both): Path<(PaymentStatus, Uuid)>| echo(both)),
        );
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    println!("{}", listener.local_addr()?.port());
    axum::serve(listener, routes).await
}
