#include "db/removal.h"

#include "base/assets.h"
#include "db/connection.h"
#include "db/results.h"

static const struct {
    const char *retire;
    const char *purge;
} statements[] = {
    [REMOVE_PROBLEM] = {"db/removal:retire_problem", "db/removal:purge_problem"},
    [REMOVE_SET] = {"db/removal:retire_set", "db/removal:purge_set"},
    [REMOVE_TEST] = {"db/removal:retire_test", "db/removal:purge_test"},
    [REMOVE_SUBMISSION] = {"db/removal:retire_submission", "db/removal:purge_submission"},
};

int64_t removal_find_test(Db *db, ProblemId problem, const char *name)
{
    return DB_INT(db, "db/removal:find_test", SQL_INT("problem", problem), SQL_TEXT("name", name));
}

const char *removal_describe_submission(Db *db, SolutionId id, Arena *arena)
{
    return DB_STRING(db, arena, "db/removal:describe_submission", SQL_INT("id", id));
}

/* Scores in final sets must be fixed before they lose a test; and since a purged test's id may be
 * used again, the next import cannot trust its digest of the subtasks. */
static void before_losing_test(Db *db, int64_t test, bool purged)
{
    ProblemId problem = DB_INT(db, "db/removal:problem_of_test", SQL_INT("id", test));
    results_seal_problem(db, problem);
    if (purged)
        DB_RUN(db, "db/removal:forget_subtasks_digest", SQL_INT("id", problem));
}

bool removal_retire(Db *db, RemovalKind kind, int64_t id)
{
    if (kind == REMOVE_TEST)
        before_losing_test(db, id, false);
    return DB_RUN(db, statements[kind].retire, SQL_INT("id", id));
}

void removal_purge(Db *db, RemovalKind kind, int64_t id)
{
    if (kind == REMOVE_TEST)
        before_losing_test(db, id, true);
    DB_RUN(db, statements[kind].purge, SQL_INT("id", id));
}

static Swept count_rows(Db *db)
{
    return (Swept){DB_INT(db, "db/removal:count_submissions", SQL_NONE),
                   DB_INT(db, "db/removal:count_runs", SQL_NONE)};
}

Swept removal_sweep(Db *db)
{
    Swept before = count_rows(db);
    db_execute(db, asset_content("db/sweep.sql").data);
    Swept after = count_rows(db);
    return (Swept){before.submissions - after.submissions, before.runs - after.runs};
}
