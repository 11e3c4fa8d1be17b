//! Java Pacman players. The ignored tests need a JDK, and `cargo xtask ci` runs them.

use serde_json::json;

use crate::support::{WorkDir, mean, zipped};

const PLATFORM: &str = "gr.auth.ee.dsproject.pacman";
const FOLDER: &str = "src/gr/auth/ee/dsproject";
const WANDER: &str =
    "int way; do { way = (int) (4 * Math.random()); } while (maze[at[0]][at[1]].walls[way] == 0);";

/// A player whose ghosts go west, and whose Pacman runs `code` to find its `way`.
fn creature(package: &str, code: &str) -> String {
    format!(
        "package {package};\r\nimport {PLATFORM}.*;
        public class Creature implements AbstractCreature {{
            static int calls;
            public Creature(boolean isPrey) {{}}
            public String getName() {{ return \"Mine\"; }}
            public int calculateNextPacmanPosition(Room[][] maze, int[] at) {{ {code} return way; }}
            public int[] calculateNextGhostPosition(Room[][] maze, int[][] at) {{ return new int[4]; }}
        }}"
    )
}

#[test]
fn with_no_jdk_it_says_so() {
    let workdir = WorkDir::new().with("Creature.java", creature(PLATFORM, WANDER));
    let output = workdir
        .command("pacman play Creature.java")
        .env("PATH", "")
        .env_remove("JAVA_HOME")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("need a JDK, version 11 or later"));
}

#[test]
#[ignore = "needs a JDK"]
fn a_project_plays_alike_as_a_file_a_folder_and_a_zip_on_any_threads() {
    let code = format!(
        "System.out.println(gr.auth.ee.dsproject.node.Node.ONE); if (++calls == 3) Math.random(); {WANDER}"
    );
    let player = format!("\u{feff}{}", creature(PLATFORM, &code));
    let node = b"package gr.auth.ee.dsproject.node; // \xca\xfc\xec\xe2\xef\xf2\npublic class Node { public static int ONE = 1; }";
    let files = [
        (&*format!("{FOLDER}/pacman/Creature.java"), player.as_bytes()),
        (&*format!("{FOLDER}/node/Node.java"), node),
        (&*format!("{FOLDER}/node/Draft.java"), b"package gr.auth.ee.dsproject.node; class {"),
        (
            &*format!("{FOLDER}/pacman/Room.java"),
            b"package gr.auth.ee.dsproject.pacman; public class Room {}",
        ),
    ];
    let mut workdir = WorkDir::new().with("p.zip", zipped(&files));
    for (name, bytes) in files {
        workdir = workdir.with(&format!("p/{name}"), bytes);
    }
    let run = |bot: &str| workdir.json(&format!("pacman eval {bot} --games 12"))["bots"][0].clone();
    let first = run("p --threads 1");
    assert_eq!(first["faults"], json!({ "timeout": 0, "crash": 0, "illegal": 0 }));
    for bot in ["p.zip --threads 2 --journal j.jsonl", &format!("p/{} --sandbox", files[0].0)] {
        assert_eq!(run(bot)["metrics"], first["metrics"], "{bot}");
    }
    assert_eq!(workdir.path("cache/java").read_dir().unwrap().count(), 2);
    let as_ghosts = workdir.json("pacman eval evaluator --ghosts p --games 4");
    assert_eq!(as_ghosts["bots"][0]["opponent"]["faults"]["illegal"], 0);
    assert!(mean(&as_ghosts, 0, "flags") > 0.5);
}

#[test]
#[ignore = "needs a JDK"]
fn a_class_gives_each_team_its_own_error() {
    let throws = "int way = at[2];";
    let workdir = WorkDir::new()
        .with("in/broken.java", creature(PLATFORM, "int way = ;"))
        .with("in/throws.java", creature(PLATFORM, throws))
        .with(&format!("in/tournament/{FOLDER}/pacman/Creature.java"), creature(PLATFORM, WANDER))
        .with(
            &format!("in/tournament/{FOLDER}/node12/Creature.java"),
            creature("gr.auth.ee.dsproject.node12", throws),
        )
        .with(&format!("in/two/part 1/{FOLDER}/pacman/Creature.java"), creature(PLATFORM, throws))
        .with(&format!("in/two/part 2/{FOLDER}/pacman/Creature.java"), creature(PLATFORM, WANDER));
    let grades = workdir.json("pacman class in --out out --games 2 --seed 1");
    let states = [0, 1, 2, 3].map(|team| &grades["teams"][team]["state"]);
    assert_eq!(states, ["did-not-load", "played", "played", "ambiguous"]);
    assert!(grades["teams"][0]["reason"].as_str().unwrap().contains("Creature.java:7: error"));
    assert!(grades["teams"][2]["entry"].as_str().unwrap().contains("node12"));
    // An exception ends a game on the course's platform, but not on the tournament's.
    assert_eq!([0, 1].map(|bot| &grades["bots"][bot]["faults"]["crash"]), [2, 0]);
    assert!(workdir.read("out/teams/throws.html").contains("(Creature.java:7)"));
    let picked = workdir.json("pacman class in --out out --games 2 --entry part?2");
    assert_eq!(picked["teams"][3]["state"], "played");
}
