CREATE TABLE "documents" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "title" text COLLATE "C" NOT NULL,
    "title_fold" text COLLATE "C" NOT NULL,
    "folder_id" uuid,
    "card_id" uuid,
    "latest_version" bigint NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "folder_id") REFERENCES "folders" (area_id, id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id)
);
CREATE INDEX documents_title_idx ON "documents" (area_id, "title_fold", id);
CREATE INDEX documents_folder_id_idx ON "documents" (area_id, "folder_id", id);
CREATE INDEX documents_card_id_idx ON "documents" (area_id, "card_id", id);

CREATE TABLE "document_versions" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "document_id" uuid NOT NULL,
    "number" bigint NOT NULL,
    "file_name" text COLLATE "C" NOT NULL,
    "file_name_fold" text COLLATE "C" NOT NULL,
    "format" text COLLATE "C" NOT NULL,
    "size" bigint NOT NULL,
    "sha256" text COLLATE "C" NOT NULL,
    "sha256_fold" text COLLATE "C" NOT NULL,
    "page_count" bigint NOT NULL,
    "warning" text COLLATE "C",
    "signed_copy" boolean NOT NULL,
    "added_by_id" uuid,
    "comment" text COLLATE "C",
    "comment_fold" text COLLATE "C",
    "file" uuid,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "document_id") REFERENCES "documents" (area_id, id),
    FOREIGN KEY ("added_by_id") REFERENCES "users" (id)
);
CREATE INDEX document_versions_document_id_idx ON "document_versions" (area_id, "document_id", id);
CREATE UNIQUE INDEX document_versions_number_key ON "document_versions" (area_id, "number", "document_id");

CREATE TABLE "kept_files" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "version_id" uuid NOT NULL,
    "file" uuid NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id)
);
CREATE UNIQUE INDEX kept_files_version_id_key ON "kept_files" (area_id, "version_id");
