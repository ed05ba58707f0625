//! The HTTP front: the page's files, and `/api` for whoever has the token.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use breadcade_prop::{BadCommand, Command};
use http_body_util::channel::{Channel, Sender};
use http_body_util::{BodyExt, Either, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep, timeout, timeout_at};

use crate::model::{Prop, Room};
use crate::order::Outcome;
use crate::rehearsal::Touch;
use crate::token::Token;
use crate::view::{View, json};

/// Few enough to leave the ports and the broker their share of 1,024 open files.
const MOST_CONNECTIONS: usize = 512;
/// How long a client may take to send its request, or to read an event.
const PATIENCE: Duration = Duration::from_secs(10);
/// The page takes a stream with no such sign of life for a lost one.
const HEARTBEAT: Duration = Duration::from_secs(1);
const POLICY: &str = "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'";

const FILES: [(&str, &str, &str); 5] = [
    ("/", "text/html", include_str!("../page/index.html")),
    ("/style.css", "text/css", include_str!("../page/style.css")),
    (
        "/main.js",
        "text/javascript",
        include_str!("../page/main.js"),
    ),
    ("/api.js", "text/javascript", include_str!("../page/api.js")),
    (
        "/card.js",
        "text/javascript",
        include_str!("../page/card.js"),
    ),
];

type Request = hyper::Request<Incoming>;
type Response = hyper::Response<Either<Full<Bytes>, Channel<Bytes>>>;

pub(crate) async fn serve(listener: TcpListener, room: Arc<Room>, token: Token) -> Infallible {
    let token = Arc::new(token);
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    loop {
        let place = Arc::clone(&places).acquire_owned().await;
        let Ok((stream, _)) = listener.accept().await else {
            // The process may be out of files for a moment.
            sleep(HEARTBEAT / 10).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let (room, token) = (Arc::clone(&room), Arc::clone(&token));
        tokio::spawn(async move {
            let service = service_fn(|request| async {
                Ok::<_, Infallible>(answer(request, &room, &token).await)
            });
            // An error here is a client that has left, or that does not speak HTTP.
            let _ = http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(PATIENCE)
                .max_buf_size(64 << 10)
                .half_close(true)
                .serve_connection(TokioIo::new(stream), service)
                .await;
            drop(place);
        });
    }
}

async fn answer(request: Request, room: &Arc<Room>, token: &Token) -> Response {
    let (head, body) = request.into_parts();
    let path = head.uri.path();
    let segments: Vec<_> = path.split('/').skip(1).collect();
    if segments.first() != Some(&"api") {
        return match FILES.iter().find(|&&(name, ..)| name == path) {
            Some(&(_, kind, text)) => respond(StatusCode::OK, kind, Either::Left(text.into())),
            None => refuse(StatusCode::NOT_FOUND, "no such page"),
        };
    }
    if !has_token(&head, token) {
        let mut response = refuse(StatusCode::UNAUTHORIZED, "the token is missing or wrong");
        let scheme = HeaderValue::from_static("Bearer");
        (response.headers_mut()).insert(header::WWW_AUTHENTICATE, scheme);
        return response;
    }
    match (&head.method, &segments[1..]) {
        (&Method::GET, ["props"]) => {
            room.look();
            let (views, _) = room.watch();
            let objects: Vec<_> = views.iter().map(|view| view.object()).collect();
            respond_json(StatusCode::OK, json(&objects))
        }
        (&Method::GET, ["events"]) => events(room),
        (&Method::POST, ["props", name] | ["props", name, "buttons"]) => {
            let Some(prop) = room.position(name).map(|index| &room.props[index]) else {
                return refuse(StatusCode::NOT_FOUND, "no such prop");
            };
            report(match read_line(body).await {
                Ok(line) if segments.len() == 4 => touch(prop, &line),
                Ok(line) => prop.order(&line, "http").await,
                Err(refusal) => {
                    prop.record_command(b"(unread)", "http", &refusal);
                    refusal
                }
            })
        }
        (_, ["props" | "events"] | ["props", _] | ["props", _, "buttons"]) => refuse(
            StatusCode::METHOD_NOT_ALLOWED,
            "GET reads the room, and POST commands a prop",
        ),
        _ => refuse(StatusCode::NOT_FOUND, "no such request"),
    }
}

fn has_token(head: &hyper::http::request::Parts, token: &Token) -> bool {
    let mut pairs = head.uri.query().unwrap_or_default().split('&');
    let in_query = pairs.find_map(|pair| pair.strip_prefix("token="));
    let in_query = in_query.map(|text| percent_decode_str(text).collect::<Vec<_>>());
    let in_header = (head.headers.get(header::AUTHORIZATION))
        .and_then(|value| value.as_bytes().split_at_checked("Bearer ".len()))
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case(b"Bearer "));
    in_query.is_some_and(|given| token.matches(&given))
        || in_header.is_some_and(|(_, given)| token.matches(given.trim_ascii()))
}

