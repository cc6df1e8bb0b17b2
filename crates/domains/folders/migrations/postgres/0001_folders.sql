CREATE TABLE "folders" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "name" text COLLATE "C" NOT NULL,
    "name_fold" text COLLATE "C" NOT NULL,
    "parent_id" uuid,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "parent_id") REFERENCES "folders" (area_id, id)
);
CREATE UNIQUE INDEX folders_name_key ON "folders" (area_id, "name_fold", COALESCE("parent_id", '00000000-0000-0000-0000-000000000000'));
CREATE INDEX folders_parent_id_idx ON "folders" (area_id, "parent_id", id);
