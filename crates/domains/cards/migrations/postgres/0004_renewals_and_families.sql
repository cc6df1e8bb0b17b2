ALTER TABLE "cards" ADD COLUMN "parent_id" uuid;
ALTER TABLE "cards" ADD COLUMN "relationship" text COLLATE "C";
ALTER TABLE "cards" ADD COLUMN "renewal_term" text COLLATE "C";
ALTER TABLE "cards" ADD COLUMN "renewal_term_fold" text COLLATE "C";
ALTER TABLE "cards" ADD COLUMN "notice_given_on" date;
ALTER TABLE "cards" ADD COLUMN "renews_on" date;
ALTER TABLE "cards" ADD COLUMN "date_problem" text COLLATE "C";
ALTER TABLE "cards" ADD COLUMN "date_problem_fold" text COLLATE "C";
ALTER TABLE "cards" ADD COLUMN "agreed_end_date" date;
ALTER TABLE "cards" ADD COLUMN "agreed_notice_date" date;
ALTER TABLE "cards" ADD COLUMN "notice_term_end" date;
ALTER TABLE "cards" ADD FOREIGN KEY (area_id, "parent_id") REFERENCES "cards" (area_id, id);
CREATE INDEX cards_parent_id_idx ON "cards" (area_id, "parent_id", id);
CREATE INDEX cards_renews_on_idx ON "cards" (area_id, "renews_on", id);
COMMENT ON COLUMN "cards"."relationship" IS 'choice ["amendment","order","renewal"]';
COMMENT ON COLUMN "cards"."renewal_term" IS 'text';
COMMENT ON COLUMN "cards"."date_problem" IS 'text';

CREATE TABLE "renewals" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "card_id" uuid NOT NULL,
    "renewed_on" date NOT NULL,
    "end_date" date NOT NULL,
    "notice_date" date,
    "withdrawn" boolean,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id)
);
CREATE INDEX renewals_card_id_idx ON "renewals" (area_id, "card_id", id);

CREATE TABLE "card_reminders" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "card_id" uuid NOT NULL,
    "notice_date" date NOT NULL,
    "days" bigint NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id)
);
CREATE INDEX card_reminders_card_id_idx ON "card_reminders" (area_id, "card_id", id);
CREATE INDEX card_reminders_notice_date_idx ON "card_reminders" (area_id, "notice_date", id);
COMMENT ON COLUMN "card_reminders"."days" IS 'integer';
