/* The shape is documented in docs/games.md. Keys may be added; any other change raises the version.
 */
#include <jansson.h>

#include "cli/explanation_output.h"

#define JSON_VERSION 1

static json_t *phrase_json(Phrase phrase, bool chinese)
{
    const char *text = chinese ? phrase.zh : phrase.en;
    return *text ? json_string(text) : json_null();
}

static json_t *phrases_json(Phrases phrases, bool chinese)
{
    json_t *array = json_array();
    for (size_t i = 0; i < phrases.count; i++)
        json_array_append_new(array, phrase_json(phrases.items[i], chinese));
    return array;
}

static json_t *picture_json(const Picture *picture, bool chinese)
{
    static const char *const tones[] = {
        [TONE_PLAIN] = "plain", [TONE_GOOD] = "good", [TONE_BAD] = "bad", [TONE_MUTED] = "muted"};
    json_t *rows = json_array();
    const PictureCell *cell = picture->cells;
    for (size_t i = 0; i < picture->row_labels.count; i++) {
        json_t *row = json_array();
        for (size_t j = 0; j < picture->column_labels.count; j++, cell++)
            json_array_append_new(row, json_pack("{ss ss sb}", "text", cell->text, "tone",
                                                 tones[cell->tone], "marked", cell->marked));
        json_array_append_new(rows, row);
    }
    return json_pack("{so so so so}", "caption", phrase_json(picture->caption, chinese),
                     "row_labels", phrases_json(picture->row_labels, chinese), "column_labels",
                     phrases_json(picture->column_labels, chinese), "cells", rows);
}

static json_t *analysis_json(const Analysis *analysis, bool chinese)
{
    json_t *line = json_array();
    for (size_t i = 0; i < analysis->line.count; i++) {
        const Turn *turn = &analysis->line.items[i];
        json_array_append_new(line,
                              json_pack("{so so}", "player", phrase_json(turn->player, chinese),
                                        "move", phrase_json(turn->move, chinese)));
    }
    json_t *pictures = json_array();
    for (size_t i = 0; i < analysis->pictures.count; i++)
        json_array_append_new(pictures, picture_json(&analysis->pictures.items[i], chinese));
    return json_pack("{so so so so so}", "outcome", phrase_json(analysis->outcome, chinese),
                     "winning_moves", phrases_json(analysis->openings, chinese), "line", line,
                     "ending", phrase_json(analysis->ending, chinese), "pictures", pictures);
}

static json_t *case_json(const ExplainedCase *explained, bool chinese)
{
    json_t *analyses = json_array();
    for (size_t i = 0; i < explained->analyses.count; i++)
        json_array_append_new(analyses, analysis_json(&explained->analyses.items[i], chinese));
    return json_pack("{ss? sb so so}", "answer", explained->answer, "too_large", !explained->answer,
                     "remark", phrase_json(explained->remark, chinese), "analyses", analyses);
}

void explanation_print_json(const Explanation *explanation, bool chinese)
{
    json_t *cases = json_array();
    for (size_t i = 0; i < explanation->cases.count; i++)
        json_array_append_new(cases, case_json(&explanation->cases.items[i], chinese));
    json_t *root = json_pack("{si ss ss so}", "version", JSON_VERSION, "game", explanation->game,
                             "lang", chinese ? "zh" : "en", "cases", cases);
    if (!root)
        memory_exhausted();
    json_dumpf(root, stdout, JSON_INDENT(2));
    putchar('\n');
    json_decref(root);
}
