ALTER TABLE "approvals" ADD COLUMN "terms" json;
ALTER TABLE "approvals" ADD COLUMN "granted_at" timestamptz;
ALTER TABLE "approvals" ADD COLUMN "signed_at" timestamptz;

-- A superseded approval had been granted if no step was skipped.
UPDATE approvals SET granted_at = (
    SELECT max(s.decided_at) FROM approval_steps s
    WHERE s.area_id = approvals.area_id AND s.approval_id = approvals.id)
WHERE status IN ('approved', 'superseded') AND NOT EXISTS (
    SELECT 1 FROM approval_steps s
    WHERE s.area_id = approvals.area_id AND s.approval_id = approvals.id AND s.status = 'skipped');

-- An approver sees the card while their step is open, and once they have decided, unless they have
-- left the area since.
INSERT INTO card_participants
    (area_id, id, created_at, updated_at, card_id, user_id, sight, request_id, member_id)
SELECT s.area_id,
    gen_random_uuid(),
    s.created_at, s.updated_at, a.card_id, s.approver_id,
    CASE WHEN s.decided_at IS NULL THEN 'asked' ELSE 'decided' END, s.id, m.id
FROM approval_steps s
JOIN approvals a ON a.area_id = s.area_id AND a.id = s.approval_id
JOIN members m ON m.area_id = s.area_id AND m.user_id = s.approver_id
WHERE s.status NOT IN ('reassigned', 'skipped') AND m.created_at <= s.created_at;
