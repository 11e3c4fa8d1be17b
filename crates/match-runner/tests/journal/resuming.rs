use super::*;

#[test]
fn a_journal_cut_at_any_byte_resumes_to_the_same_report() {
    let (_folder, path, bytes) = finished(1);
    let expected = uninterrupted(1).report();
    for length in (16..=bytes.len()).chain([0]) {
        fs::write(&path, &bytes[..length]).unwrap();
        let (ledger, played) = play(&path, &header(1, Shard::WHOLE));
        // A line that lacks only its line end is whole.
        let kept = bytes.iter().take(length + 1).filter(|&&byte| byte == b'\n').count();
        assert_eq!(played, 6 - kept.saturating_sub(1), "cut at {length}");
        assert_eq!(ledger.report(), expected);
        assert_eq!(fs::read(&path).unwrap(), bytes, "cut at {length}");
    }
}

#[test]
fn zeros_left_by_a_power_cut_are_dropped() {
    let (_folder, path, bytes) = finished(1);
    fs::write(&path, [&bytes[..], &[0; 500]].concat()).unwrap();
    assert_eq!(play(&path, &header(1, Shard::WHOLE)).1, 0);
    assert_eq!(fs::read(&path).unwrap(), bytes);
}

#[test]
fn more_boards_extend_a_journal_and_fewer_lose_nothing() {
    let (_folder, path, _) = finished(12);
    for (boards, new_games) in [(30, 108), (5, 0), (30, 0)] {
        let (ledger, played) = play(&path, &header(boards, Shard::WHOLE));
        assert_eq!((ledger.report(), played), (uninterrupted(boards).report(), new_games));
        assert_eq!(Merged::read(&[&path]).unwrap().ledger.report(), uninterrupted(30).report());
    }
}

#[test]
fn another_run_is_refused_with_the_difference() {
    let (_folder, path, _) = finished(1);
    let check = |change: fn(&mut Header), difference: &str| {
        let mut other = header(1, Shard::WHOLE);
        change(&mut other);
        assert_eq!(refusal(&path, &other), format!("is the journal of another run: {difference}"));
    };
    check(|other| other.schedule.seed = 8, "seed is 7 there, not 8");
    check(|other| other.schedule.metric = 1, "metric is score there, not turns");
    check(|other| other.shard = Shard::new(1, 2).unwrap(), "shard is 0/1 there, not 1/2");
    check(|other| other.identity.clear(), "width is 9 there, not absent");
    check(|other| other.schedule.bots.push("c".into()), "bot c does not play there");
    check(
        |other| other.schedule.bots.swap(0, 1),
        "the order of bots is a, b, é\n there, not b, a, é\n",
    );
}

#[test]
fn a_journal_has_one_writer_at_a_time() {
    let (_folder, path, _) = finished(1);
    let first = Journal::open(&path, &header(2, Shard::WHOLE)).unwrap();
    let second = Journal::open(&path, &header(2, Shard::WHOLE));
    assert_eq!(second.err().unwrap().problem.to_string(), "is in use by another run");
    drop(first);
    assert_eq!(play(&path, &header(2, Shard::WHOLE)).1, 6);
}

#[test]
fn a_result_that_could_not_be_read_again_is_not_written() {
    let (_folder, path, bytes) = finished(1);
    let mut endless = record(0);
    endless.seats[0].metrics[0] = f64::INFINITY;
    assert!(Journal::open(&path, &header(1, Shard::WHOLE)).unwrap().0.append(0, &endless).is_err());
    assert_eq!(fs::read(&path).unwrap(), bytes);
}
