use std::fmt;

use serde::{Deserialize, Serialize};

/// One of several shares of a contest, which machines can play apart. It is written `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// All of the contest.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// The share number `index`, from 0. `None` unless that is below `count`.
    pub fn new(index: u32, count: u32) -> Option<Self> {
        (index < count).then_some(Self { index, count })
    }

    /// Which share it is, from 0.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many shares there are.
    pub fn count(self) -> u32 {
        self.count
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = crate::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let shard = |(index, count): (&str, &str)| {
            Self::new(index.trim().parse().ok()?, count.trim().parse().ok()?)
        };
        text.split_once('/').and_then(shard).ok_or(crate::Error::NoSuchShard)
    }
}
