//! The little that we need to know about a Java file.

use std::path::Path;

use crate::error::Error;
use crate::files::read_text;

const FILE_LIMIT_MB: u64 = 4;

pub(super) struct JavaFile {
    pub(super) text: String,
    /// Such as `gr.auth.ee`, or empty.
    pub(super) package: String,
    /// Its public class, or else the stem of its name. With no name, its first class.
    pub(super) class: String,
    /// What its classes implement.
    interfaces: Vec<String>,
}

impl JavaFile {
    pub(super) fn read(path: &Path) -> Result<Self, Error> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self::parse(read_text(path, FILE_LIMIT_MB)?, &stem))
    }

    pub(super) fn parse(text: String, stem: &str) -> Self {
        let code = without_comments_and_strings(&text);
        let mut file =
            Self { text, package: String::new(), class: stem.to_owned(), interfaces: Vec::new() };
        let mut depth = 0;
        for statement in code.split_inclusive([';', '{', '}']) {
            if depth == 0 {
                file.read_declaration(statement);
            }
            depth += i64::from(statement.ends_with('{')) - i64::from(statement.ends_with('}'));
        }
        file
    }

    fn read_declaration(&mut self, statement: &str) {
        let is_in_name = |letter: char| letter.is_alphanumeric() || "_$.".contains(letter);
        let words: Vec<&str> =
            statement.split(|letter| !is_in_name(letter)).filter(|word| !word.is_empty()).collect();
        let after = |keywords: &[&str]| {
            words
                .iter()
                .position(|word| keywords.contains(word))
                .map_or(&[][..], |at| &words[at + 1..])
        };
        if words.first() == Some(&"package") {
            self.package = words[1..].concat();
        }
        if let [name, ..] = after(&["class", "interface", "enum", "record"])
            && (words.contains(&"public") || self.class.is_empty())
        {
            self.class = (*name).to_owned();
        }
        if !words.contains(&"abstract") {
            let names = after(&["implements"]).iter().filter_map(|name| name.rsplit('.').next());
            self.interfaces.extend(names.map(str::to_owned));
        }
    }

    pub(super) fn implements(&self, interface: &str) -> bool {
        self.interfaces.iter().any(|name| name == interface)
    }

    pub(super) fn full_name(&self) -> String {
        format!("{}.{}", self.package, self.class).trim_start_matches('.').to_owned()
    }

    /// Where the compiler looks for it. With no dot left in it, it cannot lead out of a folder.
    pub(super) fn path(&self) -> String {
        self.full_name().replace('.', "/") + ".java"
    }
}

fn without_comments_and_strings(text: &str) -> String {
    let mut code = String::new();
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        match (letter, letters.peek()) {
            ('/', Some('/')) => while letters.next_if(|&next| next != '\n').is_some() {},
            ('/', Some('*')) => {
                letters.next();
                while letters
                    .next()
                    .is_some_and(|it| it != '*' || letters.next_if_eq(&'/').is_none())
                {
                }
                code.push(' ');
            }
            ('"' | '\'', _) => {
                while let Some(inner) =
                    letters.next().filter(|&inner| inner != letter && inner != '\n')
                {
                    if inner == '\\' {
                        letters.next();
                    }
                }
            }
            _ => code.push(letter),
        }
    }
    code
}

#[test]
fn comments_strings_and_inner_classes_declare_nothing() {
    let text = r#"/* package x; **/ package a . b; // public class No {
        public class Yes implements c.Face, Other { char c = '}'; String s = "\"}";
            public class Inner implements Hidden {} }"#;
    let file = JavaFile::parse(text.to_owned(), "Yes (1)");
    assert_eq!(file.path(), "a/b/Yes.java");
    assert_eq!(file.interfaces, ["Face", "Other"]);
}

#[test]
fn a_damaged_file_never_names_a_path_outside_the_sources() {
    let sample = "package a.b; /* x */ public class C implements D { String s = \"\\\"\"; }";
    mangle::fuzz(&[sample], 2000, |bytes| {
        let file = JavaFile::parse(String::from_utf8_lossy(bytes).into_owned(), "..");
        assert!(!file.path().starts_with('/') && !file.path().contains(".."), "{}", file.path());
        file.implements("D")
    });
}
