-- An external provider's tokens that were issued before this second are refused.
ALTER TABLE users ADD COLUMN tokens_from INTEGER;

UPDATE members SET status = 'disabled'
WHERE status = 'active' AND user_id IN (SELECT id FROM users WHERE disabled);

-- Which of the configured groups the newest token held. Null until such a token has been seen.
ALTER TABLE identities ADD COLUMN held_groups TEXT;

-- What a group gives one person in one area, since someone removed them or changed their role.
CREATE TABLE group_overrides (
    user_id TEXT NOT NULL REFERENCES users (id),
    area_id TEXT NOT NULL REFERENCES areas (id),
    claim TEXT NOT NULL,
    value TEXT NOT NULL,
    -- Null after a removal.
    role TEXT,
    PRIMARY KEY (user_id, area_id, claim, value)
) STRICT;

-- The app that was given a member's link, which ends with that app's access. Null for other links.
ALTER TABLE links ADD COLUMN client_id TEXT;
