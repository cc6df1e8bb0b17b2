//! The figures, and how they stand against the targets.

use std::fmt::{self, Display, Formatter};

use anyhow::{Result, bail};
use serde::Serialize;

use crate::fairness::Fared;
use crate::measure::{Measured, Spread};
use crate::side::{AREAWAY, DIRECT, FASTMCP, PEERS};
use crate::work::Work;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Report {
    measured: Vec<Measured>,
    /// After each tenth of the long run.
    memory_mb: Vec<f64>,
    fairness: Vec<Fared>,
    targets: Vec<Target>,
}

#[derive(Serialize)]
struct Target {
    what: String,
    value: f64,
    bound: Bound,
    met: bool,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
enum Bound {
    AtLeast(f64),
    AtMost(f64),
}

use Bound::{AtLeast, AtMost};

impl Report {
    /// Adds one work as Areaway and its rivals did it.
    pub(crate) fn add_race(&mut self, work: Work, measured: Vec<Measured>) {
        let of = |name: &str| measured.iter().find(|it| it.side == name);
        let calls = |name| of(name).map_or(f64::NAN, |it| it.calls_per_second.median);
        let cpu = |name| of(name).map_or(f64::NAN, |it| it.server_cpu_us.median);
        let [first, second] = PEERS;
        let faster = calls(AREAWAY) / calls(first).max(calls(second));
        let faster = |bound| ("calls a second over the best peer's", faster, AtLeast(bound));
        let lighter = cpu(first).min(cpu(second)) / cpu(AREAWAY);
        let lighter = |bound| ("the best peer's CPU over ours", lighter, AtLeast(bound));
        let postgres_cpu = of(AREAWAY).map_or(f64::NAN, |it| it.postgres_cpu_us.median);
        let targets = match work {
            Work::Ping => {
                vec![faster(10.0), ("PostgreSQL's CPU in µs", postgres_cpu, AtMost(10.0))]
            }
            Work::Listing => vec![faster(25.0)],
            Work::Contacts => vec![lighter(5.0)],
            Work::Cards => vec![faster(3.0)],
            Work::Create => vec![faster(2.5)],
            _ => Vec::new(),
        };
        for (what, value, bound) in targets {
            self.judge(format!("{work:?}: {what}"), value, bound);
        }
        self.measured.extend(measured);
    }

    /// These figures have no target, since they depend on the disk.
    pub(crate) fn add_with_fsync(&mut self, measured: Vec<Measured>) {
        for mut it in measured {
            it.side += ", fsync on";
            self.measured.push(it);
        }
    }

    /// Adds one work on a database, and on another of ten times its size.
    pub(crate) fn add_growth(&mut self, work: Work, database: &str, measured: Vec<Measured>) {
        let ratio = measured[1].p50_ms.median / measured[0].p50_ms.median;
        self.judge(format!("{work:?}: p50 at ten times the rows, {database}"), ratio, AtMost(1.5));
        self.measured.extend(measured);
    }

    /// Adds one work as it went directly and through each proxy.
    pub(crate) fn add_proxy(&mut self, work: Work, measured: Vec<Measured>) {
        let of = |name: &str| measured.iter().find(|it| it.side == name);
        let calls = |name| of(name).map_or(f64::NAN, |it| it.calls_per_second.median);
        let p50 = |name| of(name).map_or(f64::NAN, |it| it.p50_ms.median);
        if work == Work::ProxiedAlone {
            let added = p50(AREAWAY) - p50(DIRECT);
            self.judge(format!("{work:?}: ms added to the p50"), added, AtMost(0.5));
        } else {
            let faster = calls(AREAWAY) / calls(FASTMCP);
            self.judge(format!("{work:?}: calls a second over FastMCP's"), faster, AtLeast(10.0));
        }
        self.measured.extend(measured);
    }

