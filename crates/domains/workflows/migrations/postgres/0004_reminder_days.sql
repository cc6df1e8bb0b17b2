ALTER TABLE "workflows" ADD COLUMN "reminder_days" json;
