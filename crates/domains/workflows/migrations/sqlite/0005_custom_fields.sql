ALTER TABLE "workflows" ADD COLUMN "custom_fields" TEXT;
