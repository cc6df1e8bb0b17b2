-- Replicas keep that a token is live until the access epoch changes, so whatever ends a token
-- raises it. That a token is not live is never kept, so a new row changes nothing.

CREATE TRIGGER oauth_keys_access_delete AFTER DELETE ON oauth_keys
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER oauth_keys_access_update AFTER UPDATE ON oauth_keys
WHEN OLD.id IS NOT NEW.id
BEGIN UPDATE access_stamps SET stamp = random(); END;

CREATE TRIGGER oauth_grants_access_delete AFTER DELETE ON oauth_grants
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER oauth_grants_access_update AFTER UPDATE ON oauth_grants
WHEN OLD.id IS NOT NEW.id
    OR OLD.user_id IS NOT NEW.user_id
    OR OLD.client_id IS NOT NEW.client_id
BEGIN UPDATE access_stamps SET stamp = random(); END;

CREATE TRIGGER oauth_tokens_access_delete AFTER DELETE ON oauth_tokens
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER oauth_tokens_access_update AFTER UPDATE ON oauth_tokens
WHEN OLD.id IS NOT NEW.id
BEGIN UPDATE access_stamps SET stamp = random(); END;
