-- Stands for a migration of some later release.
ALTER TABLE student ADD COLUMN school TEXT;
CREATE TABLE trophy (name TEXT) STRICT;
