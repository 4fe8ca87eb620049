/* An explanation on standard output. */
#ifndef CLI_EXPLANATION_OUTPUT_H
#define CLI_EXPLANATION_OUTPUT_H

#include "base/explanation.h"

void explanation_print_text(const Explanation *explanation, bool chinese, Arena *scratch);
void explanation_print_json(const Explanation *explanation, bool chinese);

#endif