    pub(crate) fn add_long_listing(&mut self, mb: f64) {
        self.judge(
            "Peak memory in MB, listing 1,000 tools of 50 servers".into(),
            mb,
            AtMost(100.0),
        );
    }

    pub(crate) fn add_peak(&mut self, database: &str, mb: f64) {
        self.judge(format!("Peak memory in MB, {database}"), mb, AtMost(80.0));
    }

    /// The first samples are left out of the judgement, since caches are still filling.
    pub(crate) fn add_long_run(&mut self, samples: Vec<f64>) {
        let growth = samples[samples.len() - 1] / samples[1];
        self.judge("Memory at the end over that after a fifth".into(), growth, AtMost(1.1));
        self.memory_mb = samples;
    }

    pub(crate) fn add_fairness(&mut self, fared: Fared) {
        let what = format!("{:?}: the quiet member's p99 in ms, {}", fared.abuse, fared.database);
        self.judge(what, fared.p99_ms, AtMost((3.0 * fared.idle_p99_ms).max(250.0).round()));
        self.fairness.push(fared);
    }

    /// Times depend on the machine, but an error for the quiet member is a fault on any.
    pub(crate) fn check_fairness(&self) -> Result<()> {
        for Fared { database, abuse, errors, .. } in &self.fairness {
            if let Some(error) = errors.first() {
                bail!("beside {abuse:?} on {database}, the quiet member was told: {error}");
            }
        }
        Ok(())
    }

    fn judge(&mut self, what: String, value: f64, bound: Bound) {
        let met = match bound {
            AtLeast(least) => value >= least,
            AtMost(most) => value <= most,
        };
        self.targets.push(Target { what, value, bound, met });
    }
}

impl Display for Spread {
    fn fmt(&self, to: &mut Formatter<'_>) -> fmt::Result {
        let (Self { median, min, max }, places) =
            (self, usize::from(self.median < 20.0) + usize::from(self.median < 1.0));
        write!(to, "{median:.places$} ({min:.places$}–{max:.places$})")
    }
}

impl Display for Report {
    fn fmt(&self, to: &mut Formatter<'_>) -> fmt::Result {
        let head = "Work | Server | Calls/s | p50 ms | p99 ms | CPU µs | PostgreSQL µs | MB";
        if !self.measured.is_empty() {
            writeln!(to, "| {head} |\n{}|", "|---".repeat(8))?;
        }
        for it in &self.measured {
            write!(to, "| {:?} | {} | {} ", it.work, it.side, it.calls_per_second)?;
            write!(to, "| {} | {} | {} ", it.p50_ms, it.p99_ms, it.server_cpu_us)?;
            writeln!(to, "| {} | {} |", it.postgres_cpu_us, it.memory_mb)?;
        }
        if !self.memory_mb.is_empty() {
            writeln!(to, "\nMB over the long run: {:.1?}", self.memory_mb)?;
        }
        if !self.fairness.is_empty() {
            let head = "Abuse | Database | Requests | Errors | p99 ms | Idle p99 ms | Peak MB";
            writeln!(to, "\n| {head} |\n{}|", "|---".repeat(7))?;
        }
        for it in &self.fairness {
            let peak = it.peak_mb.map_or("died".into(), |mb| format!("{mb:.0}"));
            write!(to, "| {:?} | {} | {} | {} ", it.abuse, it.database, it.calls, it.errors.len())?;
            writeln!(to, "| {:.0} | {:.0} | {peak} |", it.p99_ms, it.idle_p99_ms)?;
        }
        writeln!(to, "\n| Target | Measured | Wanted | |\n{}|", "|---".repeat(4))?;
        self.targets.iter().try_for_each(|Target { what, value, bound, met }| {
            let wanted = match bound {
                AtLeast(least) => format!("≥ {least}"),
                AtMost(most) => format!("≤ {most}"),
            };
            let verdict = if *met { "met" } else { "missed" };
            writeln!(to, "| {what} | {value:.2} | {wanted} | {verdict} |")
        })
    }
}
