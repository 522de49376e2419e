//! Calls kiosk.yaml's server from blocking code, in memory, with nothing but the standard library.
//! Each line that it prints is something that a caller, a handler or the transport saw.

#![allow(deprecated)]

mod kiosk;

use std::time::Duration;

use kiosk::client::*;
use kiosk::server::{Api, Context, Denial, Server, Webhooks};

const URL: &str = "http://127.0.0.1:9/v1";

struct Kiosk;

fn got(text: String) -> Result<MatchReply, BoxError> {
    Ok(MatchReply::Status200(kiosk::Result::new(text)))
}

impl Api for Kiosk {
    async fn new_(&self, context: Context) -> Result<NewReply, BoxError> {
        let Credentials {
            login,
            key,
            session,
        } = &context.credentials;
        let login = login
            .as_ref()
            .map(|x| (x.username.expose(), x.password.expose()));
        let [key, session] = [key, session].map(|x| x.as_ref().map(Secret::expose));
        println!(
            "admitted {login:?} {key:?} {session:?} {:?}",
            context.scopes
        );
        Ok(NewReply::Status204)
    }

    async fn match_(
        &self,
        _: Context,
        kind: String,
        numbers: Vec<i64>,
        flag: bool,
        body: Option<kiosk::Client>,
    ) -> Result<MatchReply, BoxError> {
        match (kind.as_str(), body) {
            ("taken", _) => Ok(MatchReply::Status4XX {
                status: 409,
                body: "é".into(),
            }),
            ("broken", _) => Err("the disk is full".into()),
            ("moved", _) => {
                let headers = kiosk::Match303Headers {
                    location: Some("/there".into()),
                };
                Ok(MatchReply::Status303 { headers })
            }
            (_, Some(body)) => got(format!("{kind} {numbers:?} {flag} {}", body.name)),
            (_, None) => Ok(MatchReply::Status202),
        }
    }

    async fn match_with_text(
        &self,
        _: Context,
        _: String,
        _: Vec<i64>,
        _: bool,
        body: String,
    ) -> Result<MatchReply, BoxError> {
        got(body)
    }

    async fn match_with_bytes(
        &self,
        _: Context,
        _: String,
        _: Vec<i64>,
        _: bool,
        body: Upload,
    ) -> Result<MatchReply, BoxError> {
        got(format!("{:?} {}", body.bytes, body.content_type.unwrap()))
    }

    async fn clone_(&self, _: Context, form: Option<CloneForm>) -> Result<CloneReply, BoxError> {
        let files = form
            .into_iter()
            .flat_map(|x| x.fields_.into_iter().chain(x.photos));
        Ok(CloneReply::Status200(Upload::new(Vec::from_iter(
            files.flat_map(|x| x.bytes),
        ))))
    }

    async fn stock(&self, _: Context, count: i64) -> Result<StockReply, BoxError> {
        let (status, body) = (200, "some".into());
        Ok(match count {
            0 => StockReply::Status204,
            _ => StockReply::Default { status, body },
        })
    }

    async fn double(&self, _: Context, numbers: Vec<i64>) -> Result<DoubleReply, BoxError> {
        Ok(DoubleReply::Status200(Stream::of(
            numbers.into_iter().map(|n| 2 * n),
        )))
    }
}

impl Webhooks for Kiosk {
    async fn sold(&self, _: Context, body: kiosk::Client) -> Result<SoldReply, BoxError> {
        println!("sold to {}", body.name);
        Ok(SoldReply::Status204)
    }
}

struct InMemory(Server);

impl Transport for InMemory {
    async fn send(&self, request: &Request, _: Limits) -> Result<Response<Body>, BoxError> {
        let request = Request {
            method: request.method.clone(),
            uri: request.uri.replace("http://127.0.0.1:9", ""),
            headers: request.headers.clone(),
            body: Body::from_reader(std::io::Cursor::new(request.body.clone())),
        };
        Ok(self.0.handle(request).await)
    }

    async fn sleep(&self, _: Duration) {
        std::future::pending().await
    }
}

/// Never answers, and its timer ends at once.
struct Silent;

impl Transport for Silent {
    async fn send(&self, _: &Request, _: Limits) -> Result<Response<Body>, BoxError> {
        std::future::pending().await
    }

    async fn sleep(&self, time: Duration) {
        println!("waits {time:?}");
    }
}

/// Fails, and quotes all that it was asked.
struct Indiscreet;

impl Transport for Indiscreet {
    async fn send(&self, request: &Request, _: Limits) -> Result<Response<Body>, BoxError> {
        Err(format!("{} {:?}", request.uri, request.headers).into())
    }

    async fn sleep(&self, _: Duration) {}
}

/// Sends every request on to a URL with no TLS.
struct Downgrading;

impl Transport for Downgrading {
    async fn send(&self, request: &Request, _: Limits) -> Result<Response<Body>, BoxError> {
        println!("{}", request.uri);
        Ok(Response {
            status: 307,
            headers: vec![("location".into(), URL.into())],
            body: Vec::new().into(),
        })
    }

    async fn sleep(&self, _: Duration) {}
}

fn options(credentials: Credentials) -> Options {
    Options {
        base_url: Some(URL.into()),
        credentials,
        ..Options::default()
    }
}

