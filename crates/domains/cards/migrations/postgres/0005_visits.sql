CREATE TABLE "card_visits" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "card_id" uuid NOT NULL,
    "stage_id" uuid NOT NULL,
    "entered_at" timestamptz NOT NULL,
    "left_at" timestamptz NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id)
);
CREATE INDEX card_visits_card_id_idx ON "card_visits" (area_id, "card_id", id);

INSERT INTO jobs (id, area_id, user_id, name, payload, open_world, run_at, attempts)
SELECT gen_random_uuid(),
    a.id, (SELECT c.author_id FROM cards c WHERE c.area_id = a.id LIMIT 1),
    'card_history_upgrade', '{}'::json, false, now(), 0
FROM areas a WHERE EXISTS (SELECT 1 FROM cards c WHERE c.area_id = a.id);
