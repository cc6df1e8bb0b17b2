-- Replicas keep that a token is live until the access epoch changes, so whatever ends a token
-- raises it. That a token is not live is never kept, so a new row changes nothing.

CREATE TRIGGER access_rows AFTER DELETE ON oauth_keys
    FOR EACH ROW EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_columns AFTER UPDATE ON oauth_keys FOR EACH ROW
    WHEN (OLD.id IS DISTINCT FROM NEW.id)
    EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_table AFTER TRUNCATE ON oauth_keys EXECUTE FUNCTION raise_access_epoch();

CREATE TRIGGER access_rows AFTER DELETE ON oauth_grants
    FOR EACH ROW EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_columns AFTER UPDATE ON oauth_grants FOR EACH ROW
    WHEN (OLD.id IS DISTINCT FROM NEW.id
        OR OLD.user_id IS DISTINCT FROM NEW.user_id
        OR OLD.client_id IS DISTINCT FROM NEW.client_id)
    EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_table AFTER TRUNCATE ON oauth_grants EXECUTE FUNCTION raise_access_epoch();

CREATE TRIGGER access_rows AFTER DELETE ON oauth_tokens
    FOR EACH ROW EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_columns AFTER UPDATE ON oauth_tokens FOR EACH ROW
    WHEN (OLD.id IS DISTINCT FROM NEW.id)
    EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_table AFTER TRUNCATE ON oauth_tokens EXECUTE FUNCTION raise_access_epoch();
