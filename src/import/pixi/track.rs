//! A number or a colour over a particle's life, and the few keys that stand for it.

use glam::DVec3;

use super::json::Json;
use crate::color::Color;
use crate::error::Result;

/// The parts of a life at which a track is compared with its keys.
const STEPS: usize = 200;
/// Keys are added until they are this near to the track, as a share of its peak.
const TOLERANCE: f64 = 0.005;

/// Bends time by quadratic Bézier curves of equal length. Each is a start, a control point and an end.
#[derive(Clone, Debug, Default)]
pub(super) struct Ease(Vec<[f64; 3]>);

impl Ease {
    pub fn read(json: &Json<'_>) -> Result<Self> {
        if !json.is_given() {
            return Ok(Self::default());
        }
        let segment =
            |it: Json<'_>| Ok([it.get("s").number()?, it.get("cp").number()?, it.get("e").number()?]);
        json.items()?.map(segment).collect::<Result<_>>().map(Self)
    }

    fn apply(&self, time: f64) -> f64 {
        let Some(last) = self.0.len().checked_sub(1) else { return time };
        let place = time * self.0.len() as f64;
        let index = (place as usize).min(last);
        let ([start, control, end], t) = (self.0[index], place - index as f64);
        start + t * (2.0 * (1.0 - t) * (control - start) + t * (end - start))
    }
}

/// Reads one value of a track. A number is in all three parts.
pub(super) type Reader = fn(&Json<'_>) -> Result<DVec3>;

pub(super) fn number(json: &Json<'_>) -> Result<DVec3> {
    json.number().map(DVec3::splat)
}

pub(super) fn color(json: &Json<'_>) -> Result<DVec3> {
    let text = json.value.as_str().unwrap_or_default().trim().to_lowercase();
    let digits = text.trim_start_matches('#').trim_start_matches("0x");
    // Of eight digits the first two are an alpha, which Pixi does not use.
    let digits = digits.get(2..).filter(|rest| rest.len() == 6).unwrap_or(digits);
    let Color { r, g, b, .. } =
        digits.parse().map_err(|_| json.expected(r##"a colour, such as "#ff8000""##))?;
    Ok(DVec3::from([r, g, b].map(f64::from)) / 255.0)
}

#[derive(Clone, Debug)]
pub(super) struct Track {
    /// At least one value, each after its time.
    keys: Vec<(f64, DVec3)>,
    is_stepped: bool,
    ease: Ease,
}

impl Track {
    pub fn steady(value: DVec3) -> Self {
        Self { keys: vec![(0.0, value)], is_stepped: false, ease: Ease::default() }
    }

    /// It has a `list`, or a `start` and an `end`.
    pub fn read(json: &Json<'_>, value: Reader) -> Result<Self> {
        let list = json.get("list");
        if !list.is_given() {
            let (start, end) = (value(&json.get("start"))?, json.get("end"));
            let end = if end.is_given() || end.is_null { value(&end)? } else { start };
            return Ok(Self { keys: vec![(0.0, start), (1.0, end)], ..Self::steady(start) });
        }
        let key = |it: Json<'_>| Ok((it.get("time").number()?, value(&it.get("value"))?));
        let mut keys: Vec<_> = list.items()?.map(key).collect::<Result<_>>()?;
        let mut is_stepped = json.get("isStepped").flag()?;
        match keys[..] {
            [] => return Err(list.expected("a list of values")),
            // Pixi takes these two for a plain line.
            [(_, start), (1.0.., end), ..] => (keys, is_stepped) = (vec![(0.0, start), (1.0, end)], false),
            _ => keys.sort_by(|a, b| a.0.total_cmp(&b.0)),
        }
        Ok(Self { keys, is_stepped, ease: Ease::read(&json.get("ease"))? })
    }

    pub fn start(&self) -> f64 {
        self.keys[0].1.x
    }

    pub fn is_steady(&self) -> bool {
        self.keys.iter().all(|key| key.1 == self.keys[0].1)
    }

    fn at(&self, time: f64) -> DVec3 {
        let time = self.ease.apply(time);
        let next = self.keys.partition_point(|key| key.0 < time);
        if self.is_stepped || self.keys.len() == 1 {
            return self.keys[next.saturating_sub(1)].1;
        }
        let next = next.clamp(1, self.keys.len() - 1);
        let [(start, from), (end, to)] = [self.keys[next - 1], self.keys[next]];
        // An ease may carry it past its ends, but a list that stops early holds its last value.
        let time = if end < 1.0 { time.min(end) } else { time };
        if end - start > 1e-9 { from.lerp(to, (time - start) / (end - start)) } else { to }
    }

    /// Its values at even steps of a life, under the ease of its emitter.
    pub fn samples(&self, ease: &Ease) -> Vec<DVec3> {
        (0..=STEPS).map(|step| self.at(ease.apply(step as f64 / STEPS as f64))).collect()
    }
}

/// At most `most` keys for samples from 0 to 1, and how far they miss them. The worst miss gets the next key.
pub(super) fn fit(samples: &[DVec3], most: usize) -> (Vec<(f32, DVec3)>, f64) {
    let mut steps = vec![0, STEPS];
    loop {
        let misses = steps.windows(2).flat_map(|pair| {
            let [from, to] = [pair[0], pair[1]];
            let line =
                move |step: usize| samples[from].lerp(samples[to], (step - from) as f64 / (to - from) as f64);
            (from..to).map(move |step| (step, (line(step) - samples[step]).abs().max_element()))
        });
        let (step, miss) = misses.fold((0, 0.0), |worst, it| if it.1 > worst.1 + 1e-9 { it } else { worst });
        if miss <= TOLERANCE || steps.len() == most {
            return (steps.iter().map(|&step| (step as f32 / STEPS as f32, samples[step])).collect(), miss);
        }
        steps.insert(steps.partition_point(|&other| other < step), step);
    }
}
