CREATE TABLE "extractions" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "version_id" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "terms" TEXT,
    "error" TEXT,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "version_id") REFERENCES "document_versions" (area_id, id)
) STRICT;
CREATE UNIQUE INDEX extractions_version_id_key ON "extractions" (area_id, "version_id");
