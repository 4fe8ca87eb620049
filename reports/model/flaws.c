#include <math.h>

#include "reports/model/failures.h"

static void add_flaw(ReportProblem *problem, FlawKind kind, const ReportSolution *solution,
                     const Result *result, Arena *arena)
{
    const ReportTest *test = result ? &problem->tests.items[result->test] : NULL;
    LIST_PUSH(arena, &problem->flaws, (Flaw){kind, test, solution, result});
}

static bool keeps_claim(const ReportSolution *solution)
{
    const Expectation *expected = &solution->expected;
    VerdictSet seen = 0;
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (solution->verdict_counts[verdict] && verdict != VERDICT_INVALID)
            seen |= VERDICT_BIT(verdict == VERDICT_REF ? VERDICT_AC : verdict);
    return isnan(solution->score) || !seen ||
           (expectation_allows(expected, seen) &&
            expectation_allows_score(expected, solution->score));
}

static void check_claim(ReportProblem *problem, ReportSolution *solution, Arena *arena)
{
    VerdictSet allowed = solution->expected.required | solution->expected.tolerated;
    bool claims_verdicts = solution->reference || solution->expected.required;
    size_t earlier = problem->flaws.count;
    for (size_t i = 0; claims_verdicts && i < solution->results.count; i++) {
        const Result *result = &solution->results.items[i];
        if (!verdict_fails(result->verdict) || (allowed & VERDICT_BIT(result->verdict)))
            continue;
        add_flaw(problem, FLAW_FAILED_TEST, solution, result, arena);
        if (result->verdict == VERDICT_CE)
            break; /* the other tests would say the same */
    }
    if (problem->flaws.count == earlier && !keeps_claim(solution))
        add_flaw(problem, FLAW_MISSED_CLAIM, solution, NULL, arena);
    solution->misses_expectation = problem->flaws.count > earlier;
}

static const Result *first_judge_error(const ReportSolution *solution)
{
    for (size_t i = 0; i < solution->results.count; i++)
        if (solution->results.items[i].verdict == VERDICT_JE)
            return &solution->results.items[i];
    return NULL;
}

void flaws_find(ReportProblem *problem, Arena *arena)
{
    for (size_t i = 0; i < problem->tests.count; i++) {
        const ReportTest *test = &problem->tests.items[i];
        if (test->invalid || test->refuted)
            LIST_PUSH(arena, &problem->flaws,
                      (Flaw){.kind = test->invalid ? FLAW_INVALID_TEST : FLAW_REFUTED_ANSWER,
                             .test = test});
        else if (!test->dropped && !test->answer_given && !problem->reference)
            LIST_PUSH(arena, &problem->flaws, (Flaw){.kind = FLAW_MISSING_ANSWER, .test = test});
    }
    for (size_t i = 0; i < problem->solutions.count; i++) {
        ReportSolution *solution = problem->solutions.items[i];
        if (!solution->student)
            check_claim(problem, solution, arena);
        const Result *error = first_judge_error(solution);
        if (error)
            add_flaw(problem, FLAW_JUDGE_ERROR, solution, error, arena);
    }
}
