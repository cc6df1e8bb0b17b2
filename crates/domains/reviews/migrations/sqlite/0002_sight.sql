-- A reviewer who was shown a card sees it while the review is open, and once they have completed
-- it, unless they have left the area since.
INSERT INTO card_participants
    (area_id, id, created_at, updated_at, card_id, user_id, sight, request_id, member_id)
SELECT r.area_id,
    lower(printf('%s-%s-4%.3s-8%.3s-%s', hex(randomblob(4)), hex(randomblob(2)),
        hex(randomblob(2)), hex(randomblob(2)), hex(randomblob(6)))),
    r.created_at, r.updated_at, d.card_id, r.reviewer_id,
    CASE WHEN r.status = 'requested' THEN 'asked' ELSE 'decided' END, r.id, m.id
FROM reviews r
JOIN documents d ON d.area_id = r.area_id AND d.id = r.document_id
JOIN members m ON m.area_id = r.area_id AND m.user_id = r.reviewer_id
WHERE r.status <> 'cancelled' AND m.created_at <= r.created_at AND EXISTS (
    SELECT 1 FROM card_participants p
    WHERE p.area_id = r.area_id AND p.card_id = d.card_id AND p.user_id = r.reviewer_id);
