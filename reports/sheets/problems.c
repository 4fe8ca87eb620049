/* Sheets about problems. */
#include <math.h>

#include "base/text.h"
#include "reports/model/statistics.h"
#include "reports/sheets/layouts.h"

enum {
    FLAWS_SUMMED_UP = 10,
    SUMMARY_WIDTH = 40,
};

static Datum datum_list(Words words, Strings items)
{
    return datum_text(items.count ? strings_join(words.arena, items, ", ") : NULL);
}

static const char *start_of(Words words, Excerpt excerpt)
{
    return text_excerpt(words.arena, bytes_trim(bytes_of(excerpt.text)), SUMMARY_WIDTH);
}

static Datum datum_flaws(Words words, const ReportProblem *problem)
{
    Strings flaws = {0};
    for (size_t i = 0; i < problem->flaws.count && i < FLAWS_SUMMED_UP; i++) {
        const Flaw *flaw = &problem->flaws.items[i];
        const char *text = describe_flaw(words, flaw);
        if (flaw->result && flaw->result->verdict == VERDICT_WA)
            text = SAY(words, L_WITH_OUTPUTS, text, start_of(words, flaw->test->answer),
                       start_of(words, flaw->result->output));
        LIST_PUSH(words.arena, &flaws, text);
    }
    if (problem->flaws.count > flaws.count) {
        const char *more =
            SAY(words, L_AND_MORE, say_count(words, problem->flaws.count - flaws.count));
        LIST_PUSH(words.arena, &flaws, more);
    }
    return datum_text(flaws.count ? strings_join(words.arena, flaws, "; ") : NULL);
}

static void add_problem(Words words, Sheet *sheet, const ReportProblem *problem)
{
    static const ReportSolution nobody = {.median_ms = NAN, .worst_ms = NAN};
    const ReportSolution *reference = problem->reference ? problem->reference : &nobody;
    const ClassStatistics *class = &problem->statistics;
    size_t supplied = 0;
    for (size_t i = 0; i < problem->test_count; i++)
        supplied +=
            !problem->tests.items[i].answer_given && !isnan(problem->tests.items[i].answer_bytes);
    SHEET_DATA(sheet, datum_text(problem->id), datum_text(problem->title),
               datum_count(problem->test_count), datum_count(problem->subtasks.count),
               datum_number(problem->max_score), datum_count(answers_given(problem)),
               datum_count(supplied), datum_text(reference->name),
               datum_text(describe_verdict_counts(words, reference)));
    add_verdict_counts(sheet, reference);
    SHEET_DATA(sheet, datum_number(reference->median_ms), datum_number(reference->worst_ms),
               datum_number(problem->time_limit_ms), datum_number(problem->memory_limit_kib),
               datum_count(class->students), datum_count(class->solved),
               datum_share(class->solve_rate), datum_number(class->mean),
               datum_number(class->median), datum_number(class->deviation),
               datum_number(class->discrimination), datum_flaws(words, problem));
}

static const FieldLayout problems_fields[] = {
    {"problem", L_PROBLEM},
    {"title", L_TITLE},
    {"tests", L_TESTS},
    {"subtasks", L_SUBTASKS},
    {"max_score", L_MAX_SCORE},
    {"answers_given", L_ANSWERS_GIVEN},
    {"answers_supplied", L_ANSWERS_SUPPLIED},
    {"reference", L_REFERENCE},
    {"verdicts", L_VERDICTS},
    VERDICT_COUNT_FIELDS,
    {"median_ms", L_MEDIAN_MS},
    {"worst_ms", L_WORST_MS},
    {"time_limit_ms", L_TIME_LIMIT_MS},
    {"memory_limit_kib", L_MEMORY_LIMIT_KIB},
    {"students", L_STUDENTS},
    {"solved", L_SOLVED},
    {"solve_rate", L_SOLVE_RATE},
    {"mean", L_MEAN},
    {"median", L_MEDIAN},
    {"deviation", L_DEVIATION},
    {"discrimination", L_DISCRIMINATION},
    {"to_mend", L_TO_MEND},
    {0},
};
const SheetLayout problems_layout = {"problems", L_PROBLEMS, problems_fields,
                                     .of_problem = add_problem};

