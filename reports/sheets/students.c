/* Sheets about sets and students. */
#include <math.h>

#include "reports/sheets/layouts.h"

static void add_sets(Words words, Sheet *sheet, const Report *report)
{
    for (size_t i = 0; i < report->sets.count; i++) {
        const ReportSet *set = report->sets.items[i];
        Strings problems = {0};
        for (size_t j = 0; j < set->columns.count; j++)
            LIST_PUSH(words.arena, &problems, set->columns.items[j].problem->id);
        SHEET_DATA(sheet, datum_text(set->id), datum_text(set->title), datum_text(set->date),
                   datum_text(set->class_name),
                   datum_text(strings_join(words.arena, problems, ", ")), datum_count(set->ranked),
                   datum_count(set->took_part), datum_number(set->max_total),
                   datum_number(set->mean_total), datum_share(set->mean_share));
    }
}

static const FieldLayout sets_fields[] = {
    {"set_id", L_SET_ID},
    {"title", L_TITLE},
    {"date", L_DATE},
    {"class", L_CLASS},
    {"problems", L_PROBLEMS},
    {"ranked", L_RANKED},
    {"took_part", L_TOOK_PART},
    {"max_total", L_MAX_SCORE},
    {"mean_total", L_MEAN},
    {"mean_share", L_MEAN_SHARE},
    {0},
};
const SheetLayout sets_layout = {"sets", L_SETS, sets_fields, .of_report = add_sets};

static void add_standings(Words words, Sheet *sheet, const Report *report)
{
    (void)words;
    for (size_t i = 0; i < report->sets.count; i++) {
        const ReportSet *set = report->sets.items[i];
        for (size_t j = 0; j < set->standings.count; j++) {
            const Standing *standing = set->standings.items[j];
            SHEET_DATA(sheet, datum_text(set->id), datum_text(standing->student->id),
                       datum_number((double)standing->rank), datum_number(standing->total),
                       datum_share(standing->share), datum_flag(standing->took_part),
                       datum_count(standing->pending));
        }
    }
}

static const FieldLayout standings_fields[] = {
    {"set_id", L_SET_ID},       {"student", L_STUDENT},
    {"rank", L_RANK},           {"total", L_TOTAL},
    {"share", L_SHARE},         {"took_part", L_DID_TAKE_PART},
    {"pending", L_ARE_PENDING}, {0},
};
const SheetLayout standings_layout = {"standings", L_STANDINGS, standings_fields,
                                      .of_report = add_standings};

static void add_student(Sheet *sheet, const ReportStudent *student)
{
    SHEET_DATA(sheet, datum_text(student->id), datum_text(student->name),
               datum_text(student->class_name), datum_count(student->solutions.count),
               datum_share(student->mean_share), datum_share(student->trend));
}

static void add_students(Words words, Sheet *sheet, const Report *report)
{
    (void)words;
    for (size_t i = 0; i < report->students.count; i++)
        add_student(sheet, report->students.items[i]);
}

static const FieldLayout students_fields[] = {
    {"student", L_STUDENT},
    {"name", L_NAME},
    {"class", L_CLASS},
    {"attempts", L_ATTEMPTS},
    {"mean_share", L_MEAN_SHARE},
    {"trend", L_TREND},
    {0},
};
const SheetLayout students_layout = {"students", L_STUDENTS, students_fields,
                                     .of_report = add_students};

static void add_tags(Words words, Sheet *sheet, const Report *report)
{
    (void)words;
    for (size_t i = 0; i < report->students.count; i++) {
        const ReportStudent *student = report->students.items[i];
        for (size_t j = 0; j < student->tags.count; j++) {
            const TagScore *tag = &student->tags.items[j];
            SHEET_DATA(sheet, datum_text(student->id), datum_text(tag->tag),
                       datum_count(tag->problems), datum_share(tag->score / tag->max_score),
                       datum_share(tag->class_share));
        }
    }
}

static const FieldLayout tags_fields[] = {
    {"student", L_STUDENT},         {"tag", L_TAG},
    {"problems", L_PROBLEMS},       {"share", L_SHARE},
    {"class_share", L_CLASS_SHARE}, {0},
};
const SheetLayout tags_layout = {"tags", L_BY_TAG, tags_fields, .of_report = add_tags};

/* A score that counts is a number; anything else is in words, or blank if nothing was submitted. */
static Datum datum_entry(Words words, const Entry *entry)
{
    if (entry->counted)
        return isnan(entry->counted->score) ? datum_text(say(words, L_PENDING))
                                            : datum_number(entry->counted->score);
    return datum_text(entry->late ? SAY(words, L_LATE_SCORE, say_points(words, entry->late->score))
                                  : NULL);
}

Sheet ranking_sheet(Words words, const ReportSet *set)
{
    static const FieldLayout fields[] = {
        {"rank", L_RANK}, {"student", L_STUDENT}, {"name", L_NAME}, {"total", L_TOTAL}, {0}};
    Sheet sheet = sheet_start(words, "ranking", L_RANKING, fields);
    if (!set)
        return sheet;
    sheet.title = arena_format(words.arena, "%s %s", sheet.title, set->id);
    for (size_t i = 0; i < set->columns.count; i++) {
        const char *id = set->columns.items[i].problem->id;
        LIST_PUSH(words.arena, &sheet.fields, (Field){id, id});
    }
    for (size_t i = 0; i < set->standings.count; i++) {
        const Standing *standing = set->standings.items[i];
        SHEET_DATA(&sheet, datum_number((double)standing->rank), datum_text(standing->student->id),
                   datum_text(standing->student->name), datum_number(standing->total));
        for (size_t j = 0; j < set->columns.count; j++)
            SHEET_DATA(&sheet, datum_entry(words, &standing->entries[j]));
    }
    return sheet;
}

Sheet term_sheet(Words words, const Report *report)
{
    Sheet sheet = sheet_start(words, "term", L_TERM_REPORT, students_fields);
    for (size_t i = 0; i < report->sets.count; i++)
        LIST_PUSH(words.arena, &sheet.fields,
                  (Field){report->sets.items[i]->id, report->sets.items[i]->id});
    for (size_t i = 0; i < report->students.count; i++) {
        add_student(&sheet, report->students.items[i]);
        for (size_t j = 0; j < report->sets.count; j++) {
            const Standing *standing =
                standing_in(report->students.items[i], report->sets.items[j]);
            SHEET_DATA(&sheet, standing && standing->pending
                                   ? datum_text(say(words, L_PENDING))
                                   : datum_share(standing ? standing->share : NAN));
        }
    }
    return sheet;
}
