//! The learning curve, as an SVG picture.

use super::progress::Snapshot;

/// The edges of the plot, in a picture of 640 by 360.
const LEFT: f64 = 64.0;
const RIGHT: f64 = 620.0;
const TOP: f64 = 20.0;
const BOTTOM: f64 = 310.0;

/// Round numbers from at most `low` to at least `high`.
struct Axis {
    ticks: Vec<f64>,
    /// The places of the first and the last in the picture.
    ends: [f64; 2],
    decimals: usize,
}

impl Axis {
    fn new(low: f64, high: f64, ends: [f64; 2]) -> Self {
        let least = (high - low) / 8.0;
        let power = 10_f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0].map(|it| it * power).into_iter().find(|&it| it >= least);
        let step = step.unwrap_or(10.0 * power);
        let ticks = ((low / step).floor() as i64..=(high / step).ceil() as i64)
            .map(|tick| tick as f64 * step)
            .collect();
        Self { ticks, ends, decimals: (-step.log10()).ceil() as usize }
    }

    fn place(&self, value: f64) -> f64 {
        let (first, last) = (self.ticks[0], self.ticks[self.ticks.len() - 1]);
        let place = self.ends[0] + (value - first) / (last - first) * (self.ends[1] - self.ends[0]);
        place.round()
    }
}

/// Each snapshot's lead over the start with its interval, by the samples that it had learnt from.
pub(super) fn draw(snapshots: &[Snapshot]) -> String {
    let millions = |snapshot: &Snapshot| snapshot.samples as f64 / 1e6;
    let figures =
        || snapshots.iter().flat_map(|it| [it.elo.lead, it.elo.low, it.elo.high]).flatten();
    let across = Axis::new(0.0, snapshots.iter().map(millions).fold(1e-3, f64::max), [LEFT, RIGHT]);
    let up =
        Axis::new(figures().fold(0.0, f64::min), figures().fold(10.0, f64::max), [BOTTOM, TOP]);

    let mut marks = Vec::new();
    for &tick in &up.ticks {
        let y = up.place(tick);
        marks.push(format!(r##"<path d="M{LEFT} {y}H{RIGHT}" stroke="#ddd"/>"##));
        marks.push(format!(r#"<text x="56" y="{y}" dy="4" text-anchor="end">{tick:.0}</text>"#));
    }
    for &tick in &across.ticks {
        let (x, decimals) = (across.place(tick), across.decimals);
        marks.push(format!(r#"<text x="{x}" y="328">{tick:.decimals$}</text>"#));
    }
    let mut line = format!("M{LEFT} {}", up.place(0.0));
    for snapshot in snapshots {
        let Some(lead) = snapshot.elo.lead else { continue };
        let (x, y) = (across.place(millions(snapshot)), up.place(lead));
        let low = snapshot.elo.low.map_or(BOTTOM, |low| up.place(low));
        let high = snapshot.elo.high.map_or(TOP, |high| up.place(high));
        line += &format!("L{x} {y}");
        marks.push(format!(r##"<path d="M{x} {low}V{high}" stroke="#8ab4dd" stroke-width="2"/>"##));
        marks.push(format!(r##"<circle cx="{x}" cy="{y}" r="3.5" fill="#1c5a96"/>"##));
    }
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 360" font-family="sans-serif" font-size="13" text-anchor="middle">
<rect width="640" height="360" fill="#fff"/>
{}
<path d="{line}" fill="none" stroke="#1c5a96" stroke-width="2"/>
<text x="342" y="350">Millions of samples</text>
<text transform="translate(18 165) rotate(-90)">Elo over the start</text>
</svg>
"##,
        marks.join("\n")
    )
}

#[cfg(test)]
mod tests {
    use super::super::progress::Elo;
    use super::*;

    #[test]
    fn a_snapshot_lies_at_its_samples_and_its_lead() {
        let snapshot = |samples, lead: Option<f64>| {
            let elo = Elo { lead, low: lead.map(|it| it - 10.0), high: lead.map(|it| it + 10.0) };
            Snapshot { round: 1, samples, elo, leagues: Default::default() }
        };
        let svg = draw(&[snapshot(20_000_000, Some(40.0)), snapshot(40_000_000, Some(70.0))]);
        assert!(svg.contains(r#"cx="342" cy="165""#) && svg.contains("M620 93V20"), "{svg}");
        let unknown = draw(&[snapshot(0, None)]);
        assert!(!unknown.contains("NaN") && !unknown.contains("<circle"));
    }

    #[test]
    fn an_interval_without_a_bound_runs_to_the_edge() {
        let elo = Elo { lead: Some(-191.0), low: None, high: Some(42.0) };
        let snapshot = Snapshot { round: 1, samples: 40_000_000, elo, leagues: Default::default() };
        let svg = draw(&[snapshot]);
        assert!(svg.contains(r#"cy="300""#) && svg.contains("M620 310V29"), "{svg}");
    }
}
