CREATE TABLE "card_visits" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "card_id" TEXT NOT NULL,
    "stage_id" TEXT NOT NULL,
    "entered_at" INTEGER NOT NULL,
    "left_at" INTEGER NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id)
) STRICT;
CREATE INDEX card_visits_card_id_idx ON "card_visits" (area_id, "card_id", id);

INSERT INTO jobs (id, area_id, user_id, name, payload, open_world, run_at, attempts)
SELECT lower(printf('%s-%s-4%.3s-8%.3s-%s', hex(randomblob(4)), hex(randomblob(2)),
        hex(randomblob(2)), hex(randomblob(2)), hex(randomblob(6)))),
    a.id, (SELECT c.author_id FROM cards c WHERE c.area_id = a.id LIMIT 1),
    'card_history_upgrade', '{}', 0, unixepoch() * 1000000, 0
FROM areas a WHERE EXISTS (SELECT 1 FROM cards c WHERE c.area_id = a.id);
