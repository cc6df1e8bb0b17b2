CREATE TABLE "contacts" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "name" text COLLATE "C" NOT NULL,
    "name_fold" text COLLATE "C" NOT NULL,
    "email" text COLLATE "C",
    "email_fold" text COLLATE "C",
    "kind" text COLLATE "C" NOT NULL,
    "phone" text COLLATE "C",
    "phone_fold" text COLLATE "C",
    "company_id" uuid,
    "notes" text COLLATE "C",
    "notes_fold" text COLLATE "C",
    "internal_notes" text COLLATE "C",
    "internal_notes_fold" text COLLATE "C",
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "company_id") REFERENCES "contacts" (area_id, id)
);
CREATE INDEX contacts_name_idx ON "contacts" (area_id, "name_fold", id);
CREATE UNIQUE INDEX contacts_email_key ON "contacts" (area_id, "email_fold");
CREATE INDEX contacts_company_id_idx ON "contacts" (area_id, "company_id", id);
