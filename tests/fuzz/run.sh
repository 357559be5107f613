#!/bin/sh
# Runs a fuzzer of this build for so many seconds. Its corpus and any failing input stay in fuzz/.
# usage: run.sh SOURCE commands|formulas|graphs|lessons SECONDS
set -eu
source=$(cd "$1" && pwd) reader=$2 seconds=$3
fuzzer=$PWD/tests/fuzz/$reader
mkdir -p "fuzz/$reader/corpus"
cd "fuzz/$reader"
rm -f failure

if [ "$reader" = lessons ]; then
    cp "$source"/lessons/*.md corpus
elif [ "$reader" = formulas ] || [ "$reader" = graphs ]; then
    examples=expression/expression_test.c
    [ "$reader" = formulas ] || examples=graph/reading_test.c
    grep -Eo '"[^"]+"' "$source/tests/$examples" | tr -d '"' |
        awk '{ gsub(/\\n/, "\n"); out = "corpus/text" NR; printf "%s", $0 >out; close(out) }'
else
    awk '/^```/ { close(out); out = /metastab/ ? "corpus/block" ++n : ""; next }
         out { print >out }' "$source"/lessons/*.md
fi
cat "$source"/docs/*.md | grep -Eo '`[^`]+`' | grep -Eo '[a-z][a-z-]*' | sort -u |
    sed 's/.*/"&"/' >words

HOME=$PWD XDG_CONFIG_HOME=$PWD "$fuzzer" corpus -dict=words -max_len=2048 -seed="${SEED:-0}" \
    -max_total_time="$seconds" -timeout=20 -exact_artifact_path=failure >log 2>&1 || {
    tail -n 80 log
    echo "repeat it with: (cd '$PWD' && HOME=. XDG_CONFIG_HOME=. '$fuzzer' -timeout=20 failure)"
    exit 1
}
echo "$reader: $(tail -n 1 log)"
