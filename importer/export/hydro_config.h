/* Hydro's testdata/: the tests, the jury's programs and config.yaml. */
#ifndef IMPORTER_EXPORT_HYDRO_CONFIG_H
#define IMPORTER_EXPORT_HYDRO_CONFIG_H

#include "importer/export/package.h"

void hydro_write_testdata(const Export *export);

#endif
