ALTER TABLE "envelopes" ADD COLUMN "pdf_sha256" TEXT;
ALTER TABLE "envelopes" ADD COLUMN "pdf_size" INTEGER;
ALTER TABLE "envelopes" ADD COLUMN "pdf_file" TEXT;
