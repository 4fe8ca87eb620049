/* The last two steps of an import, once every file has been read. */
#ifndef IMPORTER_STORE_H
#define IMPORTER_STORE_H

#include "importer/import.h"

/* Reports what only shows across entries: an id that comes twice, a set's unknown problem. */
void import_check(Importer *importer);

/* Stores entries in which no mistake was found. A clash with the archive is a mistake too. */
void import_store(Importer *importer, ImportSummary *summary);

#endif
