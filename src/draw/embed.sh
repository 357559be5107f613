#!/bin/sh
# Prints a C file that holds the given files as a table of EmbeddedFile (draw/embedded.h).
# usage: embed.sh TABLE FOLDER FILE...
set -eu
table=$1 folder=$2
shift 2
echo '#include "metastab/draw/embedded.h"'
echo "const EmbeddedFile ${table}[] = {"
for file; do
    name=${file##*/}
    bytes=$(od -An -v -tu1 "$folder/$file")
    echo "{\"${name%.*}\", (const char *)(const unsigned char[]){"
    echo "$bytes" | sed 's/[0-9][0-9]*/&,/g'
    echo '0}},'
done
echo '{0, 0}};'
