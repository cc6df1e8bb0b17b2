CREATE TABLE "documents" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "title_fold" TEXT NOT NULL,
    "folder_id" TEXT,
    "card_id" TEXT,
    "latest_version" INTEGER NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "folder_id") REFERENCES "folders" (area_id, id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id)
) STRICT;
CREATE INDEX documents_title_idx ON "documents" (area_id, "title_fold", id);
CREATE INDEX documents_folder_id_idx ON "documents" (area_id, "folder_id", id);
CREATE INDEX documents_card_id_idx ON "documents" (area_id, "card_id", id);

CREATE TABLE "document_versions" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "document_id" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "file_name" TEXT NOT NULL,
    "file_name_fold" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "sha256" TEXT NOT NULL,
    "sha256_fold" TEXT NOT NULL,
    "page_count" INTEGER NOT NULL,
    "warning" TEXT,
    "signed_copy" INTEGER NOT NULL,
    "added_by_id" TEXT,
    "comment" TEXT,
    "comment_fold" TEXT,
    "file" TEXT,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "document_id") REFERENCES "documents" (area_id, id),
    FOREIGN KEY ("added_by_id") REFERENCES "users" (id)
) STRICT;
CREATE INDEX document_versions_document_id_idx ON "document_versions" (area_id, "document_id", id);
CREATE UNIQUE INDEX document_versions_number_key ON "document_versions" (area_id, "number", "document_id");

CREATE TABLE "kept_files" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "version_id" TEXT NOT NULL,
    "file" TEXT NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id)
) STRICT;
CREATE UNIQUE INDEX kept_files_version_id_key ON "kept_files" (area_id, "version_id");
