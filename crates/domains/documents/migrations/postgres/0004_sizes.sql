-- What each area stores already. The size of a deleted version's file is not known.
INSERT INTO stored_sizes (area_id, subject, file_bytes, text_bytes)
SELECT v.area_id, v.id, v.size,
    (SELECT coalesce(sum(octet_length(p.body)), 0) FROM search_pages p
     WHERE p.area_id = v.area_id AND p.text_id = v.id)
FROM (SELECT area_id, id, size FROM document_versions
      UNION ALL SELECT area_id, version_id, 0 FROM kept_files) v
ON CONFLICT DO NOTHING;

INSERT INTO area_sizes (area_id, file_bytes, text_bytes)
SELECT area_id, sum(file_bytes), sum(text_bytes) FROM stored_sizes GROUP BY area_id;
