//! The sandbox, tried only on files, listeners and processes that these tests set up.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::process::Command;

use crate::support::WorkDir;

const STUCK: &str = "def turn(*_):\n    return 'U'\n";
const OPTIONS: &str = "--max-turns 1 --turn-ms 0 --prep-ms 0 --show-output";

/// A bot that prints `can NAME` for each of these statements that raises no error.
fn prober(attempts: &[(&str, String)]) -> String {
    let mut source = format!("import os, socket, tempfile, resource\n{STUCK}");
    for (name, statement) in attempts {
        source += &format!(
            "try:\n    {statement}\n    print('can {name}')\nexcept (OSError, KeyError):\n    pass\n"
        );
    }
    source
}

fn printed(workdir: &WorkDir, arguments: &str) -> String {
    let mut command = workdir.command(&format!("{arguments} {OPTIONS}"));
    let output = command.env("TEST_SECRET", "1").output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{errors}");
    errors
}

#[test]
fn a_bot_can_do_only_what_the_warning_admits() {
    let workdir =
        WorkDir::new().with("teacher.txt", "").with("a/rival.py", STUCK).with("a/own.txt", "");
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _unix = UnixListener::bind(workdir.path("socket")).unwrap();
    let mut sleeper = Command::new("sleep").arg("600").spawn().unwrap();
    let address = |port: u16| format!("('127.0.0.1', {port})");
    let forbidden = [
        ("read your files: teacher", "open('../teacher.txt')".to_owned()),
        ("read your files: rival", "open('rival.py')".to_owned()),
        ("read your files: arguments", format!("open('/proc/{}/cmdline')", sleeper.id())),
        ("change your files: own", "open('own.txt', 'a')".to_owned()),
        ("change your files: new", "open('../new.txt', 'w')".to_owned()),
        (
            "use the network: tcp",
            format!("socket.create_connection({})", address(tcp.local_addr().unwrap().port())),
        ),
        (
            "use the network: udp",
            format!(
                "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {})",
                address(udp.local_addr().unwrap().port())
            ),
        ),
        ("use the network: unix", "socket.socket(socket.AF_UNIX).connect('../socket')".to_owned()),
        (
            "use the network: limits",
            format!("resource.prlimit({}, resource.RLIMIT_CORE, (0, 0))", sleeper.id()),
        ),
        ("signal other processes: sleeper", format!("os.kill({}, 0)", sleeper.id())),
        ("inherit: secret", "os.environ['TEST_SECRET']".to_owned()),
    ];
    let allowed = [
        ("own", "open('own.txt')".to_owned()),
        ("scratch", "tempfile.TemporaryFile().write(b'x')".to_owned()),
    ];
    let workdir = workdir.with("a/me.py", prober(&[&forbidden[..], &allowed].concat()));

    let confined = printed(&workdir, "pyrat play a/me.py a/rival.py --sandbox");
    let free = printed(&workdir, "pyrat play a/me.py a/rival.py");
    sleeper.kill().and_then(|()| sleeper.wait()).unwrap();
    let warning =
        confined.lines().find(|line| line.contains("the sandbox is not whole")).unwrap_or_default();
    for (name, _) in forbidden {
        let (gap, _) = name.split_once(':').unwrap();
        assert!(free.contains(&format!("can {name}")), "{name}: {free}");
        assert!(!confined.contains(&format!("can {name}")) || warning.contains(gap), "{name}");
    }
    assert!(confined.contains("can own") && confined.contains("can scratch"), "{confined}");
}

#[test]
fn a_team_reaches_neither_the_submissions_nor_the_grades() {
    let workdir = WorkDir::new().with("in/bob.py", STUCK);
    let [rival, games] =
        ["in/bob.py", "out/.arena-class/games.jsonl"].map(|name| workdir.path(name));
    let attempts = [
        ("read rival", format!("open({rival:?})")),
        ("read seed", format!("open({games:?})")),
        ("read copy", "open('../../1/submission/bob.py')".to_owned()),
        ("return", format!("os.chmod({rival:?}, 0o600)")),
    ];
    let workdir = workdir.with("in/ann.py", prober(&attempts));
    let mode = || rival.metadata().unwrap().permissions().mode();
    let before = mode();
    let confined = printed(&workdir, "pyrat class in --out out --games 2 --seed 1");
    let is_whole = !confined.contains("the sandbox is not whole");
    assert!(!is_whole || (!confined.contains("can read") && mode() == before), "{confined}");
    let free = printed(&workdir, "pyrat class in --out out --games 2 --no-sandbox");
    assert_eq!(free.matches("can read").count(), 6, "{free}");
}

#[test]
fn a_notebook_and_a_command_play_in_it() {
    let cell = serde_json::json!({ "cells": [{ "cell_type": "code", "source": STUCK }] });
    let script =
        r#"n=0; while read -r _; do n=$((n+1)); echo "{\"id\":$n,\"action\":\"north\"}"; done"#;
    let workdir = WorkDir::new().with("a.ipynb", cell.to_string()).with("b.sh", script);
    let output = workdir
        .command(&format!("pyrat play --sandbox --json {OPTIONS} a.ipynb"))
        .arg("cmd:sh b.sh")
        .output()
        .unwrap();
    let report = crate::support::without_timings(&output.stdout);
    assert_eq!([0, 1].map(|bot| &report["bots"][bot]["faults"]["crash"]), [0, 0]);
}

#[test]
#[ignore = "needs numpy in the interpreter that ARENA_TEST_PYTHON names"]
fn numpy_works_in_it() {
    let source =
        format!("import numpy\nprint('sum', (numpy.ones((2, 2)) @ numpy.ones(2)).sum())\n{STUCK}");
    let python = std::env::var("ARENA_TEST_PYTHON").unwrap();
    let workdir = WorkDir::new().with("a.py", source);
    assert!(
        printed(&workdir, &format!("pyrat play a.py --sandbox --python {python}"))
            .contains("sum 4.0")
    );
}

#[test]
fn shared_memory_counts_towards_the_limit() {
    let source = "import mmap, time
def turn(*_):
    block = mmap.mmap(-1, 200 << 20)
    block[::4096] = bytes(51200)
    time.sleep(20)";
    let workdir = WorkDir::new().with("a.py", source);
    let text = workdir.text(&format!("pyrat play a.py --memory-mb 100 {OPTIONS}"));
    assert!(text.contains("more than its 100 MB of memory"), "{text}");
}
