ALTER TABLE "cards" ADD COLUMN "unmet_requirements" TEXT;
ALTER TABLE "cards" ADD COLUMN "signed_at" INTEGER;
ALTER TABLE "cards" ADD COLUMN "end_date_derived" INTEGER;
ALTER TABLE "cards" ADD COLUMN "notice_date_derived" INTEGER;

INSERT INTO jobs (id, area_id, user_id, name, payload, open_world, run_at, attempts)
SELECT lower(printf('%s-%s-4%.3s-8%.3s-%s', hex(randomblob(4)), hex(randomblob(2)),
        hex(randomblob(2)), hex(randomblob(2)), hex(randomblob(6)))),
    a.id, (SELECT c.author_id FROM cards c WHERE c.area_id = a.id LIMIT 1),
    'card_upgrade', '{}', 0, unixepoch() * 1000000, 0
FROM areas a WHERE EXISTS (SELECT 1 FROM cards c WHERE c.area_id = a.id);

-- Each row ends here. Reviews and approvals add a row for each request that still gives sight.
CREATE TABLE "card_participants_new" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "card_id" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "sight" TEXT NOT NULL,
    "request_id" TEXT,
    "member_id" TEXT,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id),
    FOREIGN KEY ("user_id") REFERENCES "users" (id),
    FOREIGN KEY (area_id, "member_id") REFERENCES "members" (area_id, id) ON DELETE CASCADE
) STRICT;
INSERT INTO card_participants_new (area_id, id, created_at, updated_at, card_id, user_id, sight)
SELECT area_id, id, created_at, updated_at, card_id, user_id, 'ended' FROM card_participants;
DROP TABLE "card_participants";
ALTER TABLE "card_participants_new" RENAME TO "card_participants";
CREATE INDEX card_participants_card_id_idx ON "card_participants" (area_id, "card_id", id);
CREATE INDEX card_participants_user_id_idx ON "card_participants" (area_id, "user_id", "card_id");
CREATE INDEX card_participants_request_id_idx ON "card_participants" (area_id, "request_id", id);
CREATE INDEX card_participants_member_id_idx ON "card_participants" (area_id, "member_id");

-- Sight that a company's own domain gave lasts, unless the person has left since.
UPDATE card_participants SET member_id = (
    SELECT m.id FROM members m
    WHERE m.area_id = card_participants.area_id AND m.user_id = card_participants.user_id
        AND m.created_at <= card_participants.created_at)
WHERE EXISTS (
    SELECT 1 FROM audit_records r
    JOIN audit_events e ON e.area_id = r.area_id AND e.id = r.event_id
    WHERE r.area_id = card_participants.area_id AND r.record_id = card_participants.id
        AND e.tool NOT IN ('approval_request', 'approval_reassign', 'review_request',
            'list_card_delete', 'audit_undo'));
UPDATE card_participants SET sight = 'involved' WHERE member_id IS NOT NULL;
