CREATE TABLE "folders" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "name_fold" TEXT NOT NULL,
    "parent_id" TEXT,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "parent_id") REFERENCES "folders" (area_id, id)
) STRICT;
CREATE UNIQUE INDEX folders_name_key ON "folders" (area_id, "name_fold", COALESCE("parent_id", '00000000-0000-0000-0000-000000000000'));
CREATE INDEX folders_parent_id_idx ON "folders" (area_id, "parent_id", id);
