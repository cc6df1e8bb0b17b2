-- Replicas keep what they have read of a caller for as long as these rows stay the same. The
-- triggers below watch every column that the caller's statement reads.
--
-- Each server process writes only its own row, and runs one transaction at a time. So two changes
-- of access never wait for each other here, and never conflict, as they would over a single row.
CREATE TABLE access_stamps (
    -- The id of the process, or 0 for the row that is always there.
    writer bigint PRIMARY KEY,
    stamp bigint NOT NULL
);
INSERT INTO access_stamps (writer, stamp) VALUES (0, 0);

-- It writes once in a transaction, and in the schema of the changed table whatever the search path.
CREATE OR REPLACE FUNCTION raise_access_epoch() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF current_setting('areaway.raised_epoch', true) IS DISTINCT FROM TG_TABLE_SCHEMA THEN
        PERFORM set_config('areaway.raised_epoch', TG_TABLE_SCHEMA, true);
        EXECUTE format(
            'INSERT INTO %I.access_stamps (writer, stamp) VALUES (pg_backend_pid(), random() * 1e15)
             ON CONFLICT (writer) DO UPDATE SET stamp = excluded.stamp',
            TG_TABLE_SCHEMA);
    END IF;
    RETURN NULL;
END
$$;

-- That a user or an identity is unknown is never kept, so a new one changes nothing.
CREATE TRIGGER access_rows AFTER DELETE ON users
    FOR EACH ROW EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_columns AFTER UPDATE ON users FOR EACH ROW
    WHEN (OLD.id IS DISTINCT FROM NEW.id
        OR OLD.email IS DISTINCT FROM NEW.email
        OR OLD.name IS DISTINCT FROM NEW.name
        OR OLD.disabled IS DISTINCT FROM NEW.disabled
        OR OLD.tokens_from IS DISTINCT FROM NEW.tokens_from
        OR OLD.attributes::text IS DISTINCT FROM NEW.attributes::text
        OR OLD.operator_role IS DISTINCT FROM NEW.operator_role
        OR OLD.operator_groups IS DISTINCT FROM NEW.operator_groups)
    EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_table AFTER TRUNCATE ON users EXECUTE FUNCTION raise_access_epoch();

CREATE TRIGGER access_rows AFTER DELETE ON identities
    FOR EACH ROW EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_columns AFTER UPDATE ON identities FOR EACH ROW
    WHEN (OLD.issuer IS DISTINCT FROM NEW.issuer
        OR OLD.subject IS DISTINCT FROM NEW.subject
        OR OLD.user_id IS DISTINCT FROM NEW.user_id
        OR OLD.claims_digest IS DISTINCT FROM NEW.claims_digest
        OR OLD.issued_at IS DISTINCT FROM NEW.issued_at)
    EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_table AFTER TRUNCATE ON identities EXECUTE FUNCTION raise_access_epoch();

CREATE TRIGGER access_rows AFTER INSERT OR DELETE ON members
    FOR EACH ROW EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_columns AFTER UPDATE ON members FOR EACH ROW
    WHEN (OLD.area_id IS DISTINCT FROM NEW.area_id
        OR OLD.user_id IS DISTINCT FROM NEW.user_id
        OR OLD.role IS DISTINCT FROM NEW.role
        OR OLD.status IS DISTINCT FROM NEW.status
        OR OLD.expires_at IS DISTINCT FROM NEW.expires_at)
    EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_table AFTER TRUNCATE ON members EXECUTE FUNCTION raise_access_epoch();

CREATE TRIGGER access_rows AFTER INSERT OR DELETE ON blocked_clients
    FOR EACH ROW EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_columns AFTER UPDATE ON blocked_clients FOR EACH ROW
    WHEN (OLD.client_id IS DISTINCT FROM NEW.client_id)
    EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_table AFTER TRUNCATE ON blocked_clients EXECUTE FUNCTION raise_access_epoch();

CREATE TRIGGER access_rows AFTER INSERT OR DELETE ON tool_switch_stamps
    FOR EACH ROW EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_columns AFTER UPDATE ON tool_switch_stamps FOR EACH ROW
    WHEN (OLD.id IS DISTINCT FROM NEW.id
        OR OLD.stamp IS DISTINCT FROM NEW.stamp)
    EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_table AFTER TRUNCATE ON tool_switch_stamps EXECUTE FUNCTION raise_access_epoch();
