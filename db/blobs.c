#include "db/blobs.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/limits.h"
#include "db/connection.h"

/* Up to this size a stream is hashed before anything is written. A larger one is written as it is
 * hashed, and taken back if the archive turns out to have it. */
#define LARGEST_BUFFERED (8 * MIB)
#define PART_SIZE (256 * KIB)

static BlobId find(Db *db, const Digest *digest)
{
    return DB_INT(db, "db/blobs:find", SQL_BLOB("sha256", digest_bytes(digest)));
}

static void add_digest(Db *db, const Digest *digest, BlobId id)
{
    DB_RUN(db, "db/blobs:add_digest", SQL_BLOB("sha256", digest_bytes(digest)),
           SQL_INT("blob", id));
}

static size_t part_size(size_t left)
{
    return left < PART_SIZE ? left : PART_SIZE;
}

static sqlite3_blob *open_bytes(Db *db, BlobId id, bool writable)
{
    sqlite3_blob *handle = NULL;
    if (!db->failure.kind)
        db_check(db, sqlite3_blob_open(db->handle, "main", "blob", "bytes", id, writable, &handle));
    return handle;
}

static bool fill(Db *db, BlobId id, size_t size, BlobSource *source, void *context, Digest *digest,
                 Error *err)
{
    sqlite3_blob *handle = open_bytes(db, id, true);
    char *part = memory_resize(NULL, PART_SIZE, 1);
    Hasher hasher = hasher_start();
    bool ok = true;
    for (size_t at = 0; ok && !db->failure.kind && at < size; at += PART_SIZE) {
        size_t count = part_size(size - at);
        ok = source(context, part, count, err);
        if (ok) {
            hasher_add(&hasher, (Bytes){part, count});
            db_check(db, sqlite3_blob_write(handle, part, (int)count, (int)at));
        }
    }
    *digest = hasher_finish(&hasher);
    free(part);
    db_check(db, sqlite3_blob_close(handle));
    return ok;
}

static bool store_large(Db *db, size_t size, BlobSource *source, void *context, BlobId *id,
                        Error *err)
{
    DB_RUN(db, "db/blobs:begin_stream", SQL_NONE);
    BlobId reserved = DB_INSERT(db, "db/blobs:reserve", SQL_INT("size", (int64_t)size));
    Digest digest;
    bool ok = fill(db, reserved, size, source, context, &digest, err);
    *id = ok ? find(db, &digest) : 0;
    if (ok && !*id) {
        *id = reserved;
        add_digest(db, &digest, reserved);
    } else {
        DB_RUN(db, "db/blobs:undo_stream", SQL_NONE);
    }
    DB_RUN(db, "db/blobs:end_stream", SQL_NONE);
    return db_ok(db, err) && ok;
}

static bool take_from_memory(void *context, char *into, size_t size, Error *err)
{
    (void)err;
    Bytes *rest = context;
    memcpy(into, rest->data, size);
    *rest = bytes_drop(*rest, size);
    return true;
}

BlobId blob_store(Db *db, Bytes bytes)
{
    Digest digest = digest_of(bytes);
    BlobId id = find(db, &digest);
    if (id)
        return id;
    if (bytes.size > LARGEST_BUFFERED) {
        /* Bound as a value, it would be copied whole. The only failure is the archive's own. */
        Error err;
        return store_large(db, bytes.size, take_from_memory, &bytes, &id, &err) ? id : 0;
    }
    id = DB_INSERT(db, "db/blobs:add", SQL_BLOB("bytes", bytes));
    add_digest(db, &digest, id);
    return id;
}

bool blob_store_stream(Db *db, size_t size, BlobSource *source, void *context, BlobId *id,
                       Error *err)
{
    if (size > LIMIT_TEST_BYTES)
        return fail(err, ERROR_INPUT, "larger than the limit of %zu MiB for one test file",
                    LIMIT_TEST_BYTES / MIB);
    if (size > LARGEST_BUFFERED)
        return store_large(db, size, source, context, id, err);
    char *whole = memory_resize(NULL, size, 1);
    bool ok = size == 0 || source(context, whole, size, err);
    *id = ok ? blob_store(db, (Bytes){whole, size}) : 0;
    free(whole);
    return ok && db_ok(db, err);
}

size_t blob_size(Db *db, BlobId id)
{
    return (size_t)DB_INT(db, "db/blobs:size", SQL_INT("blob", id));
}

Bytes blob_load(Db *db, BlobId id, Arena *arena)
{
    if (db->reader && !db->failure.kind)
        db_check(db, sqlite3_blob_reopen(db->reader, id));
    else if (!db->reader)
        db->reader = open_bytes(db, id, false);
    int size = db->failure.kind ? 0 : sqlite3_blob_bytes(db->reader);
    char *data = arena_alloc_raw(arena, (size_t)size + 1, 1);
    if (size > 0 && !db_check(db, sqlite3_blob_read(db->reader, data, size, 0)))
        size = 0;
    data[size] = '\0';

    /* Moving a handle is several times as quick as opening one, but an open one holds a lock. */
    if (db->transaction != DB_SNAPSHOT || sqlite3_get_autocommit(db->handle))
        db_close_reader(db);
    return (Bytes){data, (size_t)size};
}

bool blob_stream(Db *db, BlobId id, BlobSink *sink, void *context, Error *err)
{
    sqlite3_blob *handle = open_bytes(db, id, false);
    size_t size = handle ? (size_t)sqlite3_blob_bytes(handle) : 0;
    char *part = memory_resize(NULL, part_size(size), 1);
    bool ok = true;
    for (size_t at = 0; ok && at < size; at += PART_SIZE) {
        size_t count = part_size(size - at);
        ok = db_check(db, sqlite3_blob_read(handle, part, (int)count, (int)at)) &&
             sink(context, (Bytes){part, count}, err);
    }
    free(part);
    sqlite3_blob_close(handle);
    return db_ok(db, err) && ok;
}

typedef struct {
    const char *path;
    int fd;
} OpenFile;

static bool put_in_file(void *context, Bytes part, Error *err)
{
    const OpenFile *file = context;
    return file_write_fd(file->fd, part) || fail_errno(err, "cannot write %s", file->path);
}

bool blob_write_file(Db *db, BlobId id, const char *path, Error *err)
{
    OpenFile file = {path, open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)};
    if (file.fd < 0)
        return fail_errno(err, "cannot write %s", path);
    bool ok = blob_stream(db, id, put_in_file, &file, err);
    if (close(file.fd) != 0 && ok)
        return fail_errno(err, "cannot write %s", path);
    return ok;
}