fn server() -> Server {
    let server = Server::new(Kiosk).prefix("/v1/");
    server.on_error(|operation, error| println!("{operation}: {error}"))
}

fn client(server: Server) -> Client {
    Client::new(InMemory(server), options(Credentials::default()))
}

fn refusal<T, F>(result: Result<T, Error<F>>) {
    let error = result.err().unwrap();
    match error.response() {
        Some(response) => println!(
            "{} {:?}",
            response.status,
            response.header("WWW-Authenticate")
        ),
        None => println!("{error}"),
    }
}

fn credentials() {
    let server = server().authenticate(|context| async move {
        match &context.credentials.session {
            Some(session) if session.matches("banned") => Err(Denial::Forbidden.into()),
            _ => Ok(context),
        }
    });
    let given = |username: &str, key: &str, session: &str| Credentials {
        login: Some(Login {
            username: username.into(),
            password: "p:é".into(),
        }),
        key: Some(key.into()),
        session: Some(session.into()),
    };
    let call = |given| {
        Client::new(InMemory(server.clone()), options(given))
            .new_()
            .wait()
    };
    call(given("ann", "k1", "s1")).unwrap();
    call(given("ann", "", "s1")).unwrap();
    refusal(call(given("ann", "", "")));
    refusal(call(given("ann", "", "banned")));
    refusal(call(given("a:b", "k1", "")));
    refusal(call(given("ann", "k1\r\nx: y", "")));
    refusal(call(given("ann", "", "s1; admin=1")));
    refusal(
        Client::new(Indiscreet, options(given("ann", "k1", "")))
            .new_()
            .wait(),
    );
    println!("{:?}", given("ann", "k1", "s1").login);
}

fn bodies() {
    let (client, ann) = (client(server()), kiosk::Client::new("Ann".into()));
    let image = Upload::new([0, 255]).of_type("image/png");
    for call in [
        client.match_("a/b", vec![1, 2], true, Some(&ann)),
        client.match_("a", vec![1], true, None),
        client.match_with_text("a", vec![1], true, &"Tromsø".into()),
        client.match_with_bytes("a", vec![1], true, &image),
        client.match_("moved", vec![1], true, None),
        client.match_("taken", vec![1], true, None),
    ] {
        match block_on(call.reply()).unwrap() {
            MatchReply::Status200(result) => println!("{}", result.got),
            other => println!("{other:?}"),
        }
    }
    refusal(
        client
            .match_with_bytes("a", vec![1], true, &image.of_type("text/html"))
            .wait(),
    );
    refusal(client.match_("..", vec![1], true, None).wait());
    refusal(client.match_("broken", vec![1], true, None).wait());
    let named = "application/vnd.kiosk+json, */*;q=0.1";
    for accept in ["*/*", "application/json;q=0, */*", named, "text/html"] {
        let call = client.match_("a", vec![1], true, Some(&ann)).accept(accept);
        let (_, response) = block_on(call.reply_and_response()).unwrap();
        println!("{}", response.header("content-type").unwrap());
    }
    println!("{:?}", [0, 1].map(|n| client.stock(n).wait().unwrap()));
    let mut form = CloneForm {
        fields_: Some(Upload::new([1])),
        photos: vec![Upload::new([2]), Upload::new([3])],
    };
    println!("{:?}", client.clone_(Some(&form)).wait().unwrap().bytes);
    println!("{:?}", client.clone_(None).wait().unwrap().bytes);
    form.fields_ = Some(Upload::new([1, 2, 3]));
    refusal(client.clone_(Some(&form)).wait());
    for item in client.double(&[1, 5, 6, 1]).wait().unwrap().blocking() {
        println!(
            "{}",
            item.map_or_else(|error| error.to_string(), |n| n.to_string())
        );
    }
}

fn settings() {
    refusal(client(server()).later().wait());
    refusal(client(server().prefix("/v2")).later().wait());
    let terse = server()
        .max_bytes(3)
        .refusal_body(|x| Upload::new(x.title).of_type("text/plain"));
    let error = client(terse).double(&[1, 2]).wait().unwrap_err();
    let response = error.response().unwrap();
    println!(
        "{:?} {}",
        response.headers,
        String::from_utf8_lossy(&response.body)
    );
    let silent = Client::new(Silent, options(Credentials::default()));
    refusal(silent.later().wait());
    refusal(silent.later().timeout(Duration::from_secs(90)).wait());
    refusal(silent.later().header("x", "a\nb").wait());
    refusal(Client::new(Silent, Options::default()).later().wait());
}

fn webhooks() {
    let (url, ann) = (
        "http://127.0.0.1:9/sold?a=%2F",
        kiosk::Client::new("Ann".into()),
    );
    let sender = WebhookClient::new(InMemory(Server::webhooks(Kiosk)), Options::default());
    sender.sold(url, &ann).wait().unwrap();
    refusal(
        WebhookClient::new(Indiscreet, Options::default())
            .sold(url, &ann)
            .wait(),
    );
    refusal(sender.sold("file:///sold", &ann).wait());
    let sender = WebhookClient::new(Downgrading, Options::default());
    refusal(sender.sold("https://127.0.0.1:9/sold", &ann).wait());
}

fn main() {
    for part in [credentials, bodies, settings, webhooks] {
        part();
        println!();
    }
}
