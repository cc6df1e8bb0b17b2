ALTER TABLE "contacts" ADD COLUMN "plain_name" text COLLATE "C";
ALTER TABLE "contacts" ADD COLUMN "plain_name_fold" text COLLATE "C";

-- SQL cannot remove accents. A job takes the id of the area's first row, and
-- names any user, since it acts for the upgrade.
INSERT INTO jobs (id, area_id, user_id, name, payload, open_world, run_at, attempts)
SELECT (SELECT t.id FROM contacts t WHERE t.area_id = a.id ORDER BY t.id LIMIT 1),
    a.id, (SELECT u.id FROM users u ORDER BY u.id LIMIT 1),
    'contact_plain_names', '{}'::json, false, now(), 0
FROM areas a WHERE EXISTS (SELECT 1 FROM contacts t WHERE t.area_id = a.id);
