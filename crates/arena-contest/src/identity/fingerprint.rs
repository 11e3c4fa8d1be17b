//! Short digests of files. Journals keep them, so the way they are taken never changes.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use sha2::{Digest, Sha256};

use super::source_text::{TEXT_LIMIT_MB, python_code};
use crate::files::is_python;

pub(crate) fn of_text(text: &str) -> String {
    abbreviated(Sha256::new_with_prefix(text))
}

pub(crate) fn of_bytes_in(path: &Path) -> io::Result<String> {
    let mut hash = Sha256::new();
    io::copy(&mut File::open(path)?, &mut hash)?;
    Ok(abbreviated(hash))
}

/// The fingerprint of a file that a bot uses, or `absent`. In text, line ends do not count.
pub(super) fn of_source(path: &Path) -> String {
    // Reading a pipe or a device would take its data from the bot, or never end.
    if !path.is_file() {
        return "absent".to_owned();
    }
    match text_in(path) {
        Some(text) => of_text(&text),
        None => of_bytes_in(path).unwrap_or_else(|_| "unreadable".to_owned()),
    }
}

fn text_in(path: &Path) -> Option<String> {
    if is_python(path) {
        return python_code(path).ok();
    }
    if fs::metadata(path).ok()?.len() > TEXT_LIMIT_MB << 20 {
        return None;
    }
    let text = fs::read_to_string(path).ok().filter(|text| !text.contains('\0'))?;
    Some(text.replace("\r\n", "\n"))
}

fn abbreviated(hash: Sha256) -> String {
    let digits = format!("{:x}", hash.finalize());
    format!("sha256:{}", &digits[..16])
}
