CREATE TABLE "reviews" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "document_id" uuid NOT NULL,
    "version_id" uuid NOT NULL,
    "reviewer_id" uuid NOT NULL,
    "requester_id" uuid NOT NULL,
    "note" text COLLATE "C",
    "status" text COLLATE "C" NOT NULL,
    "comment" text COLLATE "C",
    "ended_at" timestamptz,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "document_id") REFERENCES "documents" (area_id, id),
    FOREIGN KEY (area_id, "version_id") REFERENCES "document_versions" (area_id, id),
    FOREIGN KEY ("reviewer_id") REFERENCES "users" (id),
    FOREIGN KEY ("requester_id") REFERENCES "users" (id)
);
CREATE INDEX reviews_document_id_idx ON "reviews" (area_id, "document_id", id);
CREATE INDEX reviews_version_id_idx ON "reviews" (area_id, "version_id", id);
CREATE INDEX reviews_reviewer_id_idx ON "reviews" (area_id, "reviewer_id", id);

CREATE TABLE "review_comments" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "review_id" uuid NOT NULL,
    "author_id" uuid NOT NULL,
    "text" text COLLATE "C" NOT NULL,
    "text_fold" text COLLATE "C" NOT NULL,
    "quote" text COLLATE "C",
    "page" bigint,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "review_id") REFERENCES "reviews" (area_id, id),
    FOREIGN KEY ("author_id") REFERENCES "users" (id)
);
CREATE INDEX review_comments_review_id_idx ON "review_comments" (area_id, "review_id", id);
-- The inbox.
CREATE INDEX reviews_open_idx ON "reviews" (area_id, "reviewer_id", "status", id);
