//! Reading text as people save it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::error::Error;

/// An encoding is judged from this many lines that are not plain ASCII.
const SAMPLE_LINES: usize = 1000;

/// Whether a path names a Python script or a notebook.
pub fn is_python(path: &Path) -> bool {
    has_extension(path, &["py", "ipynb"])
}

/// Where files of one `kind` are kept that can be made again.
#[doc(hidden)] // Shared with the front ends, and no part of our interface.
pub fn cache_folder(kind: &str) -> Option<PathBuf> {
    let cache = match std::env::var_os("ARENA_CACHE_DIR") {
        Some(chosen) if !chosen.is_empty() => PathBuf::from(chosen),
        _ => dirs::cache_dir()?.join("arena"),
    };
    Some(cache.join(kind))
}

/// The last part of a path, as text.
pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Reads a text file in UTF-8, in UTF-16 or in a legacy encoding, and gives it with `\n` line ends.
///
/// # Errors
/// If it cannot be read, is not text, or holds more than `limit_mb` megabytes.
pub fn read_text(path: &Path, limit_mb: u64) -> Result<String, Error> {
    read_decoded(path, limit_mb, decode)
}

/// As [`read_text`], with the caller's way to turn bytes into text.
pub(crate) fn read_decoded(
    path: &Path,
    limit_mb: u64,
    decode: fn(&[u8]) -> String,
) -> Result<String, Error> {
    let refuse = |cause: &str| Error::input(format!("cannot read {}: {cause}", path.display()));
    let bytes = read_bytes(path, limit_mb).map_err(|error| refuse(&error.to_string()))?;
    let text = decode(&bytes);
    if text.contains('\0') {
        return Err(refuse(other_kind(&bytes)));
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

fn read_bytes(path: &Path, limit_mb: u64) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("it is larger than the limit of {limit_mb} MB"));
    let limit = limit_mb.saturating_mul(1 << 20);
    let file = File::open(path)?;
    if file.metadata()?.len() > limit {
        return Err(too_large());
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

pub(crate) fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    for line in lines.filter(|line| !line.is_ascii()).take(SAMPLE_LINES) {
        detector.feed(line, false);
    }
    detector.feed(b"", true);
    // The hint settles close calls for Western European text, as the courses' files are.
    let encoding = detector.guess(Some(b"fr"), Utf8Detection::Allow);
    let (text, _, _) = encoding.decode(bytes);
    text.into_owned()
}

/// What a file that does not read as text seems to be, by its first bytes.
fn other_kind(bytes: &[u8]) -> &'static str {
    match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => "it is in UTF-32: save it as UTF-8",
        [1..=127, 0, 1..=127, 0, ..] | [0, 1..=127, 0, 1..=127, ..] => {
            "it seems to be UTF-16 with no byte order mark: save it as UTF-8"
        }
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            "it is a workbook or an archive, not a text file"
        }
        [0x1F, 0x8B, ..] => "it is compressed with gzip, not a text file",
        _ => "it is not a text file",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<String, Error> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        read_text(file.path(), 1)
    }

    #[test]
    fn every_encoding_and_line_end_reads_alike() {
        let saved: [&[u8]; 5] = [
            b"\xC3\xA9\n",
            b"\xEF\xBB\xBF\xC3\xA9\r\n",
            b"\xE9\r",
            b"\xFF\xFE\xE9\0\n\0",
            b"\xFE\xFF\0\xE9\0\n",
        ];
        for bytes in saved {
            assert_eq!(read(bytes).unwrap(), "é\n");
        }
    }

    #[test]
    fn names_saved_by_windows_keep_their_letters() {
        for name in ["São Paulo", "Besançon", "Zürich", "Málaga", "Tromsø", "L’Haÿ, 5 €", "Œuvre"]
        {
            let line = format!("city,x\n{name},1\n");
            let (bytes, _, _) = encoding_rs::WINDOWS_1252.encode(&line);
            assert_eq!(read(&bytes).unwrap(), line);
        }
    }

    #[test]
    fn binary_and_oversized_files_are_refused() {
        let cases: [(&[u8], &str); 6] = [
            (b"\x7fELF\0", "it is not a text file"),
            (b"PK\x03\x04\0", "workbook"),
            (b"\x1F\x8B\x08\0", "gzip"),
            (b"x\0,\0y\0", "UTF-16"),
            (b"\0x\0,\0y", "UTF-16"),
            (b"\xFF\xFE\0\0x\0\0\0", "UTF-32"),
        ];
        for (bytes, cause) in cases {
            assert!(read(bytes).unwrap_err().to_string().contains(cause), "{cause}");
        }
        assert!(
            read(&vec![b' '; (1 << 20) + 1]).unwrap_err().to_string().ends_with("limit of 1 MB")
        );
    }
}
