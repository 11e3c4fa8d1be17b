//! Each metric's means and distributions.

use match_runner::{BotReport, decimals_for};

use super::chart::{Bins, Estimate, Layer, Row, estimates, extent, figure, rows};
use super::report::{FEW_BOTS, Field, plain, sign};
use super::sheet::{Sheet, folded, table};

/// What a metric's values are like, over all bots and games.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Constant(f64),
    /// Only 0 and 1, so the mean says it all.
    YesOrNo,
    Varied,
}

impl Shape {
    fn of(field: &Field, metric: usize) -> Self {
        let values = || field.ranked.iter().flat_map(|(bot, _)| &bot.values[metric]).copied();
        match extent(values()) {
            (low, high) if low == high => Self::Constant(low),
            _ if values().all(|value| value == 0.0 || value == 1.0) => Self::YesOrNo,
            _ => Self::Varied,
        }
    }
}

/// Each metric's index, name and shape, with the one that compares the bots first.
fn metrics(field: &Field) -> Vec<(usize, &'static str, Shape)> {
    let names = field.ranked[0].0.metrics.iter().map(|&(name, _)| name).enumerate();
    let mut metrics: Vec<_> =
        names.map(|(index, name)| (index, name, Shape::of(field, index))).collect();
    metrics.sort_by_key(|metric| metric.0 != field.metric);
    metrics
}

pub(super) fn means(sheet: Sheet, field: &Field) -> Sheet {
    if field.report.games == 1 {
        return sheet.section("Result", "", &mean_table(field));
    }
    let (mut charts, mut constants) = (Vec::new(), Vec::new());
    for (metric, name, shape) in metrics(field) {
        match shape {
            Shape::Constant(value) => constants.push(format!("{name} {}", plain(value))),
            _ if field.ranked.len() > FEW_BOTS && metric != field.metric => {}
            _ => charts.push(mean_chart(field, metric, name, shape)),
        }
    }
    let mut html = gallery(&charts);
    if field.ranked.len() > FEW_BOTS {
        html += &folded("Every metric", &mean_table(field));
    }
    if !constants.is_empty() {
        html += &figure("The same in every game", &constants.join(", "), "");
    }
    let note = match field.report.boards {
        1 => "One board gives no interval.",
        _ => "The dot is the mean of a game, and the bar its 95% interval.",
    };
    sheet.section("Means", note, &html)
}

fn mean_chart(field: &Field, metric: usize, name: &str, shape: Shape) -> String {
    let (scale, unit) = if shape == Shape::YesOrNo { (100.0, "%") } else { (1.0, "") };
    let largest = extent(field.ranked.iter().map(|(bot, _)| bot.metrics[metric].1.mean.abs())).1;
    let decimals = if shape == Shape::YesOrNo { 1 } else { decimals_for(largest) };
    let bots = field.ranked.iter().map(|&(bot, tone)| {
        let summary = bot.metrics[metric].1;
        let (value, mut interval) = (scale * summary.mean, summary.ci95);
        let mut text = format!("{value:.decimals$}{unit}");
        if let Some(range) = &mut interval {
            text += &format!(" ± {:.decimals$}", scale * range.margin());
            if shape == Shape::YesOrNo {
                [range.low, range.high] =
                    [range.low, range.high].map(|end| scale * end.clamp(0.0, 1.0));
            }
        }
        Estimate { name: &bot.name, tone, value, interval, text }
    });
    let direction = if sign(field.report) > 0.0 { "higher is better" } else { "lower is better" };
    let hints =
        [(shape == Shape::YesOrNo, "percent of games"), (metric == field.metric, direction)];
    let hints: Vec<_> =
        hints.into_iter().filter_map(|(applies, hint)| applies.then_some(hint)).collect();
    figure(name, &hints.join("; "), &estimates(bots.collect()))
}

fn mean_table(field: &Field) -> String {
    let names = field.ranked[0].0.metrics.iter().map(|&(name, _)| name);
    let row = |&(bot, _): &(&BotReport, _)| {
        let means = bot.metrics.iter().map(|(_, summary)| {
            let decimals = decimals_for(summary.mean);
            summary.ci95.map_or(plain(summary.mean), |range| {
                format!("{:.decimals$} ± {:.decimals$}", summary.mean, range.margin())
            })
        });
        [bot.name.clone()].into_iter().chain(means).collect()
    };
    table(&["bot"].into_iter().chain(names).collect::<Vec<_>>(), field.ranked.iter().map(row))
}

pub(super) fn distributions(sheet: Sheet, field: &Field) -> Sheet {
    if field.report.games == 1 {
        return sheet;
    }
    let shown = &field.ranked[..field.ranked.len().min(FEW_BOTS)];
    let varied = metrics(field).into_iter().filter(|metric| metric.2 == Shape::Varied);
    let charts: Vec<_> = varied.map(|(metric, name, _)| histograms(shown, metric, name)).collect();
    let mut note = String::from("How many games gave each value.");
    if shown.len() < field.ranked.len() {
        note += &format!(" These are the best {} bots.", shown.len());
    }
    sheet.section("Distributions", &note, &gallery(&charts))
}

fn histograms(bots: &[(&BotReport, &'static str)], metric: usize, name: &str) -> String {
    let series: Vec<&[f64]> = bots.iter().map(|(bot, _)| &bot.values[metric][..]).collect();
    let bins = Bins::covering(&series);
    let row = bots.iter().zip(series).map(|(&(bot, tone), values)| {
        let counts = bins.count(values.iter().copied());
        // Each bot has its own height, or one that always scores the same would flatten the rest.
        let tallest = counts.iter().copied().max().unwrap_or(1);
        let text = match extent(values.iter().copied()) {
            (low, high) if low == high => format!("always {}", plain(low)),
            (low, high) => {
                let median = bot.metrics[metric].1.median;
                format!("{} to {}, median {}", plain(low), plain(high), plain(median))
            }
        };
        Row { name: &bot.name, tone, plot: bins.plot(&[Layer { tone, counts }], tallest), text }
    });
    figure(name, &bins.tails(), &rows(row, &bins.ruler()))
}

/// Charts side by side where there is room.
fn gallery(charts: &[String]) -> String {
    if charts.is_empty() {
        String::new()
    } else {
        format!(r#"<div class="gallery">{}</div>"#, charts.concat())
    }
}
