//! Downloads from a mock of the hub, on this computer.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};
use std::{fs, thread};

use crate::{Desk, MODELS};

/// The mock breaks off the first download of weights after this many bytes.
const BREAK: usize = 100_000;

/// Serves `lab/tiny`, its old name `lab/old`, and `lab/bert`. It sends each download's file and first byte.
fn with_hub() -> (Desk, Receiver<(String, usize)>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut desk = Desk::new();
    let endpoint = format!("http://{}/", listener.local_addr().unwrap());
    desk.variables = vec![
        ("HF_ENDPOINT", endpoint),
        ("HF_HUB_OFFLINE", "0".into()),
        ("NO_PROXY", "127.0.0.1".into()),
    ];
    desk.photo("pets/a.png", "plain.png");
    let (sender, downloads) = mpsc::channel();
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let lines: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
            let words: Vec<&str> = lines[0].split([' ', '/']).collect();
            let (is_head, model, file) = (words[0] == "HEAD", words[3], words[6]);
            let range = lines.iter().find_map(|line| line.strip_prefix("range: bytes="));
            let start = range.map_or(0, |range| range.trim_end_matches('-').parse().unwrap());
            let (status, body) = match (model, fs::read(format!("{MODELS}/siglip/{file}"))) {
                ("old", _) => {
                    (format!("307 Moved\r\nlocation: /lab/tiny/resolve/main/{file}"), Vec::new())
                }
                ("bert", _) => {
                    ("200 OK\r\nx-repo-commit: b1".into(), br#"{"model_type": "bert"}"#.into())
                }
                ("tiny", Ok(bytes)) if start > 0 => ("206 Partial".into(), bytes[start..].into()),
                ("tiny", Ok(bytes)) => ("200 OK\r\nx-repo-commit: a1".into(), bytes),
                ("tiny", Err(_)) => ("404 Not Found".into(), Vec::new()),
                _ => ("401 Unauthorized".into(), Vec::new()),
            };
            let length = body.len();
            _ = write!(
                stream,
                "HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n"
            );
            if !is_head && length > 0 {
                _ = sender.send((file.to_owned(), start));
                _ = stream.write_all(&body[..if start == 0 { length.min(BREAK) } else { length }]);
            }
        }
    });
    (desk, downloads)
}

#[test]
fn a_broken_download_continues_and_then_serves_offline() {
    let (mut desk, downloads) = with_hub();
    let line = "embed --model lab/old --photos pets --out hub.npz";
    desk.run(line).expect(2, &["The download of model.safetensors", "Run the command again"]);
    assert_eq!(downloads.try_iter().last(), Some(("model.safetensors".into(), 0)));
    desk.run(line).expect(0, &[]);
    assert_eq!(Vec::from_iter(downloads.try_iter()), [("model.safetensors".into(), BREAK - 1)]);
    let saved =
        fs::read(desk.path("hub/hub/models--lab--old/snapshots/a1/model.safetensors")).unwrap();
    assert!(saved == fs::read(desk.path("siglip/model.safetensors")).unwrap());

    desk.variables.push(("HF_HUB_OFFLINE", "1".into()));
    desk.run(line).expect(0, &["1 embedded"]);
}

#[test]
fn an_unsupported_model_is_refused_by_name_before_its_weights() {
    let (desk, downloads) = with_hub();
    let run = |model: &str| desk.run(&format!("embed --model {model} --photos pets --out hub.npz"));
    run("lab/bert").expect(2, &["lab/bert: The model cannot be used, as its type is \"bert\""]);
    assert_eq!(Vec::from_iter(downloads.try_iter()), [("config.json".into(), 0)]);
    run("lab/misspelt").expect(2, &["lab/misspelt: ", "Check its name"]);
}
