-- Finds one person's next job of a kind without passing over everyone else's.
CREATE INDEX jobs_lane_idx ON jobs (name, area_id, user_id, run_at, id) WHERE failed_at IS NULL;
