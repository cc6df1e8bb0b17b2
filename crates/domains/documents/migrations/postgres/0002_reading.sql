ALTER TABLE "document_versions" ADD COLUMN "findings" json;
