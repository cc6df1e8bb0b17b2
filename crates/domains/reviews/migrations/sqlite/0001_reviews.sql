CREATE TABLE "reviews" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "document_id" TEXT NOT NULL,
    "version_id" TEXT NOT NULL,
    "reviewer_id" TEXT NOT NULL,
    "requester_id" TEXT NOT NULL,
    "note" TEXT,
    "status" TEXT NOT NULL,
    "comment" TEXT,
    "ended_at" INTEGER,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "document_id") REFERENCES "documents" (area_id, id),
    FOREIGN KEY (area_id, "version_id") REFERENCES "document_versions" (area_id, id),
    FOREIGN KEY ("reviewer_id") REFERENCES "users" (id),
    FOREIGN KEY ("requester_id") REFERENCES "users" (id)
) STRICT;
CREATE INDEX reviews_document_id_idx ON "reviews" (area_id, "document_id", id);
CREATE INDEX reviews_version_id_idx ON "reviews" (area_id, "version_id", id);
CREATE INDEX reviews_reviewer_id_idx ON "reviews" (area_id, "reviewer_id", id);

CREATE TABLE "review_comments" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "review_id" TEXT NOT NULL,
    "author_id" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "text_fold" TEXT NOT NULL,
    "quote" TEXT,
    "page" INTEGER,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "review_id") REFERENCES "reviews" (area_id, id),
    FOREIGN KEY ("author_id") REFERENCES "users" (id)
) STRICT;
CREATE INDEX review_comments_review_id_idx ON "review_comments" (area_id, "review_id", id);
-- The inbox.
CREATE INDEX reviews_open_idx ON "reviews" (area_id, "reviewer_id", "status", id);
