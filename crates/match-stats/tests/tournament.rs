//! Values from statsmodels 0.15 (`GLM`, `multipletests`), scipy 1.17 (`minimize` over the five
//! probabilities) and numpy (the sandwich, in matrices), and the degenerate cases.

use match_stats::{Hypothesis, Meeting, Rating, Sprt, holm, ratings};

const ALL_OF_FOUR: [[usize; 2]; 6] = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];

fn rate(pairs: &[[usize; 2]], boards: u32, points: impl Fn(u32, u32) -> f32) -> Vec<Rating> {
    let all = (0..pairs.len() as u32).flat_map(|pair| (0..boards).map(move |board| (board, pair)));
    let meeting = |(board, pair)| Meeting { board, pair, points: points(board, pair) };
    ratings(pairs, &all.map(meeting).collect::<Vec<_>>())
}

/// `expected` holds each bot's rating and margin.
fn check(pairs: &[[usize; 2]], expected: &[[f64; 2]]) {
    let found = rate(pairs, 12, |b, pair| ((b * b + 3 * pair * b + pair) % 7).min(4) as f32 / 2.0);
    assert_eq!(found.len(), expected.len());
    for (found, [elo, margin]) in found.iter().zip(expected) {
        assert!((found.elo - elo).abs() < 1e-3, "{found:?}");
        assert!((found.ci95.unwrap().margin() - margin).abs() < 1e-3, "{found:?}");
    }
}

#[test]
fn ratings_match_a_logistic_regression() {
    check(&[[0, 1]], &[[-6.9524, 79.5976], [6.9524, 79.5976]]);
    check(
        &ALL_OF_FOUR,
        &[[37.3374, 99.5288], [116.2743, 83.9476], [-80.7239, 90.0956], [-72.8878, 96.1827]],
    );
    check(
        &ALL_OF_FOUR[..3],
        &[[39.1144, 101.5367], [53.2074, 136.7755], [-145.5292, 169.4452], [53.2074, 136.7755]],
    );
}

#[test]
fn winning_everything_gives_a_finite_rating_that_grows_with_the_evidence() {
    let pairs: Vec<_> = (0..40).flat_map(|a| (a + 1..40).map(move |b| [a, b])).collect();
    let [few, many] = [2, 200].map(|boards| rate(&pairs, boards, |_, _| 2.0));
    assert!(few[0].elo < many[0].elo);
    for found in [few, many] {
        assert!(found.is_sorted_by(|a, b| a.elo > b.elo));
        assert!((found[0].elo + found[39].elo).abs() < 1e-3);
        assert!(found.iter().all(|rating| rating.ci95.unwrap().margin().is_normal()));
    }
}

#[test]
fn an_interval_takes_two_boards() {
    assert!(rate(&ALL_OF_FOUR, 1, |_, _| 1.5).iter().all(|rating| rating.ci95.is_none()));
    assert!(rate(&ALL_OF_FOUR, 0, |_, _| 1.5).iter().all(|rating| rating.elo == 0.0));
    assert_eq!(ratings(&[], &[]), []);
}

#[test]
fn holm_matches_statsmodels() {
    let found = holm(&[0.01, 0.04, 0.03, 0.005, 0.6, 0.04, 0.9]);
    for (found, expected) in found.into_iter().zip([0.06, 0.16, 0.15, 0.035, 1.0, 0.16, 1.0]) {
        assert!((found - expected).abs() < 1e-12, "{found} is not {expected}");
    }
}

#[test]
fn the_likelihood_ratio_matches_a_direct_maximisation() {
    for (boards, elo0, elo1, expected, decision) in [
        ([20, 30, 100, 40, 50], 0.0, 20.0, 4.521906, Some(Hypothesis::H1)),
        ([310, 900, 2100, 880, 290], -5.0, 5.0, -3.698942, Some(Hypothesis::H0)),
        ([3, 0, 9, 0, 1], 0.0, 100.0, -2.961418, Some(Hypothesis::H0)),
        ([0, 0, 40, 0, 0], 0.0, 20.0, -2.368822, None),
        ([0, 0, 0, 0, 30], 0.0, 20.0, 1.677261, None),
        ([0, 4, 11, 7, 0], -30.0, 10.0, 1.907315, None),
        ([0; 5], 0.0, 20.0, 0.0, None),
    ] {
        let test = Sprt::new(elo0, elo1, 0.05, 0.05).unwrap();
        assert!((test.log_likelihood_ratio(&boards) - expected).abs() < 1e-5, "{boards:?}");
        assert_eq!(test.decide(&boards), decision);
    }
}

#[test]
fn senseless_settings_give_no_test() {
    for [elo0, elo1, alpha] in [[5.0, 5.0, 0.05], [0.0, f64::NAN, 0.05], [0.0, 5.0, 0.0]] {
        assert_eq!(Sprt::new(elo0, elo1, alpha, 0.05), None);
    }
}
