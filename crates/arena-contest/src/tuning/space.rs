//! The parameters that are searched, and the bot at each point among them.

use serde_json::Value;

use super::declarations::{Declared, placeholders};
use crate::bots::{BotSpec, Domain, Source};
use crate::error::Error;
use crate::shell::quote;

const MAX_PARAMETERS: usize = 100;
/// A real value is written with this many digits.
const DIGITS: usize = 4;

/// A value for each parameter. A word is its index among the choices.
pub(super) type Point = Vec<f64>;

pub(super) struct Space<G> {
    bot: BotSpec<G>,
    pub(super) axes: Vec<Axis>,
}

/// One parameter that is searched.
pub(super) struct Axis {
    pub(super) name: String,
    pub(super) domain: Domain,
    /// Its value in the starting bot, if that is known.
    pub(super) start: Option<String>,
    /// The standard deviation of the first candidates.
    pub(super) spread: f64,
}

impl<G> Space<G> {
    /// The parameters that `requests` name, or with none all that have a range.
    pub(super) fn new(
        bot: &BotSpec<G>,
        declared: Vec<Declared>,
        requests: &[String],
    ) -> Result<Self, Error> {
        let usual_size = usual_size(&declared);
        let mut axes: Vec<Axis> = Vec::new();
        let with_range = declared.iter().filter(|parameter| parameter.domain != Domain::Text);
        let mut all: Vec<String> = with_range.map(|parameter| parameter.name.clone()).collect();
        all.dedup();
        for request in if requests.is_empty() { &all } else { requests } {
            let axis = Axis::requested(request, bot, &declared, usual_size)?;
            if axes.iter().any(|other| other.name == axis.name) {
                return Err(Error::input(format!("--param names {} twice", axis.name)));
            }
            axes.push(axis);
        }
        if axes.is_empty() {
            return Err(Error::input(format!(
                "{bot} declares no parameter to tune: give one with --param NAME=LOW..HIGH"
            )));
        }
        if axes.len() > MAX_PARAMETERS {
            return Err(Error::input(format!(
                "at most {MAX_PARAMETERS} parameters can be tuned: choose with --param"
            )));
        }
        Ok(Self { bot: bot.clone(), axes })
    }

    /// Where the search begins: at the starting bot, as far as the ranges allow.
    pub(super) fn centre(&self) -> Point {
        self.axes.iter().map(Axis::centre).collect()
    }

    /// Every point, if there are at most `most`.
    pub(super) fn all_points(&self, most: usize) -> Option<Vec<Point>> {
        let mut points = vec![Point::new()];
        for axis in &self.axes {
            let (low, high) = axis.bounds();
            let is_real = matches!(axis.domain, Domain::Real { .. });
            if is_real || (high - low + 1.0) * points.len() as f64 > most as f64 {
                return None;
            }
            let extended = |point: &Point| {
                (low as i64..=high as i64)
                    .map(|value| [&point[..], &[value as f64]].concat())
                    .collect::<Vec<_>>()
            };
            points = points.iter().flat_map(extended).collect();
        }
        Some(points)
    }

    pub(super) fn bot_at(&self, point: &[f64]) -> Result<BotSpec<G>, Error> {
        let setting = |(axis, &value): (&Axis, &f64)| (axis.name.clone(), axis.text(value));
        self.bot_with(&self.axes.iter().zip(point).map(setting).collect::<Vec<_>>())
    }

    pub(super) fn starting_bot(&self) -> Result<BotSpec<G>, Error> {
        if !matches!(self.bot.source, Source::Command(_)) {
            return Ok(self.bot.clone());
        }
        let setting = |axis: &Axis| (axis.name.clone(), axis.start_text());
        self.bot_with(&self.axes.iter().map(setting).collect::<Vec<_>>())
    }

    fn bot_with(&self, settings: &[(String, String)]) -> Result<BotSpec<G>, Error> {
        let Source::Command(template) = &self.bot.source else {
            return Ok(self.bot.with_settings(settings));
        };
        let mut line = template.clone();
        for (whole, name, start) in placeholders(template) {
            let setting = settings.iter().find(|(key, _)| key == name);
            if let Some(value) = setting.map(|(_, value)| value.as_str()).or(start) {
                line = line.replace(whole, &quote(value.as_ref()));
            }
        }
        format!("cmd:{line}").parse()
    }
}

impl Axis {
    fn requested<G>(
        request: &str,
        bot: &BotSpec<G>,
        declared: &[Declared],
        usual_size: f64,
    ) -> Result<Self, Error> {
        let refuse = |cause: String| Error::input(format!("in --param {request}, {cause}"));
        let (name, range) =
            request.split_once('=').map_or((request, None), |(name, range)| (name, Some(range)));
        let name = name.trim();
        let declaration = declared.iter().find(|parameter| parameter.name == name);
        match (&bot.source, declaration) {
            (Source::Name(_), None) => {
                return Err(Error::unknown("parameter", name, declared.iter().map(|it| &*it.name)));
            }
            (Source::Command(_), None) => {
                return Err(refuse(format!("the command has no {{{name}}} for the value")));
            }
            _ => {}
        }
        let own = declaration.map_or(&Domain::Text, |parameter| &parameter.domain);
        let domain = match range {
            Some(range) => parse_range(range, own).map_err(refuse)?,
            None if *own == Domain::Text => {
                return Err(refuse("give its range, as NAME=LOW..HIGH or NAME=WORD,WORD".into()));
            }
            None => own.clone(),
        };
        let start = declaration.and_then(|parameter| parameter.start.clone());
        let mut axis = Self { name: name.to_owned(), domain, start, spread: 0.0 };
        if declaration.is_some_and(|parameter| parameter.is_binding)
            && !axis.extremes().iter().all(|text| own.contains(text))
        {
            return Err(refuse(format!("{name} must be {own}")));
        }

        // A declared range says what is allowed, which may be far wider than what makes sense.
        let (low, high) = axis.bounds();
        let size = if axis.centre() == 0.0 { usual_size } else { axis.centre().abs() };
        // A value that is larger than its neighbours seldom needs to change its sign.
        let size = size.min(usual_size.max(size / 2.0));
        axis.spread =
            if range.is_some() { (high - low) / 3.0 } else { size.min((high - low) / 3.0) };
        Ok(axis)
    }

