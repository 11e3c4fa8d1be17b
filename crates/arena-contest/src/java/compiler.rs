//! Compiling a Java project once, into the cache, and the command that runs it.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use bot_host::{Error, JavaAdapter};

use super::project::Project;
use super::source::JavaFile;
use crate::files::cache_folder;
use crate::identity::fingerprint;

const NEEDS_JDK: &str = "Java bots need a JDK, version 11 or later: install one, or set JAVA_HOME";
/// Both programs start faster with one collector thread, and leave nothing in the temporary folder.
const JVM_OPTIONS: [&str; 3] = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-Duser.language=en"];

/// A compiled project.
pub(crate) struct JavaBot {
    pub(crate) command: Vec<OsString>,
    /// The folders that the command reads.
    pub(crate) folders: Vec<PathBuf>,
}

impl JavaBot {
    /// Compiles the project at `path`, unless the cache has it. `memory` is the limit in bytes.
    pub(crate) fn compile(
        path: &Path,
        settings: &[(String, String)],
        adapter: &JavaAdapter,
        memory: Option<u64>,
    ) -> Result<Self, Error> {
        let project =
            Project::read(path, adapter).map_err(|error| Error::Load(error.to_string()))?;
        let build = platform_build(settings, &project, adapter)?;
        let javac = find_javac().ok_or_else(|| no_jdk(""))?;
        let ours = adapter.sources.iter().map(|&text| JavaFile::parse(text.to_owned(), ""));
        let platform = compile_platform(&javac, &Project { files: ours.collect() })?;
        let classes = compile_player(&javac, &project, &platform, adapter)?;

        let mut command = vec![javac.with_file_name(format!("java{EXE_SUFFIX}")).into()];
        command.extend(JVM_OPTIONS.map(OsString::from));
        // The heap leaves room under the limit for the rest of the JVM.
        command.extend(memory.map(|bytes| format!("-Xmx{}", bytes / 2).into()));
        // The adapter seeds `Math.random()`, whose generator is private.
        let options = [
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "-Djava.awt.headless=true",
            "-Xms16m",
            "-cp",
        ];
        command.extend(options.map(OsString::from));
        command.push(platform.clone().into());
        command.extend(adapter.main.iter().map(OsString::from));
        command.extend([classes.clone().into(), project.files[0].full_name().into(), build.into()]);

        let jdk = javac.ancestors().nth(2).unwrap_or(&javac);
        let folders = vec![jdk.join("bin"), jdk.join("lib"), jdk.join("conf"), platform, classes];
        Ok(Self { command, folders })
    }
}

/// The build of the platform that the project was written for. Only in the tournament's has a team
/// its own package.
fn platform_build(
    settings: &[(String, String)],
    project: &Project,
    adapter: &JavaAdapter,
) -> Result<String, Error> {
    match settings {
        [] if project.files[0].package == adapter.package => Ok("3".to_owned()),
        [] => Ok("T".to_owned()),
        [(key, build)] if key == "build" && ["1", "2", "3", "T"].contains(&&**build) => {
            Ok(build.clone())
        }
        _ => Err(Error::Load("a Java bot takes only build=1, 2, 3 or T".to_owned())),
    }
}

fn find_javac() -> Option<PathBuf> {
    let chosen = env::var_os("JAVA_HOME").map(|home| Path::new(&home).join("bin"));
    let search_path = env::var_os("PATH").unwrap_or_default();
    let mut folders = chosen.into_iter().chain(env::split_paths(&search_path));
    let found = folders.find_map(|folder| {
        Some(folder.join(format!("javac{EXE_SUFFIX}"))).filter(|it| it.is_file())
    })?;
    // Java cannot start from the long form that Windows gives a resolved path.
    if cfg!(windows) { Some(found) } else { found.canonicalize().ok() }
}

fn no_jdk(detail: &str) -> Error {
    let cause = io::Error::other(format!("{NEEDS_JDK}\n{detail}").trim_end());
    Error::Start { program: "javac".to_owned(), cause }
}

fn compile_platform(javac: &Path, project: &Project) -> Result<PathBuf, Error> {
    let mut arguments = vec!["--release".into(), "11".into()];
    arguments.extend(project.files.iter().map(|file| OsString::from(file.path())));
    cached(javac, project, &[arguments])?.map_err(|complaint| no_jdk(&complaint))
}

fn compile_player(
    javac: &Path,
    project: &Project,
    platform: &Path,
    adapter: &JavaAdapter,
) -> Result<PathBuf, Error> {
    // Given the player alone, the compiler takes only what that uses, so a broken draft does no
    // harm. But it then misses a class that is in another class's file.
    let alone: Vec<OsString> = vec!["-cp".into(), platform.into(), project.files[0].path().into()];
    let others = project.files[1..]
        .iter()
        .filter(|file| file.package != adapter.package || !file.text.contains("javax.swing"));
    let with_others = alone.iter().cloned().chain(others.map(|file| file.path().into())).collect();
    cached(javac, project, &[alone, with_others])?.map_err(Error::Load)
}

/// The folder of classes from the first of the `attempts` that compiles, or else the compiler's
/// first complaint.
fn cached(
    javac: &Path,
    project: &Project,
    attempts: &[Vec<OsString>],
) -> Result<Result<PathBuf, String>, Error> {
    let installed = fs::metadata(javac).and_then(|file| file.modified()).ok();
    let key = fingerprint::of_text(&format!(
        "{javac:?} {installed:?} {attempts:?} {}",
        project.contents()
    ));
    let compile = || {
        let cache = std::path::absolute(cache_folder("java").ok_or(io::ErrorKind::NotFound)?)?;
        let classes = cache.join(key.replace(':', "-"));
        if classes.is_dir() {
            return Ok(Ok(classes));
        }
        Ok(compile_into(&classes, javac, project, attempts)?.map_or(Ok(classes), Err))
    };
    compile().map_err(|cause: io::Error| Error::Start {
        program: "javac".to_owned(),
        cause: io::Error::other(format!(
            "{cause}; ARENA_CACHE_DIR sets the folder for compiled bots"
        )),
    })
}

/// Gives the compiler's first complaint if no attempt succeeds.
fn compile_into(
    classes: &Path,
    javac: &Path,
    project: &Project,
    attempts: &[Vec<OsString>],
) -> io::Result<Option<String>> {
    let cache = classes.with_file_name("");
    fs::create_dir_all(&cache)?;
    let work = tempfile::tempdir_in(cache)?;
    let sources = work.path().join("sources");
    for file in &project.files {
        let path = sources.join(file.path());
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, &file.text)?;
    }

    let mut first_complaint = None;
    for arguments in attempts {
        let mut command = Command::new(javac);
        command
            .args(JVM_OPTIONS.map(|option| format!("-J{option}")))
            .arg("-J-XX:TieredStopAtLevel=1");
        // An annotation processor would be the project's code, running outside any sandbox.
        command.args(["-proc:none", "-nowarn", "-Xmaxerrs", "5", "-encoding", "UTF-8"]);
        command.args(["-sourcepath", ".", "-d", "../classes"]).args(arguments);
        let output = command.current_dir(&sources).output()?;
        if output.status.success() {
            // Another run may have put the same classes there meanwhile.
            let moved = fs::rename(work.path().join("classes"), classes);
            return if classes.is_dir() { Ok(None) } else { moved.map(|()| None) };
        }
        first_complaint
            .get_or_insert_with(|| String::from_utf8_lossy(&output.stderr).trim().to_owned());
    }
    Ok(first_complaint)
}
