#!/bin/sh
# Builds fuzz/source with clang's libFuzzer and sanitizers, and runs each fuzzer for so many
# seconds. The corpus and any failing input stay in fuzz/.
# usage: run.sh SECONDS
set -eu
seconds=$1
mkdir -p fuzz/commands fuzz/lessons
cd fuzz
test -f Makefile || source/configure --quiet --without-cairo CC="${FUZZ_CC:-clang}" \
    CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
# The readers take no steps, and instrumenting the kernels would take ten minutes.
make kernels CFLAGS=-O1
make tests/fuzz/commands tests/fuzz/lessons

cp source/lessons/*.md lessons
awk '/^```/ { close(out); out = /metastab/ ? "commands/block" ++n : ""; next }
     out { print >out }' lessons/*.md
cat source/docs/*.md | grep -Eo '`[^`]+`' | grep -Eo '[a-z][a-z-]*' | sort -u |
    sed 's/.*/"&"/' >words

for reader in commands lessons; do
    HOME=$PWD XDG_CONFIG_HOME=$PWD tests/fuzz/$reader $reader -dict=words -max_len=2048 \
        -max_total_time="$seconds" -timeout=20 -artifact_prefix=$reader-
done