static void add_statement(Words words, Sheet *sheet, const ReportProblem *problem)
{
    SHEET_DATA(sheet, datum_text(problem->id), datum_text(problem->title),
               datum_number(problem->max_score), datum_number(problem->time_limit_ms),
               datum_number(problem->memory_limit_kib), datum_text(problem->input_file),
               datum_text(problem->output_file), datum_text(problem->checker),
               datum_text(problem->source), datum_list(words, problem->tags),
               datum_number(problem->difficulty), datum_text(problem->statement),
               datum_text(problem->editorial));
}

static const FieldLayout statements_fields[] = {
    {"problem", L_PROBLEM},
    {"title", L_TITLE},
    {"max_score", L_MAX_SCORE},
    {"time_limit_ms", L_TIME_LIMIT_MS},
    {"memory_limit_kib", L_MEMORY_LIMIT_KIB},
    {"input_file", L_INPUT},
    {"output_file", L_OUTPUT},
    {"checker", L_CHECKER},
    {"source", L_SOURCE},
    {"tags", L_TAGS},
    {"difficulty", L_DIFFICULTY},
    {"statement", L_STATEMENT},
    {"editorial", L_EDITORIAL},
    {0},
};
const SheetLayout statements_layout = {"statements", L_STATEMENTS, statements_fields,
                                       .of_problem = add_statement};

static void add_samples(Words words, Sheet *sheet, const ReportProblem *problem)
{
    for (size_t i = 0; i < problem->test_count; i++) {
        const ReportTest *test = &problem->tests.items[i];
        if (test->sample)
            SHEET_DATA(sheet, datum_text(problem->id), datum_text(test->name),
                       datum_excerpt(words, test->input), datum_excerpt(words, test->answer));
    }
}

static const FieldLayout samples_fields[] = {
    {"problem", L_PROBLEM}, {"test", L_TEST}, {"input", L_INPUT}, {"answer", L_OUTPUT}, {0},
};
const SheetLayout samples_layout = {"samples", L_SAMPLES, samples_fields,
                                    .of_problem = add_samples};

static void add_subtasks(Words words, Sheet *sheet, const ReportProblem *problem)
{
    (void)words;
    for (size_t i = 0; i < problem->subtasks.count; i++) {
        const ReportSubtask *subtask = &problem->subtasks.items[i];
        SHEET_DATA(sheet, datum_text(problem->id), datum_text(subtask->name),
                   datum_number(subtask->points), datum_text(subtask->limits),
                   datum_text(subtask->prerequisites), datum_count(subtask->tests.count),
                   datum_count(subtask->judged), datum_count(subtask->passed),
                   datum_share(share_of((double)subtask->passed, (double)subtask->judged)),
                   datum_number(subtask->mean));
    }
}

static const FieldLayout subtasks_fields[] = {
    {"problem", L_PROBLEM},
    {"subtask", L_SUBTASK},
    {"points", L_POINTS},
    {"limits", L_LIMITS},
    {"requires", L_REQUIRES},
    {"tests", L_TESTS},
    {"judged", L_JUDGED},
    {"passed", L_PASSED},
    {"pass_rate", L_PASS_RATE},
    {"mean", L_MEAN},
    {0},
};
const SheetLayout subtasks_layout = {"subtasks", L_SUBTASKS, subtasks_fields,
                                     .of_problem = add_subtasks};

static void add_tests(Words words, Sheet *sheet, const ReportProblem *problem)
{
    (void)words;
    for (size_t i = 0; i < problem->test_count; i++) {
        const ReportTest *test = &problem->tests.items[i];
        SHEET_DATA(sheet, datum_text(problem->id), datum_text(test->name), datum_flag(test->sample),
                   datum_flag(test->invalid), datum_number(test->input_bytes),
                   datum_text(test->answer_given ? "given" : "reference"),
                   datum_number(test->reference_ms), datum_count(test->judged),
                   datum_count(test->passed),
                   datum_share(share_of((double)test->passed, (double)test->judged)));
    }
}

static const FieldLayout tests_fields[] = {
    {"problem", L_PROBLEM},
    {"test", L_TEST},
    {"sample", L_IS_SAMPLE},
    {"invalid", L_IS_INVALID},
    {"input_bytes", L_SIZE_BYTES},
    {"answer_origin", L_ANSWERS},
    {"reference_ms", L_REFERENCE_MS},
    {"judged", L_JUDGED},
    {"passed", L_PASSED},
    {"pass_rate", L_PASS_RATE},
    {0},
};
const SheetLayout tests_layout = {"tests", L_TESTS, tests_fields, .of_problem = add_tests};

