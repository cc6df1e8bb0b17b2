INSERT INTO jobs (id, area_id, user_id, name, payload, open_world, run_at, attempts)
SELECT gen_random_uuid(),
    a.id, (SELECT m.user_id FROM members m WHERE m.area_id = a.id ORDER BY m.role <> 'admin' LIMIT 1),
    'form_upgrade', '{}'::json, false, now(), 0
FROM areas a
WHERE EXISTS (SELECT 1 FROM members m WHERE m.area_id = a.id)
    AND (EXISTS (SELECT 1 FROM forms f WHERE f.area_id = a.id)
        OR EXISTS (SELECT 1 FROM submissions s WHERE s.area_id = a.id));
