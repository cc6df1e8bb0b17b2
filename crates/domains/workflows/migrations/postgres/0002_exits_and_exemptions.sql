ALTER TABLE "workflows" ADD COLUMN "approval_exempt" boolean NOT NULL DEFAULT false;
ALTER TABLE "stages" ADD COLUMN "exit" boolean NOT NULL DEFAULT false;