static void add_distribution(Words words, Sheet *sheet, const ReportProblem *problem)
{
    (void)words;
    for (size_t bin = 0; problem->statistics.scored && bin < SCORE_BINS; bin++)
        SHEET_DATA(sheet, datum_text(problem->id), datum_count(100 * bin / (SCORE_BINS - 1)),
                   datum_count(problem->statistics.bins[bin]));
}

static const FieldLayout distribution_fields[] = {
    {"problem", L_PROBLEM},
    {"from_percent", L_FROM_PERCENT},
    {"attempts", L_ATTEMPTS},
    {0},
};
const SheetLayout distribution_layout = {"distribution", L_DISTRIBUTION, distribution_fields,
                                         .of_problem = add_distribution};

#define EXAMPLE_FIELDS                                                                             \
    {"input", L_INPUT}, {"expected", L_EXPECTED_OUTPUT},                                           \
    {                                                                                              \
        "actual", L_ACTUAL_OUTPUT                                                                  \
    }

/* Either may be NULL. */
static void add_example(Words words, Sheet *sheet, const ReportTest *test, const Result *result)
{
    SHEET_DATA(sheet, datum_excerpt(words, test ? test->input : (Excerpt){0}),
               datum_excerpt(words, test ? test->answer : (Excerpt){0}),
               datum_excerpt(words, result ? result->output : (Excerpt){0}));
}

static void add_failures(Words words, Sheet *sheet, const ReportProblem *problem)
{
    for (size_t i = 0; i < problem->failures.count; i++) {
        const FailureGroup *group = &problem->failures.items[i];
        const Result *result = group->solutions.items[0]->smallest_failure;
        const ReportTest *test = &problem->tests.items[result->test];
        SHEET_DATA(sheet, datum_text(problem->id), datum_count(group->solutions.count),
                   datum_text(verdict_set_format(words.arena, group->verdicts, " ")),
                   datum_text(describe_group(words, group)), datum_list(words, group->students),
                   datum_list(words, group->tests), datum_text(test->name),
                   datum_text(result->message));
        add_example(words, sheet, test, result);
    }
}

static const FieldLayout failures_fields[] = {
    {"problem", L_PROBLEM},
    {"attempts", L_ATTEMPTS},
    {"verdicts", L_VERDICTS},
    {"description", L_PATTERN},
    {"students", L_STUDENTS},
    {"tests", L_TESTS},
    {"test", L_SMALLEST_TEST},
    {"message", L_MESSAGE},
    EXAMPLE_FIELDS,
    {0},
};
const SheetLayout failures_layout = {"failures", L_FAILURES, failures_fields,
                                     .of_problem = add_failures};

static void add_flaws(Words words, Sheet *sheet, const ReportProblem *problem)
{
    static const char *const kinds[] = {
        [FLAW_INVALID_TEST] = "invalid_test", [FLAW_REFUTED_ANSWER] = "refuted_answer",
        [FLAW_FAILED_TEST] = "failed_test",   [FLAW_MISSED_CLAIM] = "missed_expectation",
        [FLAW_JUDGE_ERROR] = "judge_error",   [FLAW_MISSING_ANSWER] = "missing_answer",
    };
    for (size_t i = 0; i < problem->flaws.count; i++) {
        const Flaw *flaw = &problem->flaws.items[i];
        SHEET_DATA(sheet, datum_text(problem->id), datum_text(kinds[flaw->kind]),
                   datum_text(flaw->solution ? flaw->solution->name : NULL),
                   datum_text(flaw->test ? flaw->test->name : NULL),
                   datum_verdict(flaw->result ? flaw->result->verdict : VERDICT_PENDING),
                   datum_text(describe_flaw(words, flaw)), datum_text(describe_flaw_message(flaw)));
        add_example(words, sheet, flaw->test, flaw->result);
    }
}

static const FieldLayout flaws_fields[] = {
    {"problem", L_PROBLEM}, {"kind", L_KIND},       {"solution", L_SOLUTION},
    {"test", L_TEST},       {"verdict", L_VERDICT}, {"description", L_TO_MEND},
    {"message", L_MESSAGE}, EXAMPLE_FIELDS,         {0},
};
const SheetLayout flaws_layout = {"flaws", L_TO_MEND, flaws_fields, .of_problem = add_flaws};
