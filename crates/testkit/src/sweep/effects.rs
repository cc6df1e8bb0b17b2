//! What the call itself does agrees with its annotations.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Probe;
use super::state::State;
use crate::Failure;

impl Probe<'_> {
    /// Makes the real call, and gives its result.
    pub(super) async fn effects(&self) -> Result<Value, Failure> {
        let labels = self.tool.annotations;
        if !labels.read_only {
            self.dry_run().await;
        }
        let before = self.state().await;
        let result = self.send(self.client, self.arguments.clone()).await?;
        let after = self.state().await;
        if labels.read_only {
            if let Some(changed) = after.differences(&before, true) {
                self.find(format_args!("it is read-only, but changed {changed}"));
            }
            return Ok(result);
        }
        self.audited(&before, &after);
        if !labels.destructive {
            self.deletes_nothing(&before, &after);
        }
        self.app.run_jobs().await;
        let settled = self.state().await;
        if !labels.open_world {
            self.mails_only_members(&before, &settled);
        }
        if labels.idempotent {
            // It may be refused this time, as deleting twice is. Only what it leaves counts.
            self.send(self.client, self.arguments.clone()).await.ok();
            self.app.run_jobs().await;
            if let Some(changed) = self.state().await.differences(&settled, false) {
                self.find(format_args!("it is idempotent, but a second call changed {changed}"));
            }
        }
        Ok(result)
    }

    async fn dry_run(&self) {
        let before = self.state().await;
        match self.send(self.client, self.with("dryRun", true)).await {
            Ok(result) => self.check_result(&result),
            Err(failure) => self.find(format_args!("a dry run fails: {failure}")),
        }
        if let Some(changed) = self.state().await.differences(&before, true) {
            self.find(format_args!("a dry run changed {changed}"));
        }
    }

    fn list_tables(&self) -> impl Iterator<Item = &'static str> {
        let tables = self.app.gate().registry().tables().into_iter();
        tables.map(|(_, table)| table.name.as_str()).filter(|name| !name.starts_with("audit_"))
    }

    fn audited(&self, before: &State, after: &State) {
        if !after.beyond(before, "audit_events").any(|event| event["tool"] == self.tool.name) {
            self.find("it leaves no audit event");
        }
        let recorded: BTreeSet<_> =
            after.beyond(before, "audit_records").map(|row| &row["record_id"]).collect();
        for table in self.list_tables() {
            let mut written = after.beyond(before, table).chain(before.beyond(after, table));
            if written.any(|row| !recorded.contains(&row["id"])) {
                self.find(format_args!("its audit event leaves out a row of {table}"));
            }
        }
    }

    fn deletes_nothing(&self, before: &State, after: &State) {
        let lost_rows = self.list_tables().filter(|table| {
            let kept: BTreeSet<_> = after.rows(table).map(|row| &row["id"]).collect();
            before.rows(table).any(|row| !kept.contains(&row["id"]))
        });
        let lost_files = before.files.keys().filter(|path| !after.files.contains_key(*path));
        for lost in
            lost_rows.map(Into::into).chain(lost_files.map(|path| path.display().to_string()))
        {
            self.find(format_args!("it is not destructive, but deleted from {lost}"));
        }
    }

    fn mails_only_members(&self, before: &State, after: &State) {
        let area = self.area().unwrap_or_default().to_string();
        let members = after.rows("members").filter(|member| member["area_id"] == area);
        let known: BTreeSet<_> =
            members.filter_map(|member| member.get("email")).map(String::as_str).collect();
        let sent = after
            .files
            .iter()
            .filter(|(path, _)| path.starts_with("outbox") && !before.files.contains_key(*path));
        for (_, mail) in sent {
            let mail = String::from_utf8_lossy(mail).replace("\r\n ", " ");
            let to = mail.lines().take_while(|line| !line.is_empty()).filter(|line| {
                ["To:", "Cc:", "Bcc:"].iter().any(|header| line.starts_with(header))
            });
            let words = to.flat_map(|line| line.split([' ', ',', '<', '>', '"']));
            for address in words.filter(|word| word.contains('@') && !known.contains(word)) {
                self.find(format_args!(
                    "it is not open-world, but mails {address}, who is no member"
                ));
            }
        }
    }
}
