ALTER TABLE "document_versions" ADD COLUMN "awaits_recognition" INTEGER;

-- The job finds out which of these have scanned pages.
UPDATE document_versions SET awaits_recognition = true
WHERE format = 'pdf' AND findings IS NOT NULL AND warning LIKE '%a scan%';
