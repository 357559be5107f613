#!/bin/sh
# Includes run one way, and only the terminal front end knows curses.
. "$SOURCE/tests/support/tap.sh"

includes_only() {
    allowed=$(echo "$*" | tr ' ' '|')
    cd "$SOURCE" && test -d "src/$1" && test -d "include/metastab/$1" &&
        ! grep -rE '#include "(metastab/|\.\./\.\./)' "src/$1" "include/metastab/$1" |
        grep -vE "\"metastab/($allowed)"
}

without_curses() {
    cd "$SOURCE" && ! grep -rlE '#include <(n?curses|term)\.h>' src include | grep -v /tui/
}

check base includes_only base
check markov includes_only markov base
check model includes_only model base
check chain includes_only chain model base
check exact includes_only exact markov chain model base
check run includes_only run chain model base
check measure includes_only measure run exact markov chain model base
check live includes_only live run chain model base
check draw includes_only draw base
check panel includes_only panel draw live/snapshot.h exact/results.h chain model base
check scene includes_only scene panel draw live exact chain model base
check lesson includes_only lesson scene panel draw live exact chain model base
check app includes_only app lesson scene panel draw live run exact chain model base
check tui includes_only tui app panel draw base
check curses without_curses
