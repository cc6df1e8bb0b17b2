-- Each new upload counts its owner's unfiled ones.
CREATE INDEX uploads_unfiled_idx ON "uploads" (area_id, "author_id", "claimed", id);
