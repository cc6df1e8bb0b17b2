CREATE TABLE "cards" (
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
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "workflow_id") REFERENCES "workflows" (area_id, id),
    FOREIGN KEY (area_id, "stage_id") REFERENCES "stages" (area_id, id),
    FOREIGN KEY (area_id, "counterparty_id") REFERENCES "contacts" (area_id, id),
    FOREIGN KEY ("assignee_id") REFERENCES "users" (id),
    FOREIGN KEY ("author_id") REFERENCES "users" (id)
) STRICT;
CREATE INDEX cards_title_idx ON "cards" (area_id, "title_fold", id);
CREATE INDEX cards_workflow_id_idx ON "cards" (area_id, "workflow_id", id);
CREATE INDEX cards_stage_id_idx ON "cards" (area_id, "stage_id", id);
CREATE INDEX cards_counterparty_id_idx ON "cards" (area_id, "counterparty_id", id);
CREATE INDEX cards_assignee_id_idx ON "cards" (area_id, "assignee_id", id);
CREATE INDEX cards_due_date_idx ON "cards" (area_id, "due_date", id);
CREATE INDEX cards_end_date_idx ON "cards" (area_id, "end_date", id);
CREATE INDEX cards_notice_date_idx ON "cards" (area_id, "notice_date", id);

CREATE TABLE "comments" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "card_id" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "text_fold" TEXT NOT NULL,
    "author_id" TEXT NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id),
    FOREIGN KEY ("author_id") REFERENCES "users" (id)
) STRICT;
CREATE INDEX comments_card_id_idx ON "comments" (area_id, "card_id", id);

CREATE TABLE "card_participants" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "card_id" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id),
    FOREIGN KEY ("user_id") REFERENCES "users" (id)
) STRICT;
CREATE INDEX card_participants_card_id_idx ON "card_participants" (area_id, "card_id", id);

-- The inbox reads one person's cards, longest waiting first.
CREATE INDEX cards_inbox_idx ON "cards" (area_id, "assignee_id", "stage_entered_at", id);
-- Every read of a confidential card asks whether the caller takes part in it.
CREATE UNIQUE INDEX card_participants_key ON "card_participants" (area_id, "user_id", "card_id");
