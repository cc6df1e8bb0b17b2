CREATE TABLE "extractions" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "version_id" uuid NOT NULL,
    "status" text COLLATE "C" NOT NULL,
    "terms" json,
    "error" text COLLATE "C",
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "version_id") REFERENCES "document_versions" (area_id, id)
);
CREATE UNIQUE INDEX extractions_version_id_key ON "extractions" (area_id, "version_id");
