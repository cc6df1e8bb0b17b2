CREATE TABLE "uploads" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "author_id" uuid NOT NULL,
    "file_name" text COLLATE "C" NOT NULL,
    "file" uuid,
    "size" bigint,
    "sha256" text COLLATE "C",
    "claimed" boolean NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY ("author_id") REFERENCES "users" (id)
);
