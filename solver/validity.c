#include "solver/prepare.h"

#include "db/blobs.h"
#include "db/runs.h"
#include "solver/test_walk.h"

typedef struct {
    size_t checked;
    ProblemId failed; /* the problem last complained of */
} Validation;

static bool needs_file(const TestItem *item)
{
    return item->subject->problem.validators.count > 0;
}

static void plan_files(TestRound *round)
{
    for (size_t i = 0; i < round->items.count; i++)
        if (needs_file(&round->items.items[i]))
            supplies_expect_file(&round->supplies, round->items.items[i].test.input);
}

static bool load_input(void *context, size_t index, Arena *inputs, Error *err)
{
    TestRound *round = context;
    TestItem *item = &round->items.items[index];
    if (item->subject->game)
        item->input.bytes = blob_load(round->solver->db, item->test.input, inputs);
    return !needs_file(item) ||
           supplies_file(&round->supplies, item->test.input, &item->input.path, err);
}

static bool is_brief(void *context, size_t index)
{
    const TestRound *round = context;
    return !needs_file(&round->items.items[index]);
}

static bool validate(void *context, size_t index, Arena *scratch, Arena *results, Error *err)
{
    TestRound *round = context;
    TestItem *item = &round->items.items[index];
    return subject_validate(round->solver, item->subject, &item->input, scratch, results,
                            &item->outcome, err);
}

static void record_validity(void *context, size_t index)
{
    TestRound *round = context;
    Validation *validation = round->owner;
    const TestItem *item = &round->items.items[index];
    if (needs_file(item))
        supplies_release_file(&round->supplies, item->test.input);
    if (item->outcome.verdict != VERDICT_JE) {
        test_record_validity(round->solver->db, &item->test, item->outcome.message);
        validation->checked++;
    } else if (validation->failed != item->subject->id) {
        validation->failed = item->subject->id;
        diagnose(round->solver->diagnostics, SEVERITY_ERROR,
                 place_of_problem(item->subject->problem.slug), "cannot validate test '%s': %s",
                 item->test.name, item->outcome.message);
    }
}

bool prepare_validity(const Solver *solver, ProblemRefs problems, size_t *count, Error *err)
{
    Validation validation = {0};
    TestWalk walk = {
        .choice = TESTS_NOT_VALIDATED,
        .wants = subject_has_validator,
        .plan = plan_files,
        .stage = {.activity = "validating",
                  .load = load_input,
                  .is_brief = is_brief,
                  .work = validate,
                  .record = record_validity},
        .owner = &validation,
    };
    bool ok = test_walk_run(solver, problems, &walk, err);
    *count += validation.checked;
    return ok;
}
