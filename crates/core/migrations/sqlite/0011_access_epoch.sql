-- Replicas keep what they have read of a caller for as long as this one row stays the same. The
-- triggers below watch every column that the caller's statement reads.
CREATE TABLE access_stamps (
    -- Always 0, since SQLite has one writer.
    writer INTEGER PRIMARY KEY,
    stamp INTEGER NOT NULL
) STRICT;
INSERT INTO access_stamps (writer, stamp) VALUES (0, 0);

-- That a user or an identity is unknown is never kept, so a new one changes nothing.
CREATE TRIGGER users_access_delete AFTER DELETE ON users
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER users_access_update AFTER UPDATE ON users
WHEN OLD.id IS NOT NEW.id
    OR OLD.email IS NOT NEW.email
    OR OLD.name IS NOT NEW.name
    OR OLD.disabled IS NOT NEW.disabled
    OR OLD.tokens_from IS NOT NEW.tokens_from
    OR OLD.attributes IS NOT NEW.attributes
    OR OLD.operator_role IS NOT NEW.operator_role
    OR OLD.operator_groups IS NOT NEW.operator_groups
BEGIN UPDATE access_stamps SET stamp = random(); END;

CREATE TRIGGER identities_access_delete AFTER DELETE ON identities
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER identities_access_update AFTER UPDATE ON identities
WHEN OLD.issuer IS NOT NEW.issuer
    OR OLD.subject IS NOT NEW.subject
    OR OLD.user_id IS NOT NEW.user_id
    OR OLD.claims_digest IS NOT NEW.claims_digest
    OR OLD.issued_at IS NOT NEW.issued_at
BEGIN UPDATE access_stamps SET stamp = random(); END;

CREATE TRIGGER members_access_insert AFTER INSERT ON members
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER members_access_delete AFTER DELETE ON members
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER members_access_update AFTER UPDATE ON members
WHEN OLD.area_id IS NOT NEW.area_id
    OR OLD.user_id IS NOT NEW.user_id
    OR OLD.role IS NOT NEW.role
    OR OLD.status IS NOT NEW.status
    OR OLD.expires_at IS NOT NEW.expires_at
BEGIN UPDATE access_stamps SET stamp = random(); END;

CREATE TRIGGER blocked_clients_access_insert AFTER INSERT ON blocked_clients
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER blocked_clients_access_delete AFTER DELETE ON blocked_clients
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER blocked_clients_access_update AFTER UPDATE ON blocked_clients
WHEN OLD.client_id IS NOT NEW.client_id
BEGIN UPDATE access_stamps SET stamp = random(); END;

CREATE TRIGGER tool_switch_stamps_access_insert AFTER INSERT ON tool_switch_stamps
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER tool_switch_stamps_access_delete AFTER DELETE ON tool_switch_stamps
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER tool_switch_stamps_access_update AFTER UPDATE ON tool_switch_stamps
WHEN OLD.id IS NOT NEW.id
    OR OLD.stamp IS NOT NEW.stamp
BEGIN UPDATE access_stamps SET stamp = random(); END;

-- REPLACE removes a row without running the triggers for a deletion.
CREATE TRIGGER users_access_replace BEFORE INSERT ON users
WHEN EXISTS (SELECT 1 FROM users WHERE id = NEW.id OR email = NEW.email)
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER identities_access_replace BEFORE INSERT ON identities
WHEN EXISTS (SELECT 1 FROM identities WHERE issuer = NEW.issuer AND subject = NEW.subject)
BEGIN UPDATE access_stamps SET stamp = random(); END;
