ALTER TABLE "envelopes" ADD COLUMN "document_title" TEXT;
ALTER TABLE "envelopes" ADD COLUMN "document_title_fold" TEXT;
UPDATE envelopes SET (document_title, document_title_fold) = (
    SELECT d.title, d.title_fold FROM documents d
    WHERE d.area_id = envelopes.area_id AND d.id = envelopes.document_id);

ALTER TABLE "signers" ADD COLUMN "reminder_sent_at" INTEGER;
ALTER TABLE "signers" ADD COLUMN "by_outbox" INTEGER;

-- A card has been signed since an envelope of it was completed while no other was out.
UPDATE cards SET signed_at = (
    SELECT min(done.last_activity_at) FROM envelopes done
    WHERE done.area_id = cards.area_id AND done.card_id = cards.id AND done.status = 'completed'
        AND NOT EXISTS (
            SELECT 1 FROM envelopes other
            WHERE other.area_id = done.area_id AND other.card_id = done.card_id
                AND other.status = 'pending' AND other.created_at <= done.last_activity_at))
WHERE EXISTS (SELECT 1 FROM envelopes e WHERE e.area_id = cards.area_id AND e.card_id = cards.id);

-- The last approval before that is its history, if it was granted.
UPDATE approvals SET signed_at = (
    SELECT c.signed_at FROM cards c
    WHERE c.area_id = approvals.area_id AND c.id = approvals.card_id
        AND approvals.created_at <= c.signed_at
        AND NOT EXISTS (
            SELECT 1 FROM approvals later
            WHERE later.area_id = c.area_id AND later.card_id = c.id
                AND later.created_at > approvals.created_at AND later.created_at <= c.signed_at))
WHERE granted_at IS NOT NULL;

-- A document could get a new version while it was out. The old text must not be signed.
INSERT INTO jobs (id, area_id, user_id, name, payload, open_world, run_at, attempts)
SELECT lower(printf('%s-%s-4%.3s-8%.3s-%s', hex(randomblob(4)), hex(randomblob(2)),
        hex(randomblob(2)), hex(randomblob(2)), hex(randomblob(6)))),
    e.area_id, e.sender_id, 'signature_outdated', json_object('envelope', e.id), 1, unixepoch() * 1000000, 0
FROM envelopes e
JOIN documents d ON d.area_id = e.area_id AND d.id = e.document_id
JOIN document_versions v ON v.area_id = e.area_id AND v.id = e.version_id
WHERE e.status = 'pending' AND v.number <> d.latest_version;
