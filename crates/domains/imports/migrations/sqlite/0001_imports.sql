CREATE TABLE "imports" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "author_id" TEXT NOT NULL,
    "row_count" INTEGER NOT NULL,
    "layout" TEXT NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY ("author_id") REFERENCES "users" (id)
) STRICT;

CREATE TABLE "import_parts" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "import_id" TEXT NOT NULL,
    "outcomes" TEXT NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "import_id") REFERENCES "imports" (area_id, id)
) STRICT;
CREATE INDEX import_parts_import_id_idx ON "import_parts" (area_id, "import_id", id);

CREATE TABLE "import_origins" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "card_id" TEXT NOT NULL,
    "reference_key" TEXT,
    "name_key" TEXT,
    "file_key" TEXT,
    "effective_date" TEXT,
    "written" TEXT NOT NULL,
    "files" TEXT NOT NULL,
    "signed" INTEGER NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id)
) STRICT;
CREATE UNIQUE INDEX import_origins_card_id_key ON "import_origins" (area_id, "card_id");
CREATE INDEX import_origins_reference_key_idx ON "import_origins" (area_id, "reference_key", id);
CREATE INDEX import_origins_name_key_idx ON "import_origins" (area_id, "name_key", id);
CREATE INDEX import_origins_file_key_idx ON "import_origins" (area_id, "file_key", id);