    pub(super) fn words(&self) -> Option<&[String]> {
        match &self.domain {
            Domain::Choice { choices } => Some(choices),
            _ => None,
        }
    }

    pub(super) fn bounds(&self) -> (f64, f64) {
        match self.domain {
            Domain::Whole { low, high } => (low as f64, high as f64),
            Domain::Real { low, high } => (low, high),
            _ => (0.0, self.words().map_or(0, |words| words.len().saturating_sub(1)) as f64),
        }
    }

    fn extremes(&self) -> Vec<String> {
        let (low, high) = self.bounds();
        self.words().map_or_else(|| vec![self.text(low), self.text(high)], <[String]>::to_vec)
    }

    fn centre(&self) -> f64 {
        let (low, high) = self.bounds();
        let start = self.start.as_deref().unwrap_or_default();
        match self.words() {
            Some(words) => words.iter().position(|word| word == start).unwrap_or(0) as f64,
            None => start
                .parse()
                .ok()
                .filter(|start: &f64| start.is_finite())
                .unwrap_or(low.midpoint(high))
                .clamp(low, high),
        }
    }

    pub(super) fn start_text(&self) -> String {
        self.start.clone().unwrap_or_else(|| self.text(self.centre()))
    }

    /// A value as it is given to the bot.
    pub(super) fn text(&self, value: f64) -> String {
        let (low, high) = self.bounds();
        match &self.domain {
            Domain::Choice { choices } => choices[value as usize].clone(),
            Domain::Whole { .. } => (value.round() as i64).to_string(),
            _ => {
                // A narrow range far from zero needs more digits than that.
                let extra = (value.abs() / (high - low)).log10().clamp(0.0, 12.0) as usize;
                let rounded: f64 =
                    format!("{value:.*e}", DIGITS - 1 + extra).parse().unwrap_or(value);
                (rounded.clamp(low, high) + 0.0).to_string()
            }
        }
    }

    pub(super) fn json(&self, value: f64) -> Value {
        let text = self.text(value);
        match (&self.domain, text.as_str()) {
            (Domain::Real { .. }, _) => text.parse::<f64>().unwrap_or(value).into(),
            (_, "True" | "False") => (text == "True").into(),
            _ => text.parse().map_or_else(|_| Value::String(text.clone()), Value::Number),
        }
    }
}

/// The values of `LOW..HIGH` or `WORD,WORD`, for a parameter whose `own` domain may be known.
fn parse_range(range: &str, own: &Domain) -> Result<Domain, String> {
    let Some((low, high)) = range.split_once("..") else {
        let choices: Vec<String> =
            range.split([',', '|']).map(|word| word.trim().to_owned()).collect();
        if choices.len() < 2 || choices.iter().any(String::is_empty) {
            return Err("write LOW..HIGH, or at least two values with commas between".to_owned());
        }
        return Ok(Domain::Choice { choices });
    };
    let [low, high] = [low, high].map(str::trim);
    let domain = match (
        low.parse::<i64>().ok().zip(high.parse().ok()),
        low.parse::<f64>().ok().zip(high.parse().ok()),
    ) {
        (Some((low, high)), _) if !matches!(own, Domain::Real { .. }) => {
            (low < high).then_some(Domain::Whole { low, high })
        }
        _ if matches!(own, Domain::Whole { .. }) => {
            return Err("both ends must be whole numbers, like its default".to_owned());
        }
        (_, Some((low, high))) => {
            (low < high && high - low < 1e100).then_some(Domain::Real { low, high })
        }
        _ => None,
    };
    domain.ok_or_else(|| "LOW and HIGH must be numbers, and LOW the smaller".to_owned())
}

/// The median size of the real parameters, which stands in for that of one that starts at zero.
fn usual_size(declared: &[Declared]) -> f64 {
    let reals = declared.iter().filter(|parameter| matches!(parameter.domain, Domain::Real { .. }));
    let starts = reals.filter_map(|parameter| parameter.start.as_ref()?.parse::<f64>().ok());
    let sizes: Vec<f64> = starts.map(f64::abs).filter(|&size| size > 0.0).collect();
    match_stats::Summary::of(&sizes).map_or(1.0, |summary| summary.median)
}

#[test]
fn a_damaged_range_is_refused_or_gives_a_bot() {
    let bot: BotSpec<pyrat_rules::PyRat> = "me.py".parse().unwrap();
    mangle::fuzz(&["x=-1.5..2e3", "x=1..8", "x=bold,shy"], 2000, |bytes| {
        let request = String::from_utf8_lossy(bytes).into_owned();
        let Ok(space) = Space::new(&bot, Vec::new(), &[request]) else { return false };
        assert!(space.axes[0].spread.is_finite());
        assert!(space.all_points(64).is_none_or(|points| points.len() <= 64));
        space.bot_at(&space.centre()).is_ok()
    });
}
