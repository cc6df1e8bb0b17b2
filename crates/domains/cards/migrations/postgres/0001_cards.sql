CREATE TABLE "cards" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "title" text COLLATE "C" NOT NULL,
    "title_fold" text COLLATE "C" NOT NULL,
    "workflow_id" uuid NOT NULL,
    "stage_id" uuid NOT NULL,
    "stage_entered_at" timestamptz NOT NULL,
    "description" text COLLATE "C",
    "description_fold" text COLLATE "C",
    "counterparty_id" uuid,
    "assignee_id" uuid,
    "author_id" uuid NOT NULL,
    "value" bigint,
    "currency" text COLLATE "C",
    "currency_fold" text COLLATE "C",
    "due_date" date,
    "effective_date" date,
    "end_date" date,
    "notice_date" date,
    "notice_period" text COLLATE "C",
    "notice_period_fold" text COLLATE "C",
    "term" text COLLATE "C",
    "term_fold" text COLLATE "C",
    "auto_renewal" boolean,
    "jurisdiction" text COLLATE "C",
    "jurisdiction_fold" text COLLATE "C",
    "answers" json,
    "confidential" boolean NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "workflow_id") REFERENCES "workflows" (area_id, id),
    FOREIGN KEY (area_id, "stage_id") REFERENCES "stages" (area_id, id),
    FOREIGN KEY (area_id, "counterparty_id") REFERENCES "contacts" (area_id, id),
    FOREIGN KEY ("assignee_id") REFERENCES "users" (id),
    FOREIGN KEY ("author_id") REFERENCES "users" (id)
);
CREATE INDEX cards_title_idx ON "cards" (area_id, "title_fold", id);
CREATE INDEX cards_workflow_id_idx ON "cards" (area_id, "workflow_id", id);
CREATE INDEX cards_stage_id_idx ON "cards" (area_id, "stage_id", id);
CREATE INDEX cards_counterparty_id_idx ON "cards" (area_id, "counterparty_id", id);
CREATE INDEX cards_assignee_id_idx ON "cards" (area_id, "assignee_id", id);
CREATE INDEX cards_due_date_idx ON "cards" (area_id, "due_date", id);
CREATE INDEX cards_end_date_idx ON "cards" (area_id, "end_date", id);
CREATE INDEX cards_notice_date_idx ON "cards" (area_id, "notice_date", id);

CREATE TABLE "comments" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "card_id" uuid NOT NULL,
    "text" text COLLATE "C" NOT NULL,
    "text_fold" text COLLATE "C" NOT NULL,
    "author_id" uuid NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id),
    FOREIGN KEY ("author_id") REFERENCES "users" (id)
);
CREATE INDEX comments_card_id_idx ON "comments" (area_id, "card_id", id);

CREATE TABLE "card_participants" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "card_id" uuid NOT NULL,
    "user_id" uuid NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id),
    FOREIGN KEY ("user_id") REFERENCES "users" (id)
);
CREATE INDEX card_participants_card_id_idx ON "card_participants" (area_id, "card_id", id);

-- The inbox reads one person's cards, longest waiting first.
CREATE INDEX cards_inbox_idx ON "cards" (area_id, "assignee_id", "stage_entered_at", id);
-- Every read of a confidential card asks whether the caller takes part in it.
CREATE UNIQUE INDEX card_participants_key ON "card_participants" (area_id, "user_id", "card_id");
