#!/bin/sh
# Prints the C source of base/embedded.h's table, for the files named as arguments.
set -eu
echo '#include "base/embedded.h"'
index=0
for file in "$@"; do
    echo "static const unsigned char file_$((index += 1))[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
done
echo 'const EmbeddedFile embedded_files[] = {'
index=0
for file in "$@"; do
    echo "{\"${file#lib/}\", (const char *)file_$((index += 1))},"
done
echo '{0, 0}};'
