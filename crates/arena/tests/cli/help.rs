//! `--help`, its examples, and shell completions.

use crate::support::{GAMES, WorkDir};

/// The lines below a heading that starts with `heading`, up to the next blank one.
fn section<'a>(help: &'a str, heading: &str) -> impl Iterator<Item = &'a str> {
    let lines = help.lines().skip_while(move |line| !line.starts_with(heading));
    lines.skip(1).take_while(|line| !line.is_empty())
}

fn help(workdir: &WorkDir, command: &str) -> String {
    String::from_utf8(workdir.run_unseeded(&format!("{command} --help")).stdout).unwrap()
}

/// The arguments of each example.
fn examples(help: &str) -> Vec<&str> {
    section(help, "Example").filter_map(|line| line.strip_prefix("  arena ")).collect()
}

#[test]
fn every_command_has_an_example() {
    let workdir = WorkDir::new();
    let mut pending = vec![String::new()];
    let mut seen = 0;
    let mut lacking = Vec::new();
    while let Some(command) = pending.pop() {
        let help = help(&workdir, &command);
        if !examples(&help).iter().any(|example| example.starts_with(command.trim())) {
            lacking.push(command.clone());
        }
        let names = section(&help, "Commands:").filter_map(|line| line[2..].split(' ').next());
        let names = names.filter(|name| !["", "help"].contains(name));
        pending.extend(names.map(|name| format!("{command} {name}")));
        seen += 1;
    }
    assert_eq!(lacking, [""; 0]);
    assert!(seen > 30, "only {seen} commands were found");
}

#[test]
fn the_shared_commands_examples_work_as_typed() {
    let try_all = |workdir: &WorkDir, command: &str| {
        let help = help(workdir, command);
        assert!(!examples(&help).is_empty(), "{command}");
        for example in examples(&help) {
            workdir.text(example);
        }
    };
    for game in GAMES {
        let workdir = WorkDir::new();
        for command in ["", "bots", "play", "eval", "new"] {
            try_all(&workdir, &format!("{game} {command}"));
        }
        ["view", "report"].iter().for_each(|command| try_all(&workdir, command));
    }
    let workdir = WorkDir::new();
    workdir.text("pyrat new players/ann.py");
    workdir.text("pyrat new players/bob.py");
    ["", "pyrat duel", "pyrat tournament"].iter().for_each(|command| try_all(&workdir, command));
}

#[test]
fn bots_lists_the_human() {
    for game in GAMES {
        assert!(WorkDir::new().text(&format!("{game} bots")).contains("\nhuman "), "{game}");
    }
}

#[test]
fn each_shell_gets_its_completions() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = WorkDir::new().text(&format!("completions {shell}"));
        assert!(script.contains("tournament") && script.contains("ranking-csv"), "{shell}");
    }
    WorkDir::new().refuses("completions cmd", "possible values");
}

#[test]
fn a_command_without_its_game_gets_a_hint() {
    WorkDir::new().refuses("duel greedy random", "arena pyrat duel");
    WorkDir::new().refuses("tune evaluator", "name the game first");
}
