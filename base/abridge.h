/* Naming many things in one message. */
#ifndef BASE_ABRIDGE_H
#define BASE_ABRIDGE_H

#include "base/list.h"

/* "a, b, c", or the first few and then " and 40 more". */
char *strings_abridge(Arena *arena, Strings names);

#endif
