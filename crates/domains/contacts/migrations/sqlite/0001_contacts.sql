CREATE TABLE "contacts" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "name_fold" TEXT NOT NULL,
    "email" TEXT,
    "email_fold" TEXT,
    "kind" TEXT NOT NULL,
    "phone" TEXT,
    "phone_fold" TEXT,
    "company_id" TEXT,
    "notes" TEXT,
    "notes_fold" TEXT,
    "internal_notes" TEXT,
    "internal_notes_fold" TEXT,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "company_id") REFERENCES "contacts" (area_id, id)
) STRICT;
CREATE INDEX contacts_name_idx ON "contacts" (area_id, "name_fold", id);
CREATE UNIQUE INDEX contacts_email_key ON "contacts" (area_id, "email_fold");
CREATE INDEX contacts_company_id_idx ON "contacts" (area_id, "company_id", id);
