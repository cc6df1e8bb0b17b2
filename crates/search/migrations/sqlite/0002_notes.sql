ALTER TABLE search_pages ADD COLUMN notes TEXT;
