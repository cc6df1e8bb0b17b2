-- The secret goes where it can rotate.
INSERT INTO secret_versions (id, kind, secret)
SELECT 'sign-in', 'sign-in', secret FROM oauth_secrets WHERE name = 'seal';
DROP TABLE oauth_secrets;
