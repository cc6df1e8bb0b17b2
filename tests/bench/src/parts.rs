//! The parts of a run, and which servers meet in each.

use anyhow::Result;

use crate::data::Size;
use crate::machine::memory;
use crate::measure::Until;
use crate::report::Report;
use crate::side::{AREAWAY, AXUM, RMCP, Side};
use crate::work::Work::{self, *};
use crate::{Bench, Part};

impl Bench {
    pub(crate) async fn run(
        &self,
        parts: &[Part],
        databases: &[String],
        sizes: [Size; 2],
        calls: u64,
        report: &mut Report,
    ) -> Result<()> {
        let has = |part| parts.contains(&part);
        let mut small = None;
        if has(Part::Race) || has(Part::Postgres) {
            small = Some(self.gateway(AREAWAY, &databases[0], sizes[0]).await?);
        }
        if has(Part::Postgres) || has(Part::Memory) {
            let large = self.gateway("Areaway, 10×", &databases[1], sizes[1]).await?;
            if let Some(small) = small.as_ref().filter(|_| has(Part::Postgres)) {
                self.growth("PostgreSQL", [small, &large], report).await?;
            }
            if has(Part::Memory) {
                self.long_run(&large, calls, report).await?;
            }
            report.add_peak("PostgreSQL", memory(large.process.id(), "VmHWM")?);
        }
        // Last on this database, since it adds rows.
        if let Some(small) = small.filter(|_| has(Part::Race)) {
            self.race(&small, &databases[0], report).await?;
        }
        let url = |name| format!("sqlite://{}/{name}.db", self.folder.path().display());
        if has(Part::Sqlite) {
            let small = self.gateway("SQLite", &url("small"), sizes[0]).await?;
            let large = self.gateway("SQLite, 10×", &url("large"), sizes[1]).await?;
            self.growth("SQLite", [&small, &large], report).await?;
            report.add_peak("SQLite", memory(large.process.id(), "VmHWM")?);
        }
        if has(Part::Proxy) {
            self.proxy(report).await?;
        }
        if has(Part::Fairness) {
            self.fairness("SQLite", &url("fairness"), sizes[0], report).await?;
            self.fairness("PostgreSQL", &databases[2], sizes[0], report).await?;
            report.check_fairness()?;
        }
        Ok(())
    }

    async fn race(&self, gateway: &Side, database: &str, report: &mut Report) -> Result<()> {
        let rivals = self.rivals(gateway, database).await?;
        for work in self.chosen([Ping, AreaPing, Listing, Contacts, Cards, Create]) {
            let takes_part = |side: &&Side| match side.name.as_str() {
                RMCP => matches!(work, Ping | AreaPing | Listing),
                AXUM => work == Contacts,
                _ => true,
            };
            let sides: Vec<_> = [gateway].into_iter().chain(&rivals).filter(takes_part).collect();
            self.compare(work, &sides).await?;
            report.add_race(work, self.in_turns(work, &sides).await?);
        }
        Ok(())
    }

    /// Without the peers: they retry a conflict with no pause, and can run out of attempts here.
    pub(crate) async fn with_fsync(
        &self,
        database: &str,
        size: Size,
        report: &mut Report,
    ) -> Result<()> {
        if !self.is_chosen(Create) {
            return Ok(());
        }
        let gateway = self.gateway(AREAWAY, database, size).await?;
        report.add_with_fsync(self.in_turns(Create, &[&gateway]).await?);
        Ok(())
    }

    async fn growth(&self, database: &str, sides: [&Side; 2], report: &mut Report) -> Result<()> {
        for work in self.chosen([Contacts, Cards, RareWord, CommonWord, Inbox, Listing]) {
            report.add_growth(work, database, self.in_turns(work, &sides).await?);
        }
        Ok(())
    }

    async fn long_run(&self, side: &Side, calls: u64, report: &mut Report) -> Result<()> {
        eprintln!("Random: {calls} calls");
        let mut samples = Vec::new();
        for _ in 0..10 {
            self.load(side, Random, Until::Calls(calls / 10)).await?;
            samples.push(memory(side.process.id(), "VmRSS")?);
        }
        report.add_long_run(samples);
        Ok(())
    }

    fn chosen(&self, all: [Work; 6]) -> impl Iterator<Item = Work> {
        all.into_iter().filter(|work| self.is_chosen(*work))
    }

    fn is_chosen(&self, work: Work) -> bool {
        self.only.is_empty() || self.only.contains(&work)
    }
}
