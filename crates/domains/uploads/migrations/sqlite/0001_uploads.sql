CREATE TABLE "uploads" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "author_id" TEXT NOT NULL,
    "file_name" TEXT NOT NULL,
    "file" TEXT,
    "size" INTEGER,
    "sha256" TEXT,
    "claimed" INTEGER NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY ("author_id") REFERENCES "users" (id)
) STRICT;
