//! A small HTTP server that takes posts of JSON from programs on this machine.

use crate::support::escape::cut;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

const MAX_HEAD_BYTES: u64 = 64 << 10;
const MAX_BODY_MIB: u64 = 64;
/// A client that sends nothing for this long is dropped.
const SILENCE: Duration = Duration::from_secs(3);
/// This much of a client's text is quoted in a message.
const QUOTED_CHARACTERS: usize = 32;

/// Turns a post's body into a value, or says what is wrong with it.
type BodyReader<T> = fn(&[u8]) -> Result<T, String>;

/// The clients' threads take turns to respond and report, so that a client's posts keep their order.
type Reports<T> = Arc<Mutex<Sender<Result<T, String>>>>;

/// A server runs until the process ends.
pub struct Server<T> {
    pub port: u16,
    /// Each request gives a value, or the cause for which it was refused. Its client has been
    /// answered by then.
    pub posts: Receiver<Result<T, String>>,
}

/// Why a request is not taken.
struct HttpError {
    /// The code and the words of the response's first line.
    status: &'static str,
    cause: String,
}

/// A request's first line and its headers.
struct Head {
    lines: Vec<String>,
}

/// Listens on loopback in IPv4, and in IPv6 if the machine has that. Port 0 means any free port.
pub fn serve<T: Send + 'static>(port: u16, parse: BodyReader<T>) -> io::Result<Server<T>> {
    let ipv4 = TcpListener::bind((IpAddr::from(Ipv4Addr::LOCALHOST), port))?;
    let port = ipv4.local_addr()?.port();
    let mut listeners = vec![ipv4];
    match TcpListener::bind((IpAddr::from(Ipv6Addr::LOCALHOST), port)) {
        Ok(ipv6) => listeners.push(ipv6),
        // The program that holds this half of `localhost` might get the post.
        Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(error),
        Err(_) => {}
    }

    let (sender, posts) = mpsc::channel();
    let reports = Arc::new(Mutex::new(sender));
    for listener in listeners {
        let reports = reports.clone();
        thread::Builder::new().spawn(move || accept(&listener, parse, &reports))?;
    }
    Ok(Server { port, posts })
}

/// Gives each client a thread, so that a slow one holds up no other.
fn accept<T: Send + 'static>(listener: &TcpListener, parse: BodyReader<T>, reports: &Reports<T>) {
    for stream in listener.incoming().flatten() {
        let reports = reports.clone();
        let _ = thread::Builder::new().spawn(move || answer(&stream, parse, &reports));
    }
}

fn answer<T>(mut stream: &TcpStream, parse: BodyReader<T>, reports: &Reports<T>) -> io::Result<()> {
    stream.set_read_timeout(Some(SILENCE))?;
    let post = read_body(&mut BufReader::new(stream))
        .and_then(|body| parse(&body).map_err(HttpError::bad_request));

    let status = post.as_ref().map_or_else(|error| error.status, |_| "200 OK");
    let response = format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
    let sender = reports.lock().expect("no holder panics");
    // The post counts even if its client has not waited for the response.
    let _ = stream.write_all(response.as_bytes());
    let _ = sender.send(post.map_err(|error| error.cause));
    drop(sender);

    // Closing with unread bytes would reset the connection, and the response might be lost.
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut stream, &mut io::sink())?;
    Ok(())
}

fn read_body(reader: &mut impl BufRead) -> Result<Vec<u8>, HttpError> {
    let head = Head::read(reader)?;
    head.ensure_post_from_a_program()?;

    let Some(length) = head.value("Content-Length").and_then(|text| text.parse().ok()) else {
        return Err(HttpError::new("411 Length Required", "it does not give its length"));
    };
    if length > MAX_BODY_MIB << 20 {
        return Err(HttpError::new(
            "413 Content Too Large",
            format!("it is over {MAX_BODY_MIB} MiB"),
        ));
    }

    let mut body = Vec::new();
    let arrived = reader.take(length).read_to_end(&mut body)? as u64;
    if arrived < length {
        return Err(HttpError::bad_request(format!("it ended after {arrived} of {length} bytes")));
    }
    Ok(body)
}

