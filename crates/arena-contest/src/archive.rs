//! Unpacking a zip that somebody else made.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use crate::files::has_extension;
use crate::walk::{MAX_ENTRIES, is_clutter};

/// How much more may be written.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    bytes: u64,
    files: usize,
    /// The whole of it, in words.
    limit: &'static str,
}

impl Allowance {
    pub(crate) const TEAM: Self =
        Self { bytes: 256 << 20, files: MAX_ENTRIES, limit: "256 MB or 20,000 files" };
    pub(crate) const CLASS: Self =
        Self { bytes: 2 << 30, files: 200_000, limit: "2 GB or 200,000 files" };

    /// Counts one file of this size.
    pub(crate) fn spend(&mut self, bytes: u64) -> io::Result<()> {
        if bytes > self.bytes || self.files == 0 {
            return Err(io::Error::other(format!(
                "it holds more than the limit of {}",
                self.limit
            )));
        }
        self.bytes -= bytes;
        self.files -= 1;
        Ok(())
    }
}

pub(crate) fn is_zip(path: &Path) -> bool {
    has_extension(path, &["zip"])
}

/// Whether a file is named like an archive, of a kind that we open or not.
pub(crate) fn is_archive(path: &Path) -> bool {
    has_extension(path, &["zip", "7z", "rar", "tar", "gz", "tgz", "bz2", "xz"])
}

/// Unpacks the files of `zip` into `folder`, without links or clutter. Every name and size is
/// checked before anything is written.
pub(crate) fn unpack(zip: &Path, folder: &Path, allowance: &mut Allowance) -> io::Result<()> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(zip)?))?;
    let mut wanted = Vec::new();
    let mut left = *allowance;
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        let name = entry.name()?;
        if let Some(path) = inside(&name)?.filter(|_| !entry.is_symlink()) {
            left.spend(entry.size())?;
            wanted.push((index, folder.join(path), name.ends_with(['/', '\\'])));
        }
    }
    *allowance = left;

    fs::create_dir_all(folder)?;
    for (index, path, is_folder) in wanted {
        if is_folder {
            fs::create_dir_all(path)?;
            continue;
        }
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let entry = archive.by_index(index)?;
        let size = entry.size();
        if io::copy(&mut entry.take(size + 1), &mut File::create(path)?)? > size {
            return Err(io::Error::other("a file in it is larger than it claims to be"));
        }
    }
    Ok(())
}

/// An entry's path within the folder, or `None` for clutter.
fn inside(name: &str) -> io::Result<Option<PathBuf>> {
    // Some Windows programs write backslashes.
    let parts: Vec<&str> =
        name.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
    let is_drive = |part: &&str| part.contains(':') && (cfg!(windows) || part.ends_with(':'));
    if name.starts_with(['/', '\\']) || parts.contains(&"..") || parts.iter().any(is_drive) {
        return Err(io::Error::other(format!("its entry {name} would go outside its folder")));
    }
    let is_wanted = !parts.is_empty() && !parts.iter().any(|part| is_clutter(part));
    Ok(is_wanted.then(|| parts.iter().collect()))
}

#[cfg(test)]
pub(crate) mod tests {
    use std::io::{Cursor, Write};

    use zip::write::SimpleFileOptions;
    use zip::{CompressionMethod, ZipWriter};

    use super::*;
    use crate::walk::{files_below, relative};

    pub(crate) fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            writer.start_file(*name, options).unwrap();
            writer.write_all(bytes).unwrap();
        }
        writer.finish().unwrap().into_inner()
    }

    /// The outcome, and every file that is then beside the zip or below.
    fn unpacked(bytes: &[u8], mut allowance: Allowance) -> (io::Result<()>, Vec<String>) {
        let folder = tempfile::tempdir().unwrap();
        let zip = folder.path().join("a.zip");
        fs::write(&zip, bytes).unwrap();
        let outcome = unpack(&zip, &folder.path().join("out/in"), &mut allowance);
        let files = files_below(folder.path()).unwrap();
        (outcome, files[1..].iter().map(|file| relative(file, folder.path())).collect())
    }

    #[test]
    fn a_damaged_zip_writes_only_inside_its_folder() {
        let whole = zipped(&[("ann/b.py", b"print(1)\n"), ("ann/.../c", b""), ("d.zip", b"PK")]);
        mangle::fuzz(&[whole], 500, |bytes| {
            let (outcome, files) = unpacked(bytes, Allowance { bytes: 1000, ..Allowance::TEAM });
            assert!(files.iter().all(|file| file.starts_with("out/in/")), "{files:?}");
            outcome.is_ok()
        });
    }

    #[test]
    fn backslashes_part_folders_and_clutter_is_left() {
        let zip = zipped(&[("a\\b.py", b"1"), ("__MACOSX/._b.py", b"2"), ("./c.py", b"3")]);
        assert_eq!(unpacked(&zip, Allowance::TEAM).1, ["out/in/a/b.py", "out/in/c.py"]);
    }

    #[test]
    fn nothing_is_written_if_a_name_leads_outside_or_the_whole_is_too_large() {
        let small = Allowance { bytes: 5, ..Allowance::TEAM };
        for (name, size) in
            [("../x", 1), ("a/../../x", 1), ("..\\x", 1), ("/x", 1), ("C:\\x", 1), ("x", 5)]
        {
            let (outcome, files) =
                unpacked(&zipped(&[("ok", b"1"), (name, &vec![0; size])]), small);
            assert!(outcome.is_err() && files.is_empty(), "{name}");
        }
    }
}
