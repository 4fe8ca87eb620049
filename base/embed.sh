#!/bin/sh
# Prints the C source of the table that base/assets.h declares, for the files named.
set -eu

echo '#include "base/assets.h"'
index=0
for file; do
    echo "static const unsigned char asset_${index}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
    index=$((index + 1))
done

echo 'const Asset assets[] = {'
index=0
for file; do
    echo "{\"$file\", {(const char *)asset_$index, sizeof asset_$index - 1}},"
    index=$((index + 1))
done
echo '{0}};'