impl Head {
    fn read(reader: &mut impl BufRead) -> Result<Self, HttpError> {
        let mut lines = Vec::new();
        for line in reader.take(MAX_HEAD_BYTES).split(b'\n') {
            let line = String::from_utf8_lossy(line?.trim_ascii()).into_owned();
            if line.is_empty() {
                return Ok(Self { lines });
            }
            lines.push(line);
        }
        Err(HttpError::bad_request("it has no whole HTTP header".into()))
    }

    fn value(&self, name: &str) -> Option<&str> {
        let mut headers = self.lines.iter().filter_map(|line| line.split_once(':'));
        let (_, value) = headers.find(|(key, _)| key.eq_ignore_ascii_case(name))?;
        Some(value.trim())
    }

    /// Fails for all that a web page could send. A browser gives a page's origin, or `null` for a
    /// hidden one, and lets a page post JSON only with a consent that this server never gives.
    fn ensure_post_from_a_program(&self) -> Result<(), HttpError> {
        let origin = self.value("Origin").unwrap_or_default().to_ascii_lowercase();
        if origin.starts_with("http:") || origin.starts_with("https:") || origin == "null" {
            let cause = format!("it comes from a web page, {}", cut(&origin, QUOTED_CHARACTERS));
            return Err(HttpError::new("403 Forbidden", cause));
        }
        if !self.lines.first().is_some_and(|line| line.starts_with("POST ")) {
            return Err(HttpError::new("405 Method Not Allowed", "it is no POST"));
        }

        let content_type = self.value("Content-Type").unwrap_or_default();
        let media_type = content_type.split(';').next().unwrap_or_default().trim();
        if !media_type.eq_ignore_ascii_case("application/json") {
            let shown = cut(media_type, QUOTED_CHARACTERS);
            let cause = format!("its type is {shown:?}, not application/json");
            return Err(HttpError::new("415 Unsupported Media Type", cause));
        }
        Ok(())
    }
}

impl HttpError {
    fn new(status: &'static str, cause: impl Into<String>) -> Self {
        Self { status, cause: cause.into() }
    }

    fn bad_request(cause: String) -> Self {
        Self::new("400 Bad Request", cause)
    }
}

impl From<io::Error> for HttpError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::TimedOut => {
                let cause = format!("its client was silent for {} s", SILENCE.as_secs());
                Self::new("408 Request Timeout", cause)
            }
            _ => Self::bad_request(error.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const JSON: &str = "POST / HTTP/1.1\r\ncontent-type: application/json; charset=utf-8\r\n";

    #[test]
    fn a_post_from_an_extension_gives_its_body() {
        let request = format!("{JSON}Origin: moz-extension://a\r\nContent-Length: 2\r\n\r\n{{}}");
        assert_eq!(read_body(&mut request.as_bytes()).ok(), Some(b"{}".into()));
    }

    #[test]
    fn each_bad_request_gets_its_status() {
        for (request, code) in [
            (String::new(), "400"),
            ("x".repeat(100_000) + "\r\n\r\n", "400"),
            (format!("{JSON}Content-Length: 3\r\n\r\n{{}}"), "400"),
            (format!("{JSON}Origin: HTTPS://example.com\r\n\r\n"), "403"),
            (format!("{JSON}Origin: http://localhost\r\n\r\n"), "403"),
            (format!("{JSON}Origin: null\r\n\r\n"), "403"),
            ("OPTIONS / HTTP/1.1\r\n\r\n".into(), "405"),
            (format!("{JSON}Content-Length: -1\r\n\r\n"), "411"),
            (format!("{JSON}Content-Length: 67108865\r\n\r\n"), "413"),
            ("POST / HTTP/1.1\r\nContent-Type: text/plain\r\n\r\n".into(), "415"),
        ] {
            let error = read_body(&mut request.as_bytes()).unwrap_err();
            assert!(error.status.starts_with(code), "{request}: {}", error.cause);
        }
    }

    #[test]
    fn a_silent_client_is_named() {
        assert!(HttpError::from(io::Error::from(ErrorKind::WouldBlock)).cause.contains("silent"));
    }
}
