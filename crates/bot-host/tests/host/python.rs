use crate::toy::{Desk, play};

#[test]
fn a_file_plays_and_what_it_prints_is_kept() {
    let bot = Desk::new();
    let bot = bot.python("def turn(n):\n print('turn', n)\n return 2 * n\ndef end(): print('end')");
    for seed in 0..3 {
        let seat = play(&bot, seed, 2);
        assert_eq!((seat.metrics, seat.faults.total()), (vec![2.0, 4.0], 0));
        assert_eq!(seat.printed, "turn 1\nturn 2\nend\n");
    }
}
