CREATE TABLE "imports" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "author_id" uuid NOT NULL,
    "row_count" bigint NOT NULL,
    "layout" json NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY ("author_id") REFERENCES "users" (id)
);
COMMENT ON COLUMN "imports"."row_count" IS 'integer';

CREATE TABLE "import_parts" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "import_id" uuid NOT NULL,
    "outcomes" json NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "import_id") REFERENCES "imports" (area_id, id)
);
CREATE INDEX import_parts_import_id_idx ON "import_parts" (area_id, "import_id", id);

CREATE TABLE "import_origins" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "card_id" uuid NOT NULL,
    "reference_key" uuid,
    "name_key" uuid,
    "file_key" uuid,
    "effective_date" date,
    "written" json NOT NULL,
    "files" json NOT NULL,
    "signed" boolean NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id)
);
CREATE UNIQUE INDEX import_origins_card_id_key ON "import_origins" (area_id, "card_id");
CREATE INDEX import_origins_reference_key_idx ON "import_origins" (area_id, "reference_key", id);
CREATE INDEX import_origins_name_key_idx ON "import_origins" (area_id, "name_key", id);
CREATE INDEX import_origins_file_key_idx ON "import_origins" (area_id, "file_key", id);
