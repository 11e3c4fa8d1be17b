//! The bytes of a policy file: a fixed header, then a body in bincode. No other module knows bincode.

use std::io::{self, Read};

use bincode::config::{self, Config};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::FileError;

const NAME: [u8; 19] = *b"arena-tetris-policy";
pub(super) const VERSION: u32 = 1;
const HEADER_BYTES: usize = NAME.len() + 4 + 8 + 4;
/// No decoding may claim more than this, whatever lengths a file states.
const LIMIT: usize = if usize::BITS > 32 { (1_u64 << 37) as usize } else { usize::MAX / 2 };

#[derive(Serialize, Deserialize)]
struct Header {
    name: [u8; NAME.len()],
    version: u32,
    /// The bytes in the body.
    length: u64,
    /// The body's CRC-32.
    checksum: u32,
}

fn configuration() -> impl Config {
    config::legacy().with_limit::<LIMIT>()
}

/// A whole file that holds `body`.
pub(super) fn seal(body: &impl Serialize) -> Vec<u8> {
    const PLAIN: &str = "numbers and lists can always be written to memory";
    let mut bytes = vec![0; HEADER_BYTES];
    bincode::serde::encode_into_std_write(body, &mut bytes, configuration()).expect(PLAIN);
    let (start, body) = bytes.split_at_mut(HEADER_BYTES);
    let (length, checksum) = (body.len() as u64, crc32fast::hash(body));
    let header = Header { name: NAME, version: VERSION, length, checksum };
    bincode::serde::encode_into_slice(header, start, configuration()).expect(PLAIN);
    bytes
}

/// The body of a file, once its name, version, length and checksum are found right.
///
/// Memory grows with the bytes that are really there, and never with a length that the file states.
pub(super) fn open(mut file: impl Read) -> Result<Vec<u8>, FileError> {
    let mut start = Vec::new();
    file.by_ref().take(HEADER_BYTES as u64).read_to_end(&mut start)?;
    if start.iter().zip(&NAME).any(|(found, expected)| found != expected) {
        return Err(FileError::Foreign);
    }
    if start.len() < HEADER_BYTES {
        return Err(FileError::Truncated { found: start.len() as u64 });
    }
    let header: Header = decode(&start)?;
    if header.version != VERSION {
        return Err(FileError::Version(header.version));
    }
    let mut body = Vec::new();
    file.by_ref().take(header.length).read_to_end(&mut body)?;
    let intact = crc32fast::hash(&body) == header.checksum;
    if (body.len() as u64) < header.length {
        let found = (HEADER_BYTES + body.len()) as u64;
        return Err(match intact && !body.is_empty() {
            true => FileError::Altered("its stated length is wrong"),
            false => FileError::Truncated { found },
        });
    }
    if !intact {
        return Err(FileError::Altered("its checksum does not match"));
    }
    if io::copy(&mut file.take(1), &mut io::sink())? > 0 {
        return Err(FileError::Altered("there are bytes after its end"));
    }
    Ok(body)
}

/// The value that takes up exactly these bytes.
pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, FileError> {
    match bincode::serde::decode_from_slice(bytes, configuration()) {
        Ok((value, used)) if used == bytes.len() => Ok(value),
        _ => Err(FileError::INCONSISTENT),
    }
}
