ALTER TABLE "cards" ADD COLUMN "custom" TEXT;
ALTER TABLE "cards" ADD COLUMN "custom_index" TEXT;
