#include "importer/submit/problem_names.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"

/* Java and Python have no hyphens in their names, so students write matrix_game or MatrixGame. */
static Bytes loosen(Arena *arena, const char *name)
{
    char *loose = text_fold(arena, name);
    size_t size = 0;
    for (const char *at = loose; *at; at++)
        if (!strchr("-_ ", *at))
            loose[size++] = *at;
    return (Bytes){loose, size};
}

static void add_name(Map *tier, Bytes name, size_t index)
{
    if (!map_add(tier, name, (int64_t)index))
        *map_find(tier, name) = -1;
}

ProblemNames problem_names_of(ProblemRefs problems, Arena *arena)
{
    ProblemNames names = {.problems = problems};
    for (size_t i = 0; i < problems.count; i++) {
        const ProblemRef *problem = &problems.items[i];
        add_name(&names.tiers[0], bytes_of(problem->slug), i);
        add_name(&names.tiers[1], loosen(arena, problem->slug), i);
        if (problem->input_file)
            add_name(&names.tiers[2], loosen(arena, path_stem(arena, problem->input_file)), i);
    }
    return names;
}

void problem_names_free(ProblemNames *names)
{
    for (size_t i = 0; i < NAME_TIERS; i++)
        map_free(&names->tiers[i]);
}

NameMatch problem_names_match(const ProblemNames *names, const char *name, Arena *arena)
{
    Bytes loose = loosen(arena, name);
    for (size_t i = 0; i < NAME_TIERS; i++) {
        const int64_t *index = map_find(&names->tiers[i], i ? loose : bytes_of(name));
        if (index)
            return (NameMatch){*index < 0 ? NULL : &names->problems.items[*index], *index < 0};
    }
    return (NameMatch){0};
}

const char *problem_names_suggest(const ProblemNames *names, const char *name, Arena *arena)
{
    Arena scratch = {0};
    Strings slugs = {0};
    for (size_t i = 0; i < names->problems.count; i++)
        LIST_PUSH(&scratch, &slugs, names->problems.items[i].slug);
    const char *suggestion = text_suggestion(arena, name, slugs);
    arena_free(&scratch);
    return suggestion;
}
