//! Requests and replies over a child's pipes, against a clock.

use std::time::Duration;

use serde_json::Value;

use crate::Settings;
use crate::console::{Console, ConsoleUse};
use crate::deadline::Deadline;
use crate::file_use::Reporter;
use crate::platform::{Child, Chunk};
use crate::printed::{Printed, excerpt};
use crate::protocol::{LONGEST_LINE, Numbered, Reply, Request};

/// So many lines in a row that answer nothing are a flood.
const MOST_SKIPPED: usize = 10_000;

/// Why no reply came.
#[derive(Debug)]
pub(crate) enum NoReply {
    /// The bot is still thinking.
    Late,
    /// It wrote something that is no reply.
    Malformed(String),
    /// Its process has ended, or had to be ended.
    Ended(String),
}

pub(crate) struct Connection {
    child: Child,
    /// The last request's number.
    id: u64,
    unread: Vec<u8>,
    ended: bool,
    pub(crate) printed: Printed,
    /// Where its reports of files go, if it was asked for any.
    pub(crate) reporter: Option<Reporter>,
    console: Option<Console>,
    may_share_core: bool,
}

impl Connection {
    pub(crate) fn new(child: Child, settings: &Settings) -> Self {
        Self {
            child,
            id: 0,
            unread: Vec::new(),
            ended: false,
            printed: Printed::default(),
            reporter: None,
            console: settings.console,
            may_share_core: settings.shares_cores,
        }
    }

    pub(crate) fn send(&mut self, request: Request) {
        self.id += 1;
        let message = Numbered { id: self.id, request };
        let mut line = serde_json::to_vec(&message).expect("JSON values can be written");
        line.push(b'\n');
        self.child.send(&line);
    }

    /// Tells it that nothing more will be sent.
    pub(crate) fn close_input(&mut self) {
        self.child.close_input();
    }

    /// Finds the threads whose waits for a core are not to be counted.
    pub(crate) fn track_threads(&mut self, bot_pid: Option<u32>) {
        self.child.track_threads(bot_pid);
    }

    /// Whether to share a core with it, which makes quick answers quicker.
    pub(crate) fn share_core(&mut self, should_share: bool) {
        self.child.share_core(should_share && self.may_share_core);
    }

    /// The reply to the last request. The time that the bot waits for a core is not counted.
    pub(crate) fn receive(&mut self, limit: Option<Duration>) -> Result<Reply, NoReply> {
        let mut deadline = Deadline::new(limit);
        let mut skipped = 0;
        if limit.is_some() {
            self.child.start_clock();
        }
        loop {
            while let Some(line) = self.next_line() {
                match parse(&line) {
                    Ok(reply) if reply.id == self.id => return Ok(reply),
                    Ok(Reply { id: 0, access: Some(access), .. })
                        if let Some(reporter) = &self.reporter =>
                    {
                        reporter.report(access);
                    }
                    Ok(Reply { id: 0, console: Some(request), .. })
                        if let Some(console) = self.console =>
                    {
                        self.lend(console, request);
                    }
                    // An answer to an earlier request is never taken for this one's.
                    Ok(reply) if reply.id < self.id => skipped += 1,
                    Ok(_) => return Err(malformed(&line, format!("the id is not {}", self.id))),
                    Err(_) if line.trim_ascii().is_empty() => skipped += 1,
                    Err(error) => return Err(malformed(&line, error)),
                }
                if skipped > MOST_SKIPPED {
                    return Err(self.end("it flooded its standard output"));
                }
            }
            if self.unread.len() > LONGEST_LINE {
                return Err(self.end("it wrote a line of over 1 MB to its standard output"));
            }
            if self.ended {
                let status = self.stop(true).map_or(String::new(), |status| format!(" ({status})"));
                return Err(self.end(&format!("its process ended{status}")));
            }
            let left = deadline.time_left(|| self.child.core_wait()).ok_or(NoReply::Late)?;
            self.child.read_output(left, |chunk| match chunk {
                Chunk::Protocol(bytes) => self.unread.extend_from_slice(bytes),
                Chunk::Printed(bytes) => self.printed.add(bytes),
                Chunk::End => self.ended = true,
            });
            if let Some(limit) = self.child.exceeded_memory() {
                return Err(
                    self.end(&format!("it used more than its {} MB of memory", limit >> 20))
                );
            }
        }
    }

    fn lend(&mut self, console: Console, request: Value) {
        match serde_json::from_value(request) {
            Ok(ConsoleUse::Write(text)) => (console.write)(&text),
            Ok(ConsoleUse::ReadLine) => {
                let line = Value::from((console.read_line)());
                self.child.send(format!("{line}\n").as_bytes());
            }
            Err(_) => {}
        }
    }

    fn next_line(&mut self) -> Option<Vec<u8>> {
        let end = match self.unread.iter().position(|&byte| byte == b'\n') {
            Some(end) => end,
            // A process may end without finishing its last line.
            None if self.ended => self.unread.len().checked_sub(1)?,
            None => return None,
        };
        Some(self.unread.drain(..=end).collect())
    }

    fn end(&mut self, cause: &str) -> NoReply {
        self.stop(false);
        NoReply::Ended(format!("{cause}{}", self.printed.last_lines()))
    }

    /// Ends the process. If it is `is_exiting` of its own accord, it gets a moment first.
    pub(crate) fn stop(&mut self, is_exiting: bool) -> Option<std::process::ExitStatus> {
        self.ended = true;
        self.child.stop(is_exiting, |chunk| {
            if let Chunk::Printed(bytes) = chunk {
                self.printed.add(bytes);
            }
        })
    }
}

fn parse(line: &[u8]) -> Result<Reply, String> {
    match line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii() {
        object @ [b'{', ..] => serde_json::from_slice(object).map_err(|error| error.to_string()),
        _ => Err("it is not a JSON object; print to standard error instead".to_owned()),
    }
}

fn malformed(line: &[u8], problem: String) -> NoReply {
    let line = excerpt(String::from_utf8_lossy(line).trim());
    NoReply::Malformed(format!("it answered `{line}`: {problem}"))
}
