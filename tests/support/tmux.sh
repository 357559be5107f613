# Sourced after tap.sh: drives the real program in a tmux server of its own.
unset TMUX STY NO_COLOR COLORTERM LC_ALL LC_CTYPE ENV
export LANG=C.UTF-8 SHELL=/bin/sh

# The socket's path is relative, since it must be short.
term() { tmux -u -f /dev/null -S "./socket$tests" "$@"; }
screen() { term capture-pane -p; }
keys() { term send-keys "$@"; }
type_line() { term send-keys -l -- "$1" && keys Enter; }
prompt() { type_line ":$1"; }
resize() { term resize-window -x "$1" -y "$2"; }
flag_is() { test "$(term display-message -p "#{$1}")" = "$2"; }

eventually() { wait_until "$@" || { screen && return 1; }; }
shows() { screen | grep -Eiq -- "$1"; }
lacks() { ! shows "$1"; }
sees() { eventually shows "$1"; }

# start COLUMNS ROWS LINE: runs a line of sh, and then shows its status.
start() {
    trap 'term kill-server' EXIT
    term set -g status off \; new-session -d -x "$1" -y "$2" "$3; echo \"ended with \$?\"; exec cat"
}

# open_with COLUMNS ROWS [ARGUMENTS]
open_with() { start "$1" "$2" "\"\$METASTAB\" --threads 1 ${3-}" && sees ' metastab '; }

# click COLUMN ROW [BUTTON], from 1; 64 is the wheel upwards.
click() { term send-keys -l "$(printf '\033[<%d;%d;%dM\033[<0;%d;%dm' "${3:-0}" "$1" "$2" "$1" "$2")"; }
row_of() { screen | grep -En -m 1 -- "$1" | cut -d: -f1; }
