ALTER TABLE "envelopes" ADD COLUMN "pdf_sha256" text COLLATE "C";
ALTER TABLE "envelopes" ADD COLUMN "pdf_size" bigint;
ALTER TABLE "envelopes" ADD COLUMN "pdf_file" uuid;
COMMENT ON COLUMN "envelopes"."pdf_sha256" IS 'text';
COMMENT ON COLUMN "envelopes"."pdf_size" IS 'integer';
