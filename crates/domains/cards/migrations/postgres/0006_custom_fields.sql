ALTER TABLE "cards" ADD COLUMN "custom" json;
ALTER TABLE "cards" ADD COLUMN "custom_index" json;
