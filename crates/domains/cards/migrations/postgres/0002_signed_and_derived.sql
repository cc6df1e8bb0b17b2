ALTER TABLE "cards" ADD COLUMN "unmet_requirements" json;
ALTER TABLE "cards" ADD COLUMN "signed_at" timestamptz;
ALTER TABLE "cards" ADD COLUMN "end_date_derived" boolean;
ALTER TABLE "cards" ADD COLUMN "notice_date_derived" boolean;

INSERT INTO jobs (id, area_id, user_id, name, payload, open_world, run_at, attempts)
SELECT gen_random_uuid(),
    a.id, (SELECT c.author_id FROM cards c WHERE c.area_id = a.id LIMIT 1),
    'card_upgrade', '{}'::json, false, now(), 0
FROM areas a WHERE EXISTS (SELECT 1 FROM cards c WHERE c.area_id = a.id);

-- Each row ends here. Reviews and approvals add a row for each request that still gives sight.
ALTER TABLE "card_participants"
    ADD COLUMN "sight" text COLLATE "C" NOT NULL DEFAULT 'ended',
    ADD COLUMN "request_id" uuid,
    ADD COLUMN "member_id" uuid,
    ADD FOREIGN KEY (area_id, "member_id") REFERENCES "members" (area_id, id) ON DELETE CASCADE;
DROP INDEX card_participants_key;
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
