//! The replay file.

impl crate::Replay {
    /// The replay as a file's text.
    pub fn to_text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}
