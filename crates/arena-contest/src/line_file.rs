//! A file of JSON lines that only grows, and that one run holds at a time.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};

use match_runner::journal::lock;
use serde::Serialize;
use serde_json::Value;

use crate::error::Error;

pub(crate) struct LineFile {
    file: File,
    path: PathBuf,
}

impl LineFile {
    /// Opens or makes a file whose first line begins with this `format` and this `version`, and
    /// gives its whole lines. A last line that was cut short is removed.
    pub(crate) fn open(
        path: &Path,
        format: &str,
        version: u32,
    ) -> Result<(Self, Vec<String>), Error> {
        let name = path.display();
        let mut file = lock(path).map_err(|problem| Error::input(format!("{name} {problem}")))?;
        let opening = format!(r#"{{"format":"{format}""#).into_bytes();
        let mut bytes = Vec::new();
        (&file)
            .take(opening.len() as u64)
            .read_to_end(&mut bytes)
            .map_err(Error::cannot("read", path))?;
        if !opening.starts_with(&bytes) {
            return Err(Error::input(format!(
                "{name} is not an {format} file, so it is left as it is"
            )));
        }
        file.read_to_end(&mut bytes).map_err(Error::cannot("read", path))?;
        bytes.truncate(bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
        let lines: Vec<String> =
            String::from_utf8_lossy(&bytes).lines().map(str::to_owned).collect();
        let header = lines.first().and_then(|line| serde_json::from_str::<Value>(line).ok());
        if let Some(header) = header.filter(|header| header["version"] != version) {
            return Err(Error::input(format!(
                "{name} is an {format} file of version {}, and this program reads version {version}",
                header["version"]
            )));
        }
        file.set_len(bytes.len() as u64).map_err(Error::cannot("write", path))?;
        file.seek(std::io::SeekFrom::End(0)).map_err(Error::cannot("write", path))?;

        Ok((Self { file, path: path.to_owned() }, lines))
    }

    pub(crate) fn append(&mut self, value: &impl Serialize) -> Result<(), Error> {
        let line = serde_json::to_string(value).map_err(Error::failure)? + "\n";
        let refuse =
            |cause| Error::failure(format!("cannot write {}: {cause}", self.path.display()));
        self.file.write_all(line.as_bytes()).map_err(refuse)
    }
}
