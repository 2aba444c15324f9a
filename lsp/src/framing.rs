//! Keeping bad messages from the library, which stops reading at the first that it cannot decode.

use std::io::{self, BufRead, Read};

use serde_json::{Value, json};
use tokio::io::{AsyncRead, AsyncWriteExt};
use tokio::runtime::Handle;
use tower_lsp::jsonrpc::{Error, Request, Response};

/// The largest data file, with room for all that JSON adds to it.
const MOST_BYTES: u64 = 256 << 20;

/// Methods that do not exist, which stand in for messages that must be answered with an error.
const NOT_JSON: &str = "(not JSON)";
const MALFORMED: &str = "(malformed)";

/// Standard input, with each message mended or left out.
pub(crate) fn sound_input(runtime: Handle) -> impl AsyncRead + Unpin {
    let (mut writer, reader) = tokio::io::duplex(1 << 16);
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(body)) = next_body(&mut input) {
            let Some(body) = mended(&body) else { continue };
            let message = format!("Content-Length: {}\r\n\r\n{body}", body.len());
            if runtime
                .block_on(writer.write_all(message.as_bytes()))
                .is_err()
            {
                break;
            }
        }
    });
    reader
}

/// None, once the input has ended.
fn next_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    const NAME: &str = "content-length:";
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.take(1 << 16).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        // After a length that was too short, the rest of that message stands before the header.
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        match (line.rsplit_once(NAME), length) {
            (Some((_, number)), _) => length = number.trim().parse().ok(),
            (None, Some(length)) if line.trim().is_empty() => {
                let mut body = Vec::new();
                match length {
                    ..=MOST_BYTES => _ = input.take(length).read_to_end(&mut body)?,
                    _ => _ = io::copy(&mut input.take(length), &mut io::sink())?,
                }
                return Ok(Some(body));
            }
            _ => {}
        }
    }
}

/// An answer to a stand-in, with the error that the message itself deserves.
pub(crate) fn with_true_error(answer: Response) -> Response {
    let method = answer.error().and_then(|it| it.data.as_ref()?.as_str());
    let error = match method {
        Some(NOT_JSON) => Error::parse_error(),
        Some(MALFORMED) => Error::invalid_request(),
        _ => return answer,
    };
    Response::from_error(answer.id().clone(), error)
}

fn stand_in(id: Value, method: &str) -> String {
    json!({ "jsonrpc": "2.0", "id": id, "method": method }).to_string()
}

/// The message in a form that the library reads, or a stand-in for one that is past mending.
fn mended(body: &[u8]) -> Option<String> {
    let text = without_half_letters(&String::from_utf8_lossy(body));
    match serde_json::from_str::<Request>(&text).map(Request::into_parts) {
        // Some clients give these two empty parameters.
        Ok((method, id, _)) if method == "shutdown" || method == "exit" => {
            let bare = Request::build(method);
            return serde_json::to_string(&id.into_iter().fold(bare, |it, id| it.id(id)).finish())
                .ok();
        }
        // The protocol wants an error for such a request, and the library gives no answer at all.
        Ok((method, Some(id), _)) if method.starts_with("$/") => {
            return Some(stand_in(json!(id), &format!("({method})")));
        }
        Ok(_) => return Some(text),
        Err(_) if serde_json::from_str::<Response>(&text).is_ok() => return Some(text),
        Err(_) => {}
    }
    let Ok(message) = serde_json::from_str::<Value>(&text) else {
        return Some(stand_in(Value::Null, NOT_JSON));
    };
    let id = message
        .get("id")
        .filter(|it| (it.is_i64() || it.is_string()) && message.get("method").is_some())?;
    Some(stand_in(id.clone(), MALFORMED))
}

/// Editors that keep UTF-16 can send half of a letter. U+FFFD takes up the same one unit.
fn without_half_letters(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut whole, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(start) = rest.find('\\') {
        whole.push_str(&rest[..start]);
        let escape = &rest[start..];
        let (kept, length) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => (None, 12),
            (Some(0xD800..0xE000), _) => (Some("\\uFFFD"), 6),
            _ => (None, escape.ceil_char_boundary(2)),
        };
        whole.push_str(kept.unwrap_or(&escape[..length]));
        rest = &escape[length..];
    }
    whole + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_halves_that_stand_alone_are_replaced() {
        assert_eq!(
            without_half_letters(r"\ud83d\ude80 \ude80\ud83d \\ud83d \é \"),
            r"\ud83d\ude80 \uFFFD\uFFFD \\ud83d \é \"
        );
    }

    #[test]
    fn reading_goes_on_after_a_wrong_length() {
        let mut input =
            &b"Content-Length: 2\r\n\r\n{\"a\":1}content-length: 2\r\nOther: x\r\n\r\n{}"[..];
        let bodies = [(); 3].map(|()| next_body(&mut input).unwrap());
        assert_eq!(bodies, [Some(b"{\"".to_vec()), Some(b"{}".to_vec()), None]);
    }
}
