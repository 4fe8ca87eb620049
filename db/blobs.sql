-- name: find
SELECT blob_id FROM blob_digest WHERE sha256 = :sha256;

-- name: add
INSERT INTO blob (bytes) VALUES (:bytes);

-- name: reserve
INSERT INTO blob (bytes) VALUES (zeroblob(:size));

-- name: add_digest
INSERT INTO blob_digest (sha256, blob_id) VALUES (:sha256, :blob);

-- name: size
SELECT length(bytes) FROM blob WHERE id = :blob;

-- name: begin_stream
SAVEPOINT stream;

-- name: undo_stream
ROLLBACK TO stream;

-- name: end_stream
RELEASE stream;
