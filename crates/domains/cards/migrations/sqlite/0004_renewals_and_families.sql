-- SQLite cannot add a foreign key of two columns, so the table is rebuilt.
CREATE TABLE "cards_new" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "title_fold" TEXT NOT NULL,
    "workflow_id" TEXT NOT NULL,
    "stage_id" TEXT NOT NULL,
    "stage_entered_at" INTEGER NOT NULL,
    "description" TEXT,
    "description_fold" TEXT,
    "counterparty_id" TEXT,
    "assignee_id" TEXT,
    "author_id" TEXT NOT NULL,
    "value" INTEGER,
    "currency" TEXT,
    "currency_fold" TEXT,
    "due_date" TEXT,
    "effective_date" TEXT,
    "end_date" TEXT,
    "notice_date" TEXT,
    "notice_period" TEXT,
    "notice_period_fold" TEXT,
    "term" TEXT,
    "term_fold" TEXT,
    "auto_renewal" INTEGER,
    "jurisdiction" TEXT,
    "jurisdiction_fold" TEXT,
    "answers" TEXT,
    "confidential" INTEGER NOT NULL,
    "unmet_requirements" TEXT,
    "signed_at" INTEGER,
    "end_date_derived" INTEGER,
    "notice_date_derived" INTEGER,
    "parent_id" TEXT,
    "relationship" TEXT,
    "renewal_term" TEXT,
    "renewal_term_fold" TEXT,
    "notice_given_on" TEXT,
    "renews_on" TEXT,
    "date_problem" TEXT,
    "date_problem_fold" TEXT,
    "agreed_end_date" TEXT,
    "agreed_notice_date" TEXT,
    "notice_term_end" TEXT,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "workflow_id") REFERENCES "workflows" (area_id, id),
    FOREIGN KEY (area_id, "stage_id") REFERENCES "stages" (area_id, id),
    FOREIGN KEY (area_id, "counterparty_id") REFERENCES "contacts" (area_id, id),
    FOREIGN KEY (area_id, "parent_id") REFERENCES "cards" (area_id, id),
    FOREIGN KEY ("assignee_id") REFERENCES "users" (id),
    FOREIGN KEY ("author_id") REFERENCES "users" (id)
) STRICT;
INSERT INTO "cards_new" (
    area_id, id, created_at, updated_at, title, title_fold, workflow_id, stage_id,
    stage_entered_at, description, description_fold, counterparty_id, assignee_id, author_id,
    value, currency, currency_fold, due_date, effective_date, end_date, notice_date,
    notice_period, notice_period_fold, term, term_fold, auto_renewal, jurisdiction,
    jurisdiction_fold, answers, confidential, unmet_requirements, signed_at, end_date_derived,
    notice_date_derived)
SELECT
    area_id, id, created_at, updated_at, title, title_fold, workflow_id, stage_id,
    stage_entered_at, description, description_fold, counterparty_id, assignee_id, author_id,
    value, currency, currency_fold, due_date, effective_date, end_date, notice_date,
    notice_period, notice_period_fold, term, term_fold, auto_renewal, jurisdiction,
    jurisdiction_fold, answers, confidential, unmet_requirements, signed_at, end_date_derived,
    notice_date_derived
FROM "cards";
DROP TABLE "cards";
ALTER TABLE "cards_new" RENAME TO "cards";
CREATE INDEX cards_title_idx ON "cards" (area_id, "title_fold", id);
CREATE INDEX cards_workflow_id_idx ON "cards" (area_id, "workflow_id", id);
CREATE INDEX cards_stage_id_idx ON "cards" (area_id, "stage_id", id);
CREATE INDEX cards_counterparty_id_idx ON "cards" (area_id, "counterparty_id", id);
CREATE INDEX cards_assignee_id_idx ON "cards" (area_id, "assignee_id", id);
CREATE INDEX cards_due_date_idx ON "cards" (area_id, "due_date", id);
CREATE INDEX cards_end_date_idx ON "cards" (area_id, "end_date", id);
CREATE INDEX cards_notice_date_idx ON "cards" (area_id, "notice_date", id);
CREATE INDEX cards_inbox_idx ON "cards" (area_id, "assignee_id", "stage_entered_at", id);
CREATE INDEX cards_parent_id_idx ON "cards" (area_id, "parent_id", id);
CREATE INDEX cards_renews_on_idx ON "cards" (area_id, "renews_on", id);

CREATE TABLE "renewals" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "card_id" TEXT NOT NULL,
    "renewed_on" TEXT NOT NULL,
    "end_date" TEXT NOT NULL,
    "notice_date" TEXT,
    "withdrawn" INTEGER,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id)
) STRICT;
CREATE INDEX renewals_card_id_idx ON "renewals" (area_id, "card_id", id);

CREATE TABLE "card_reminders" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "card_id" TEXT NOT NULL,
    "notice_date" TEXT NOT NULL,
    "days" INTEGER NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id)
) STRICT;
CREATE INDEX card_reminders_card_id_idx ON "card_reminders" (area_id, "card_id", id);
CREATE INDEX card_reminders_notice_date_idx ON "card_reminders" (area_id, "notice_date", id);
