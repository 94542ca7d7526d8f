//! `judge listen`, with a stand-in for the browser extension.

use crate::support::*;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStderr, Stdio};

const HDU_PAGE: &str = "https://acm.hdu.edu.cn/showproblem.php?pid=9401";

/// A running `judge listen`, on a port that the system has picked.
struct Listener {
    tool: Child,
    stderr: BufReader<ChildStderr>,
    port: u16,
}

impl Listener {
    fn start(folder: &Sandbox, options: &[&str]) -> Self {
        let mut command = folder.command(JUDGE, &[&["listen", "--port", "0"], options].concat());
        let mut tool = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut stderr = BufReader::new(tool.stderr.take().unwrap());
        let mut line = String::new();
        stderr.read_line(&mut line).unwrap();
        let port = line.split(' ').find_map(|word| word.parse().ok()).expect(&line);
        Self { tool, stderr, port }
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap()
    }

    /// Returns the status code of the response.
    fn post_from(&self, origin: &str, body: &str) -> String {
        let request = format!(
            "POST / HTTP/1.1\r\nOrigin: {origin}\r\nContent-Type: application/json\r\n\
             Content-Length: {}\r\n\r\n{body}",
            body.len()
        );
        let mut stream = self.connect();
        stream.write_all(request.as_bytes()).unwrap();
        let response = std::io::read_to_string(stream).unwrap();
        response.split(' ').nth(1).unwrap().to_string()
    }

    fn post(&self, body: &str) {
        assert_eq!(self.post_from("chrome-extension://a", body), "200");
    }

    fn finish(mut self) -> Ran {
        let stdout = std::io::read_to_string(self.tool.stdout.take().unwrap()).unwrap();
        let mut stderr = String::new();
        self.stderr.read_to_string(&mut stderr).unwrap();
        Ran { status: self.tool.wait().unwrap().code(), stdout, stderr }
    }
}

/// A test that fails must not leave the tool waiting.
impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.tool.kill();
        let _ = self.tool.wait();
    }
}

/// Returns the post of a problem called "Sum of two", from a batch of that size.
pub fn problem(address: &str, batch_size: usize) -> String {
    format!(
        r#"{{"name": "Sum of two", "url": "{address}", "interactive": false,
            "timeLimit": 1500, "memoryLimit": 64, "tests": [{{"input": "1 2\n", "output": "3\n"}}],
            "batch": {{"id": "x", "size": {batch_size}}}}}"#
    )
}

pub fn click(folder: &Sandbox, body: &str) -> Ran {
    let listener = Listener::start(folder, &[]);
    listener.post(body);
    listener.finish()
}

#[test]
fn a_contest_becomes_problems_with_solutions() {
    let folder = plain_folder();
    folder.write("cf_9b.c", "Mine.");
    let listener = Listener::start(&folder, &["--new", "c"]);
    listener.post(&problem(HDU_PAGE, 2));
    listener.post(&problem("https://codeforces.com/contest/9/problem/B", 2));
    listener.finish().exits(0).says("wrote hdu_9401.c").says("next: `");

    assert_eq!(file_names(&folder.0), ["cf_9b.c", "hdu_9401.c", "testcases"]);
    assert_eq!(folder.read("cf_9b.c"), "Mine.");
    assert_eq!(folder.read("testcases/cf_9b/sample_1.in"), "1 2\n");
    assert_eq!(folder.read("testcases/cf_9b/sample_1.out"), "3\n");
    let limits = folder.read("testcases/cf_9b/limits.txt");
    assert!(limits.ends_with("\ntime_seconds = 1.5\nmemory_mib = 64\n"), "{limits}");
}

#[test]
fn with_keep_it_takes_click_after_click_and_copies_the_template() {
    let folder = plain_folder();
    folder.write("template.c", "Mine.");
    let listener = Listener::start(&folder, &["--keep", "--new", "c"]);
    for letter in ["a", "b", "c"] {
        listener.post(&problem(&format!("https://codeforces.com/contest/9/problem/{letter}"), 1));
        wait_until(|| folder.has(&format!("cf_9{letter}.c")));
    }
    assert_eq!(folder.read("cf_9c.c"), "Mine.");
}

#[test]
fn a_click_and_a_paste_of_one_page_give_the_same_limits() {
    let files = r#""input": {"type": "file", "fileName": "a.in"},
        "output": {"type": "file", "fileName": "a.out"}, "#;
    for (name, address, posted, header) in [
        (
            "hdu_9401",
            HDU_PAGE,
            r#""timeLimit": 4000, "memoryLimit": 65, "#.to_string(),
            "Time Limit: 4000/2000 MS (Java/Others) Memory Limit: 65536/32768 K (Java/Others)",
        ),
        (
            "cf_9a",
            "https://codeforces.com/contest/9/problem/A",
            format!(r#""timeLimit": 500, "memoryLimit": 64, {files}"#),
            "time limit per test0.5 seconds\nmemory limit per test64 megabytes\ninputa.in\noutputa.out",
        ),
    ] {
        let folder = plain_folder();
        let post =
            patched(&problem(address, 1), r#""timeLimit": 1500, "memoryLimit": 64, "#, &posted);
        click(&folder, &post).exits(0);
        folder.add(&["pasted"], &format!("{header}\nSample Input\n1 2\nSample Output\n3")).exits(0);
        let clicked = folder.read(&format!("testcases/{name}/limits.txt"));
        assert_eq!(clicked, folder.read("testcases/pasted/limits.txt"));
    }
}

#[test]
fn a_second_click_changes_nothing_and_a_shared_title_gets_a_number() {
    let folder = plain_folder();
    click(&folder, &problem("https://example.com/1", 1)).exits(0);
    click(&folder, &problem("https://example.com/1", 1)).exits(0).says("not saved again");
    click(&folder, &problem("https://example.com/2", 1)).exits(0);
    assert_eq!(file_names(&folder.0.join("testcases")), ["sum_of_two", "sum_of_two_2"]);
}

#[test]
fn a_bad_client_is_reported_and_holds_up_no_other() {
    let folder = plain_folder();
    let listener = Listener::start(&folder, &[]);
    let _silent = listener.connect();
    assert_eq!(listener.post_from("https://example.com", &problem(HDU_PAGE, 1)), "403");
    assert_eq!(listener.post_from("chrome-extension://a", "{"), "400");
    assert!(!folder.has("testcases"));

    listener.post(&problem(HDU_PAGE, 1));
    listener.finish().exits(0).notes("from a web page").notes("expected JSON");
}

#[test]
fn an_interactive_problem_gets_no_case() {
    let folder = plain_folder();
    click(&folder, &patched(&problem(HDU_PAGE, 1), "false", "true")).exits(0).notes("`interactor`");
    assert_eq!(file_names(&folder.0.join("testcases/hdu_9401")), ["dialogue_1.txt", "limits.txt"]);
}

#[test]
fn a_port_in_use_is_named() {
    let holder = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = holder.local_addr().unwrap().port();
    plain_folder().call(&format!("listen --port {port}")).exits(2).notes("is in use");
}
