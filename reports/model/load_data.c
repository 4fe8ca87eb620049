/* Test data. SQLite reads a value whole to give its start, so size decides what is fetched. */
#include "reports/model/loader.h"

#define EXCERPT_BYTES 512
#define SAMPLE_BYTES (64 * KIB)
#define LARGEST_FETCHED ((double)(48 * MIB))
#define MOST_MEASURED ((double)(256 * MIB)) /* of one problem's inputs together */

static void fetch(Loader *loader, const char *query, const ReportProblem *problem,
                  const ReportTest *test, double bytes, Excerpt *excerpt)
{
    if (excerpt->text || !(bytes <= LARGEST_FETCHED))
        return;
    size_t limit = test->sample ? SAMPLE_BYTES : EXCERPT_BYTES;
    Query *row = DB_QUERY(loader->db, query, SQL_TEXT("problem", problem->id),
                          SQL_TEXT("test", test->name), SQL_INT("size", (int64_t)limit + 1));
    while (query_next(row))
        *excerpt = column_excerpt(row, "data", limit, loader->arena);
}

static void fetch_answer(Loader *loader, const ReportProblem *problem, ReportTest *test)
{
    fetch(loader, "reports/model/load:answer", problem, test, test->answer_bytes, &test->answer);
}

static void fetch_test(Loader *loader, ReportProblem *problem, size_t index)
{
    ReportTest *test = &problem->tests.items[index];
    fetch(loader, "reports/model/load:input", problem, test, test->input_bytes, &test->input);
    fetch_answer(loader, problem, test);
}

void load_test_data(Loader *loader, ReportProblem *problem)
{
    for (size_t i = 0; i < problem->tests.count; i++)
        if (problem->tests.items[i].sample)
            fetch_test(loader, problem, i);
    for (size_t i = 0; i < problem->flaws.count; i++)
        if (problem->flaws.items[i].test)
            fetch_test(loader, problem,
                       (size_t)(problem->flaws.items[i].test - problem->tests.items));
    for (size_t i = 0; i < problem->solutions.count; i++) {
        const ReportSolution *solution = problem->solutions.items[i];
        if (solution->smallest_failure && solution->student)
            fetch_test(loader, problem, solution->smallest_failure->test);
        for (size_t j = 0; j < solution->results.count; j++) {
            const Result *result = &solution->results.items[j];
            if (result_differs(result))
                fetch_answer(loader, problem, &problem->tests.items[result->test]);
        }
    }
}

static Measures leading_numbers(Bytes input, Arena *arena)
{
    Measures measures = {0};
    Bytes line;
    Bytes token;
    int64_t value;
    if (!bytes_next_field(&input, '\n', &line))
        return measures;
    while (measures.count < LEADING_NUMBERS && bytes_next_token(&line, &token) &&
           bytes_to_int(token, &value))
        LIST_PUSH(arena, &measures, (Measure){.value = value});
    return measures;
}

void load_measures(Loader *loader, ReportProblem *problem)
{
    double total = 0;
    for (size_t i = 0; i < problem->test_count; i++) {
        total += problem->tests.items[i].input_bytes;
        if (!(problem->tests.items[i].input_bytes <= LARGEST_FETCHED && total <= MOST_MEASURED))
            return;
    }
    const GameKnowledge *games = &loader->request->games;
    for (size_t i = 0; i < problem->test_count; i++) {
        ReportTest *test = &problem->tests.items[i];
        Query *row = DB_QUERY(loader->db, "reports/model/load:whole_input",
                              SQL_TEXT("problem", problem->id), SQL_TEXT("test", test->name));
        while (query_next(row)) {
            Bytes input = query_bytes(row, "data");
            test->measures = problem->game && games->measure
                                 ? games->measure(problem->game, input, loader->arena)
                                 : leading_numbers(input, loader->arena);
        }
    }
}
