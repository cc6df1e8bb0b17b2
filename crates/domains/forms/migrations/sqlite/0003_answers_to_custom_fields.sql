INSERT INTO jobs (id, area_id, user_id, name, payload, open_world, run_at, attempts)
SELECT lower(printf('%s-%s-4%.3s-8%.3s-%s', hex(randomblob(4)), hex(randomblob(2)),
        hex(randomblob(2)), hex(randomblob(2)), hex(randomblob(6)))),
    a.id, (SELECT m.user_id FROM members m WHERE m.area_id = a.id ORDER BY m.role <> 'admin' LIMIT 1),
    'form_upgrade', '{}', 0, unixepoch() * 1000000, 0
FROM areas a
WHERE EXISTS (SELECT 1 FROM members m WHERE m.area_id = a.id)
    AND (EXISTS (SELECT 1 FROM forms f WHERE f.area_id = a.id)
        OR EXISTS (SELECT 1 FROM submissions s WHERE s.area_id = a.id));
