ALTER TABLE search_pages ADD COLUMN notes text COLLATE "C";
