-- Run once, on the empty database. Row-level security would not bind a superuser.
\getenv password DATABASE_PASSWORD
CREATE ROLE areaway LOGIN NOSUPERUSER NOBYPASSRLS PASSWORD :'password';
CREATE DATABASE areaway OWNER areaway;