/// Keeps no more of a body than a command can be.
async fn read_line(mut body: Incoming) -> Result<Bytes, Outcome> {
    let line = Limited::new(&mut body, Command::LONGEST + "\r\n".len()).collect();
    match timeout(PATIENCE, line).await {
        Ok(Ok(line)) => Ok(line.to_bytes()),
        Ok(Err(cause)) if cause.is::<http_body_util::LengthLimitError>() => {
            // Many clients read the refusal only once they have sent it all.
            let drain = async move { while let Some(Ok(_)) = body.frame().await {} };
            tokio::spawn(timeout(PATIENCE, drain));
            Err(Outcome::refused(BadCommand::TooLong))
        }
        _ => Err(Outcome::refused("the command did not arrive whole")),
    }
}

/// `down game` or `up game`, for a virtual prop.
fn touch(prop: &Prop, line: &[u8]) -> Outcome {
    let view = prop.view();
    let Some(touches) = prop.touches.get() else {
        return Outcome::refused("only a virtual prop's buttons can be worked from here");
    };
    let command = Command::parse(line).ok();
    let touch = command.as_ref().and_then(|command| {
        let index = (view.buttons.iter()).position(|&name| name == command.argument())?;
        let closed = command.verb() == "down";
        (closed || command.verb() == "up").then_some(Touch::Button { index, closed })
    });
    match touch {
        None => Outcome::refused(format!(
            "send down or up, and one of {}",
            view.buttons.join(", ")
        )),
        Some(touch) if view.online => match touches.send(touch) {
            Ok(()) => Outcome::Done("ok".into()),
            Err(_) => Outcome::Offline,
        },
        Some(_) => Outcome::Offline,
    }
}

fn events(room: &Arc<Room>) -> Response {
    let (stream, body) = Channel::new(16);
    tokio::spawn(feed(Arc::clone(room), stream));
    let mut response = respond(StatusCode::OK, "text/event-stream", Either::Right(body));
    let name = utf8_percent_encode(&room.name, NON_ALPHANUMERIC).to_string();
    if let Ok(name) = HeaderValue::try_from(name) {
        response.headers_mut().insert("breadcade-room", name);
    }
    response
}

/// Sends every prop and then each change, until the reader leaves or stops reading.
async fn feed(room: Arc<Room>, mut stream: Sender<Bytes>) -> Option<Infallible> {
    let event = |view: &Arc<View>| format!("data: {}\n\n", json(&view.card()));
    let (mut text, mut beat_at);
    // A reader that has fallen too far behind begins again with the present.
    loop {
        room.look();
        let (views, mut changes) = room.watch();
        text = views.iter().map(event).collect::<String>();
        beat_at = Instant::now() + HEARTBEAT;
        loop {
            timeout(PATIENCE, stream.send_data(text.into()))
                .await
                .ok()?
                .ok()?;
            text = match timeout_at(beat_at, changes.recv()).await {
                Ok(Ok(view)) => event(&view),
                Ok(Err(_)) => break,
                Err(_) => ":\n\n".into(),
            };
            if beat_at <= Instant::now() {
                room.look();
                beat_at = Instant::now() + HEARTBEAT;
            }
        }
    }
}

fn report(outcome: Outcome) -> Response {
    let status = match outcome {
        Outcome::Done(_) => StatusCode::OK,
        Outcome::Refused(_) => StatusCode::BAD_REQUEST,
        Outcome::Offline | Outcome::Busy => StatusCode::SERVICE_UNAVAILABLE,
    };
    reply(status, outcome.reply())
}

fn refuse(status: StatusCode, cause: &str) -> Response {
    reply(status, Outcome::refused(cause).reply())
}

fn reply(status: StatusCode, line: &str) -> Response {
    respond_json(status, format!("{{\"reply\": {}}}", json(&line)))
}

fn respond_json(status: StatusCode, text: String) -> Response {
    respond(
        status,
        "application/json",
        Either::Left((text + "\n").into()),
    )
}

fn respond(status: StatusCode, kind: &str, body: Either<Full<Bytes>, Channel<Bytes>>) -> Response {
    hyper::Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))
        .header(header::CACHE_CONTROL, "no-store")
        .header(header::CONTENT_SECURITY_POLICY, POLICY)
        .header(header::REFERRER_POLICY, "no-referrer")
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .body(body)
        .expect("these headers are all plain text")
}
