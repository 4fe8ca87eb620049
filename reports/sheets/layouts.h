/* How each sheet is laid out and filled. */
#ifndef REPORTS_SHEETS_LAYOUTS_H
#define REPORTS_SHEETS_LAYOUTS_H

#include "reports/describe.h"
#include "reports/sheet.h"

typedef struct {
    const char *key;
    Label title;
} FieldLayout;

/* A sheet with fixed fields. It has one of the three functions, which adds rows. */
typedef struct {
    const char *name;
    Label title;
    const FieldLayout *fields; /* ended by a zeroed entry */
    void (*of_report)(Words words, Sheet *sheet, const Report *report);
    void (*of_problem)(Words words, Sheet *sheet, const ReportProblem *problem);
    void (*of_solution)(Words words, Sheet *sheet, const ReportSolution *solution);
} SheetLayout;

extern const SheetLayout problems_layout, statements_layout, samples_layout, subtasks_layout,
    tests_layout, distribution_layout, failures_layout, flaws_layout;
extern const SheetLayout solutions_layout, subtask_scores_layout, results_layout, changes_layout;
extern const SheetLayout sets_layout, standings_layout, students_layout, tags_layout;

/* A sheet with those fields, and no row yet. */
Sheet sheet_start(Words words, const char *name, Label title, const FieldLayout *fields);

/* Sheets whose fields depend on the archive: student by problem, by set, and solution by test. */
Sheet ranking_sheet(Words words, const ReportSet *set); /* `set` may be NULL */
Sheet term_sheet(Words words, const Report *report);
Sheet verdicts_sheet(Words words, const ReportProblem *problem);

/* No value while it is pending. */
Datum datum_verdict(Verdict verdict);
Datum datum_excerpt(Words words, Excerpt excerpt);

/* How many tests a solution passed, supplied the answer of, failed and has yet to be run on. */
#define VERDICT_COUNT_FIELDS                                                                       \
    {"accepted", L_COUNT_AC}, {"supplied", L_COUNT_REF}, {"failed", L_FAILED},                     \
    {                                                                                              \
        "pending", L_ARE_PENDING                                                                   \
    }
void add_verdict_counts(Sheet *sheet, const ReportSolution *solution);

#endif
