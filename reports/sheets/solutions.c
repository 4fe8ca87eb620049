/* Sheets about solutions and their results. */
#include "reports/sheets/layouts.h"

enum {
    MOST_TEST_COLUMNS = 16000 /* a worksheet has 16,384 columns */
};

Datum datum_verdict(Verdict verdict)
{
    return datum_text(verdict == VERDICT_PENDING ? NULL : verdict_name(verdict));
}

Datum datum_excerpt(Words words, Excerpt excerpt)
{
    return datum_text(describe_excerpt(words, excerpt));
}

void add_verdict_counts(Sheet *sheet, const ReportSolution *solution)
{
    const size_t *counts = solution->verdict_counts;
    size_t failed = 0;
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        failed += verdict_fails(verdict) ? counts[verdict] : 0;
    SHEET_DATA(sheet, datum_count(counts[VERDICT_AC]), datum_count(counts[VERDICT_REF]),
               datum_count(failed), datum_count(counts[VERDICT_PENDING]));
}

#define OWNER_FIELDS                                                                               \
    {"solution_id", L_SOLUTION_ID}, {"problem", L_PROBLEM},                                        \
    {                                                                                              \
        "student", L_STUDENT                                                                       \
    }

static void add_owner(Sheet *sheet, const ReportSolution *solution)
{
    SHEET_DATA(sheet, datum_number((double)solution->id), datum_text(solution->problem->id),
               datum_text(solution->student ? solution->student->id : NULL));
}

static void add_solution(Words words, Sheet *sheet, const ReportSolution *solution)
{
    add_owner(sheet, solution);
    SHEET_DATA(sheet, datum_text(solution->name), datum_text(solution->language),
               datum_text(solution->set ? solution->set->id : NULL),
               solution->student ? datum_number((double)solution->attempt) : (Datum){0},
               datum_text(solution->submitted_at), datum_flag(solution->late),
               datum_flag(solution->counted), datum_verdict(solution->verdict),
               datum_number(solution->score), datum_number(solution->max_score));
    add_verdict_counts(sheet, solution);
    SHEET_DATA(sheet, datum_number(solution->median_ms), datum_number(solution->worst_ms),
               datum_text(describe_expectation(words, solution)));
}

static const FieldLayout solutions_fields[] = {
    OWNER_FIELDS,
    {"solution", L_SOLUTION},
    {"language", L_LANGUAGE},
    {"set_id", L_SET_ID},
    {"attempt", L_ATTEMPT},
    {"submitted_at", L_SUBMITTED_AT},
    {"late", L_IS_LATE},
    {"counted", L_COUNTED},
    {"verdict", L_VERDICT},
    {"score", L_SCORE},
    {"max_score", L_MAX_SCORE},
    VERDICT_COUNT_FIELDS,
    {"median_ms", L_MEDIAN_MS},
    {"worst_ms", L_WORST_MS},
    {"expectation", L_EXPECTATION},
    {0},
};
const SheetLayout solutions_layout = {"solutions", L_SOLUTIONS, solutions_fields,
                                      .of_solution = add_solution};

static void add_subtask_scores(Words words, Sheet *sheet, const ReportSolution *solution)
{
    (void)words;
    for (size_t i = 0; i < solution->subtasks.count; i++) {
        const SubtaskScore *part = &solution->subtasks.items[i];
        add_owner(sheet, solution);
        SHEET_DATA(sheet, datum_text(part->subtask), datum_number(part->score),
                   datum_number(part->max_score), datum_text(part->blocked_by));
    }
}

static const FieldLayout subtask_scores_fields[] = {
    OWNER_FIELDS,
    {"subtask", L_SUBTASK},
    {"score", L_SCORE},
    {"max_score", L_MAX_SCORE},
    {"blocked_by", L_BLOCKED_BY},
    {0},
};
const SheetLayout subtask_scores_layout = {
    "subtask_scores", L_SUBTASK_SCORES, subtask_scores_fields, .of_solution = add_subtask_scores};

static void add_results(Words words, Sheet *sheet, const ReportSolution *solution)
{
    for (size_t i = 0; i < solution->results.count; i++) {
        const Result *result = &solution->results.items[i];
        const ReportTest *test = &solution->problem->tests.items[result->test];
        bool differs = result_differs(result);
        add_owner(sheet, solution);
        SHEET_DATA(sheet, datum_text(test->name), datum_verdict(result->verdict),
                   datum_number(result->cpu_ms), datum_number(result->memory_kib),
                   datum_text(result->message),
                   datum_excerpt(words, differs ? test->answer : (Excerpt){0}),
                   datum_excerpt(words, differs ? result->output : (Excerpt){0}));
    }
}

static const FieldLayout results_fields[] = {
    OWNER_FIELDS,
    {"test", L_TEST},
    {"verdict", L_VERDICT},
    {"cpu_ms", L_TIME_MS},
    {"memory_kib", L_MEMORY_KIB},
    {"message", L_MESSAGE},
    {"expected", L_EXPECTED_OUTPUT},
    {"actual", L_ACTUAL_OUTPUT},
    {0},
};
const SheetLayout results_layout = {"results", L_RESULTS, results_fields,
                                    .of_solution = add_results};

static void add_changes(Words words, Sheet *sheet, const Report *report)
{
    (void)words;
    for (size_t i = 0; i < report->reruns.count; i++) {
        const Rerun *rerun = &report->reruns.items[i];
        add_owner(sheet, rerun->solution);
        SHEET_DATA(sheet, datum_text(rerun->solution->name), datum_text(rerun->test),
                   datum_text(rerun->before == rerun->after ? "slower" : "verdict"),
                   datum_verdict(rerun->before), datum_verdict(rerun->after),
                   datum_number(rerun->before_ms), datum_number(rerun->after_ms));
    }
}

static const FieldLayout changes_fields[] = {
    OWNER_FIELDS,
    {"solution", L_SOLUTION},
    {"test", L_TEST},
    {"kind", L_KIND},
    {"before", L_BEFORE},
    {"after", L_AFTER},
    {"before_ms", L_BEFORE_MS},
    {"after_ms", L_AFTER_MS},
    {0},
};
const SheetLayout changes_layout = {"changes", L_CHANGES, changes_fields, .of_report = add_changes};

Sheet verdicts_sheet(Words words, const ReportProblem *problem)
{
    static const FieldLayout fields[] = {{"solution_id", L_SOLUTION_ID},
                                         {"name", L_NAME},
                                         {"counted", L_COUNTED},
                                         {"score", L_SCORE},
                                         {0}};
    Sheet sheet = sheet_start(words, "verdicts", L_VERDICTS, fields);
    sheet.title = problem->id;
    size_t columns =
        problem->tests.count < MOST_TEST_COLUMNS ? problem->tests.count : MOST_TEST_COLUMNS;
    for (size_t i = 0; i < columns; i++)
        LIST_PUSH(words.arena, &sheet.fields,
                  (Field){problem->tests.items[i].name, problem->tests.items[i].name});

    for (size_t i = 0; i < problem->solutions.count; i++) {
        const ReportSolution *solution = problem->solutions.items[i];
        SHEET_DATA(&sheet, datum_number((double)solution->id),
                   datum_text(describe_author(solution)), datum_flag(solution->counted),
                   datum_number(solution->score));
        for (size_t test = 0, next = 0; test < columns; test++) {
            bool was_run =
                next < solution->results.count && solution->results.items[next].test == test;
            SHEET_DATA(
                &sheet,
                datum_text(was_run ? describe_verdict(words, solution->results.items[next].verdict)
                                   : NULL));
            next += was_run;
        }
    }
    return sheet;
}
