#include "reports/sheets/sheets.h"

#include <string.h>

#include "base/text.h"
#include "reports/sheets/layouts.h"

#define RANKING "ranking"
#define TERM "term"

/* The sheets of each view, ended by NULL. */
static const SheetLayout *const coach_layouts[] = {
    &problems_layout,     &subtasks_layout,  &tests_layout,
    &distribution_layout, &failures_layout,  &flaws_layout,
    &sets_layout,         &standings_layout, &students_layout,
    &tags_layout,         &solutions_layout, &subtask_scores_layout,
    &results_layout,      &changes_layout,   NULL,
};
static const SheetLayout *const student_layouts[] = {
    &solutions_layout, &subtask_scores_layout, &results_layout, &sets_layout,
    &standings_layout, &students_layout,       &tags_layout,    NULL,
};
static const SheetLayout *const paper_layouts[] = {&statements_layout, &samples_layout, NULL};
static const SheetLayout *const definition_layouts[] = {
    &statements_layout, &samples_layout, &subtasks_layout, &tests_layout, NULL,
};

static const SheetLayout *const *layouts_of(const Report *report)
{
    View view = report->request.view;
    return view == VIEW_STUDENT      ? student_layouts
           : view == VIEW_PAPER      ? paper_layouts
           : view == VIEW_DEFINITION ? definition_layouts
                                     : coach_layouts;
}

Sheet sheet_start(Words words, const char *name, Label title, const FieldLayout *fields)
{
    Sheet sheet = {.arena = words.arena, .name = name, .title = say(words, title)};
    for (const FieldLayout *field = fields; field->key; field++)
        LIST_PUSH(words.arena, &sheet.fields, (Field){field->key, say(words, field->title)});
    return sheet;
}

static Sheet fill_sheet(Words words, const Report *report, const SheetLayout *layout)
{
    Sheet sheet = sheet_start(words, layout->name, layout->title, layout->fields);
    if (layout->of_report)
        layout->of_report(words, &sheet, report);
    for (size_t i = 0; i < report->problems.count; i++) {
        const ReportProblem *problem = report->problems.items[i];
        if (layout->of_problem && problem->featured)
            layout->of_problem(words, &sheet, problem);
        for (size_t j = 0; layout->of_solution && j < problem->solutions.count; j++)
            layout->of_solution(words, &sheet, problem->solutions.items[j]);
    }
    return sheet;
}

Sheets sheets_for_programs(Words words, const Report *report)
{
    Sheets sheets = {0};
    for (const SheetLayout *const *layout = layouts_of(report); *layout; layout++)
        LIST_PUSH(words.arena, &sheets, fill_sheet(words, report, *layout));
    return sheets;
}

Sheets sheets_for_people(Words words, const Report *report)
{
    Sheets sheets = {0};
    bool for_coach = layouts_of(report) == coach_layouts;
    if (report->request.view == VIEW_TERM)
        LIST_PUSH(words.arena, &sheets, term_sheet(words, report));
    for (size_t i = report->sets.count; i-- > 0;)
        if (report->sets.items[i]->held)
            LIST_PUSH(words.arena, &sheets, ranking_sheet(words, report->sets.items[i]));
    for (const SheetLayout *const *layout = layouts_of(report); *layout; layout++) {
        if (for_coach && *layout == &results_layout)
            continue;
        Sheet sheet = fill_sheet(words, report, *layout);
        if (sheet.data.count || !sheets.count)
            LIST_PUSH(words.arena, &sheets, sheet);
    }
    for (size_t i = 0; for_coach && i < report->problems.count; i++)
        if (report->problems.items[i]->featured && report->problems.items[i]->statistics.students)
            LIST_PUSH(words.arena, &sheets, verdicts_sheet(words, report->problems.items[i]));
    return sheets;
}

static const ReportSet *latest_set(const Report *report)
{
    for (size_t i = report->sets.count; i-- > 0;)
        if (report->sets.items[i]->held || i == 0)
            return report->sets.items[i];
    return NULL;
}

static const char *main_sheet(const Report *report)
{
    if (report->request.view == VIEW_SET && !report->request.problems.count)
        return RANKING;
    return report->request.view == VIEW_TERM ? TERM : layouts_of(report)[0]->name;
}

bool sheet_by_name(Words words, const Report *report, const char *name, Sheet *sheet, Error *err)
{
    name = name ? name : main_sheet(report);
    Strings names = {0};
    for (const SheetLayout *const *layout = layouts_of(report); *layout; layout++) {
        if (strcmp((*layout)->name, name) == 0) {
            *sheet = fill_sheet(words, report, *layout);
            return true;
        }
        LIST_PUSH(words.arena, &names, (*layout)->name);
    }
    if (view_has_results(report->request.view) && !report->request.problems.count) {
        LIST_PUSH(words.arena, &names, RANKING);
        LIST_PUSH(words.arena, &names, TERM);
    }
    if (!strings_contain(names, name))
        return fail(err, ERROR_INPUT, "this report has no table '%s'%s; it has %s", name,
                    text_suggestion(words.arena, name, names),
                    strings_join(words.arena, names, ", "));
    *sheet = strcmp(name, TERM) == 0 ? term_sheet(words, report)
                                     : ranking_sheet(words, latest_set(report));
    return true;
}
