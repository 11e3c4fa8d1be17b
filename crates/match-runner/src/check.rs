//! The checksum that ends each line of a journal and of a replay.

use serde::Serialize;

const KEY: &str = r#","check":""#;
/// The key, eight digits, a quote and a brace.
const LENGTH: usize = KEY.len() + 10;

/// A running CRC-32 over lines of JSON, each of which ends in it as its last key, `check`.
///
/// One value for a whole file also notices lines that are lost or moved, as a replay needs. A new
/// one for each line lets a line be deleted, as a journal needs.
///
/// ```
/// use match_runner::LineCheck;
///
/// let line = LineCheck::default().seal(&serde_json::json!({ "boards": 2 }))?;
/// assert_eq!(line, r#"{"boards":2,"check":"2ed68490"}"#);
/// assert_eq!(LineCheck::default().is_intact(line.as_bytes()), Some(true));
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct LineCheck(crc32fast::Hasher);

impl LineCheck {
    /// The next line, with no line end.
    ///
    /// # Errors
    /// If `object` is not a JSON object with at least one key.
    pub fn seal(&mut self, object: &impl Serialize) -> serde_json::Result<String> {
        let mut line = serde_json::to_string(object)?;
        if !line.starts_with("{\"") {
            return Err(serde::ser::Error::custom("only an object with keys can be sealed"));
        }
        line.pop();
        let ending = self.ending(line.as_bytes());
        Ok(line + &ending)
    }

    /// Whether the next line's checksum is right; `None` if the line ends without one.
    pub fn is_intact(&mut self, line: &[u8]) -> Option<bool> {
        let (body, ending) = line.split_at(line.len().checked_sub(LENGTH)?);
        let has_check = ending.starts_with(KEY.as_bytes()) && ending.ends_with(b"\"}");
        has_check.then(|| self.ending(body).as_bytes() == ending)
    }

    fn ending(&mut self, body: &[u8]) -> String {
        self.0.update(body);
        format!("{KEY}{:08x}\"}}", self.0.clone().finalize())
    }
}
