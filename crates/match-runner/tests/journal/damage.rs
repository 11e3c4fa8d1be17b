use match_runner::journal::Problem;

use super::*;

#[test]
fn other_files_are_never_overwritten() {
    let (_folder, path, bytes) = finished(1);
    for other in ["{", "notes", "{\"format\":\"arena-replay\"}\n", "\0\0\0", "a,b\n1,2\n"] {
        fs::write(&path, other).unwrap();
        assert_eq!(refusal(&path, &header(1, Shard::WHOLE)), "is not an arena journal");
    }
    let text = String::from_utf8(bytes).unwrap();
    let cases = [
        (text.replace("\"version\":1", "\"version\":2"), "version 2"),
        (text.replace('\n', "\r")[..text.len() - 9].to_owned(), "line 1"),
        (text.replace("\":", "\": "), "line 1: another program"),
        (text.repeat(2), "line 8: another journal"),
        (format!("{text}my notes"), "line 8"),
    ];
    for (contents, cause) in cases {
        fs::write(&path, contents).unwrap();
        assert!(refusal(&path, &header(1, Shard::WHOLE)).contains(cause), "{cause}");
    }
}

#[test]
fn a_copy_through_windows_reads_the_same() {
    let (_folder, path, bytes) = finished(1);
    let copy = format!("\u{feff}{}\r\n", String::from_utf8(bytes).unwrap().replace('\n', "\r\n"));
    fs::write(&path, copy.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    assert_eq!(Merged::read(&[&path]).unwrap().ledger.report(), uninterrupted(1).report());
    assert!(refusal(&path, &header(2, Shard::WHOLE)).contains("UTF-16"));

    fs::write(&path, copy).unwrap();
    assert_eq!(play(&path, &header(2, Shard::WHOLE)).1, 6);
    assert_eq!(Merged::read(&[&path]).unwrap().ledger.report(), uninterrupted(2).report());
}

#[test]
fn a_changed_byte_is_found_on_its_line() {
    let (_folder, path, bytes) = finished(2);
    let last_line = bytes[..bytes.len() - 1].iter().rposition(|&byte| byte == b'\n').unwrap();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..2000 {
        let (mut changed, at) = (bytes.clone(), rng.random_range(40..last_line));
        match rng.random_range(0..3) {
            0 => changed[at] ^= rng.random_range(1..=255),
            1 => changed.insert(at, rng.random_range(b'!'..=255)),
            _ => drop(changed.remove(at)),
        }
        fs::write(&path, changed).unwrap();
        let line = 1 + bytes[..at].iter().filter(|&&byte| byte == b'\n').count() as u64;
        match Merged::read(&[&path]).err().map(|error| error.problem) {
            Some(Problem::Damaged { line: found, .. }) => assert_eq!(found, line),
            other => panic!("byte {at}: {other:?}"),
        }
    }
}

/// With the checksums made right again, changes reach the code behind them.
#[test]
fn changed_values_never_cause_a_panic() {
    let (_folder, path, bytes) = finished(2);
    let text = String::from_utf8(bytes).unwrap();
    let digits: Vec<usize> = text.match_indices(char::is_numeric).map(|(at, _)| at).collect();
    let values = ["0", "-1", "99", "4294967295", "18446744073709551615", "1e300", "null", "[]", ""];
    let seal = |line: &str| {
        let body = line.rsplit_once(",\"check\"").unwrap().0;
        format!("{body},\"check\":\"{:08x}\"}}\n", crc32fast::hash(body.as_bytes()))
    };
    let (mut rng, mut read) = (Xoshiro256PlusPlus::seed_from_u64(2), 0);
    for round in 0..1500 {
        // Every other change is to the header.
        let at = digits[rng.random_range(0..if round % 2 == 0 { 8 } else { digits.len() })];
        let mut changed = text.clone();
        changed.replace_range(at..=at, values[rng.random_range(0..values.len())]);
        fs::write(&path, changed.lines().map(seal).collect::<String>()).unwrap();
        if let Ok(merged) = Merged::read(&[&path]) {
            let is_whole = merged.ledger.report().unwrap().missing == 0;
            assert_eq!(merged.flaws().is_empty(), is_whole);
            read += 1;
        }
    }
    assert!((100..1400).contains(&read), "{read}");
}
