use super::*;

const SAVED: &[&str] = &[
    "3\n-1\n12\n",
    "# policy\n3.0e+00\n-1.0e+00\n\n1.2e+01",
    "[3, -1, 12]",
    "One action for each state\n3\n-1\n12",
    "[np.int64(3), np.int64(-1), np.int64(12)]",
    ",0\n0,3\n1,-1\n2,12\n",
    "\"\";\"action\"\n\"1\";3\n\"2\";\u{2212}1\n\"3\";12\n",
    "3,00\n-1,00\n12,00",
    "0;3,0\n1;-1,0\n2;12,0",
    "action,state,note\n3,0,good, really\n-1,1,\n12,2,fair",
    ",state,action\n0,0,3\n1,1,-1\n2,2,12",
    "Policy, 4x4\n\nState;Best value;Action\n0;2,5;3,0\n1;;-1,0\n;;\n2;1,7;12,0",
    "state,value,action\n1,\"2,5\",3\n2,0,-1 # lost\n3,1,12",
    "   state  action\n0      0       3\n1      1      -1\n2      2      12",
    "| state | action |\n|---|---|\n| 0 | 3 |\n| 1 | -1 |\n| 2 | 12 |",
];

#[test]
fn every_way_to_save_a_table_reads_alike() {
    for text in SAVED {
        assert_eq!(text_actions(text), Ok(vec![3.0, -1.0, 12.0]), "{text}");
    }
}

#[test]
fn zeros_are_not_taken_for_decimals() {
    assert_eq!(text_actions("0,0\n1,0\n2,0"), Ok(vec![0.0; 3]));
    assert_eq!(text_actions("5,1,2,0\n5,1,2,0").unwrap().len(), 8);
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, cause) in [
        ("[1 2 ... 3]", "line 1 has '...'"),
        ("1\nx\n", "line 2 has 'x', which is no number"),
        ("state,action\nNA,3\n1,4", "line 2 has 'NA' for state 0"),
        ("Title\nstate,action\n0,3\n\n2,4", "line 5 has '2' for state 1"),
        ("state,action,value\n0,,2", "line 2 has '' for its action"),
        ("state,value,action\n0,2,5,3", "line 2 has more cells"),
    ] {
        let error = text_actions(text).unwrap_err();
        assert!(error.starts_with(cause), "{error}");
    }
}

#[test]
fn a_mangled_table_is_refused_or_plays() {
    let game = Tetris::course(4).unwrap();
    mangle::fuzz(SAVED, 3000, |bytes| {
        let Ok(mut actions) = text_actions(&String::from_utf8_lossy(bytes)) else { return false };
        actions.resize(7168, 0.0);
        let Ok(bot) = table(&actions, &game) else { return false };
        let record = game_core::play(&game, 1, vec![Box::new(bot)]).unwrap();
        assert_eq!(record.seats[0].faults.crash, 0);
        true
    });
}
