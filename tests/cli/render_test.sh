#!/bin/sh
# metastab render and metastab lessons, as a user runs them.
. "$SOURCE/tests/support/tap.sh"

# usage: refuses STATUS PART ARGUMENT...
refuses() {
    status=$1 part=$2
    shift 2
    "$METASTAB" "$@" >out 2>err
    test $? -eq "$status" && grep -e "$part" err
}

three_views() {
    "$METASTAB" render --steps 1e4 --size 80x24 >out &&
        grep -i magnet out && grep -i 'a line' out && grep -i temperature out &&
        test "$(wc -l <out)" -eq 24
}

same_for_any_threads() {
    set -- render --n 60 --walkers 300 --keys 'c a run:500 B' --steps 2000
    "$METASTAB" "$@" --threads 1 >one && "$METASTAB" "$@" --threads 3 >three && cmp one three &&
        "$METASTAB" "$@" --seed 2 >other && ! cmp one other
}

one_panel() {
    "$METASTAB" render --model valley --panel survival --view log --walkers 50 --steps 100 >out &&
        grep -i 'escape' out && ! grep -i histogram out
}

panel_data() {
    "$METASTAB" render --panel histogram --steps 100 -o data.csv &&
        "$METASTAB" render --panel histogram --steps 100 --format csv | cmp - data.csv &&
        grep -q simulated data.csv
}

write_lesson() {
    printf '# A\n```metastab\nn = 30\n```\n# B\nFirst\n```metastab\nn = 40\n```\n\n---\nSecond\n' >a.md
    printf '```metastab\nexpect %s\n```\n' "$1" >>a.md
}

a_page_of_a_scene() {
    write_lesson 'n = 40'
    "$METASTAB" render a.md --scene 2.2 --steps 0 | grep Second &&
        refuses 2 '1 to 2' render a.md --scene 3
}

claims_decide_the_status() {
    write_lesson 'switches > 0 after 1e5' && "$METASTAB" lessons --check a.md --seed 5 &&
        write_lesson 'switches = 0 after 1e5' && refuses 1 '1 fault' lessons --check a.md &&
        grep 'FAIL a.md:14' out && cat a.md | refuses 1 '1 fault' lessons --check /dev/stdin
}

built_in_lessons_open_by_name_and_number() {
    "$METASTAB" lessons >list && read -r number name _ <list &&
        "$METASTAB" render "$number" --steps 10 >by_number &&
        "$METASTAB" render "$name" --steps 10 | cmp - by_number
}

handout_in_text() {
    write_lesson 'n = 40'
    "$METASTAB" lessons --handout a.md >out && grep '^## 2. B' out && grep simplex out
}

no_output_replaces_an_input() {
    mkdir -p inputs config/metastab && cd inputs && write_lesson 'n = 40' &&
        echo 'n = 30' >scene.txt && echo '# dark' >own.theme && echo 'fps = 30' >../config/metastab/config &&
        ln -s a.md soft.md && ln a.md hard.txt && ln -s own.theme theme.csv &&
        ln -s ../config/metastab/config config.md && cat a.md scene.txt own.theme config.md >before &&
        refuses 2 'is the lesson' lessons --handout a.md -o a.md &&
        refuses 2 'is the lesson' lessons --handout soft.md -o ../inputs/a.md &&
        refuses 2 'is the lesson' lessons --check a.md -o soft.md &&
        refuses 2 'is the lesson' render a.md --steps 1e15 -o hard.txt &&
        refuses 2 'is the lesson' render scene.txt -o ./scene.txt &&
        refuses 2 'is the theme' render --theme own.theme -o theme.csv &&
        refuses 2 'is the config' lessons --check all -o config.md &&
        refuses 2 'is the config' lessons --handout tour -o config.md &&
        refuses 2 'is a lesson' lessons --handout tour -o a.md &&
        ! "$METASTAB" lessons --handout a.md >>a.md &&
        cat a.md scene.txt own.theme config.md | cmp - before && rm ../config/metastab/config
}

no_output_replaces_a_lesson_that_does_not_open() {
    write_lesson 'n = 40'
    for slip in '# A\n```metastab\n```\ntext\n---' '    ```metastab' '```metasatb' '``metastab' \
        '<!--\n```metastab' 'caf\351\n```metastab\n```'; do
        printf "$slip\n" >mine.md && cp mine.md before &&
            refuses 2 'a lesson' lessons --handout tour -o mine.md &&
            refuses 2 'a lesson' lessons --check a.md -o mine.md &&
            refuses 2 'a lesson' lessons -o mine.md && cmp mine.md before || return
    done
    "$METASTAB" lessons --check a.md -o report.md && "$METASTAB" lessons --check a.md -o report.md
}

the_check_names_what_is_left_out() {
    printf -- '---\n# Z\nWhich: left?\n\n---\n# A\n```metastab\n```\n<!--\n```metastab\n```\n-->\n' >hid.md
    printf '\n    ```metastab\n' >>hid.md
    "$METASTAB" lessons --check hid.md >out && grep 'note hid.md:2: .*front matter' out &&
        grep 'note hid.md:10: .*comment' out && grep 'note hid.md:14: .*example' out
}

a_handout_replaces_only_its_own_figures() {
    write_lesson 'n = 40'
    "$METASTAB" lessons --handout a.md -o sheet.md && "$METASTAB" lessons --handout a.md -o sheet.md || return
    test -f sheet-2.png || { grep simplex sheet.md; return; } # a build without Cairo
    refuses 2 sheet-1.png lessons --handout a.md -o sheet && rm sheet-1.png sheet.md &&
        "$METASTAB" render --steps 0 --size 110x30 -o sheet-2.png && cp sheet-2.png mine.png &&
        refuses 2 sheet-2.png lessons --handout a.md -o sheet.md &&
        cmp sheet-2.png mine.png && test ! -e sheet-1.png && test ! -e sheet.md
}

a_log_is_appended_to() {
    write_lesson 'n = 40'
    echo first >log
    { "$METASTAB" exact --n 9 -o /dev/stdout && "$METASTAB" render --steps 0 -o /dev/stdout &&
        "$METASTAB" lessons --handout a.md -o /dev/fd/3 3>&1; } >>log &&
        test "$(head -1 log)" = first && grep gap log && grep Stuck log && grep '^```text' log
}

# The reader has closed the pipe before the program starts.
a_closed_pipe_is_silent() {
    write_lesson 'n = 40'
    mkfifo closed
    for words in --help --version lessons 'lessons --check a.md' 'lessons --handout a.md' \
        'render --steps 0' 'exact --n 9' 'run --steps 10 -o /dev/stdout'; do
        (trap '' PIPE && read -r _ <closed && "$METASTAB" $words 2>err; echo $? >status) |
            { exec <&- && echo >closed; }
        cat err && test ! -s err && test "$(kill -l "$(cat status)")" = PIPE || return
    done
}

endless_claims_are_refused_at_once() {
    ulimit -t 20
    for set_up in 'speed = 1e5' 'speed = max' 'speed = 1e12' seek predict; do
        printf '# A\n```metastab\nn = 3000\n%s\nexpect n > 0 after 1e12\n```\n' "$set_up" >slow.md
        refuses 1 '1 fault' lessons --check slow.md && grep 'FAIL slow.md:5' out &&
            refuses 2 'slow.md:5: .*limit' lessons --handout slow.md &&
            refuses 2 'slow.md:5: .*limit' render slow.md &&
            "$METASTAB" render slow.md --steps 10 >out || return
    done
}

a_page_keeps_its_main_panel_and_the_rest_are_named() {
    printf '# A\nText\n```metastab\nmodel = valley; panels histogram order warp\n```\n' >warp.md
    "$METASTAB" render warp.md --steps 0 --size 80x16 >out 2>err && grep 'time warp ·' out &&
        grep -i histogram out && grep '80x16 has no room for order;' err &&
        "$METASTAB" render warp.md --steps 0 --size 80x24 2>err | grep 'order parameter' && test ! -s err
}

xdg_folders_are_absolute_and_no_patterns() {
    mkdir -p 'h[1]/metastab/themes' .config/metastab/themes &&
        touch 'h[1]/metastab/themes/mine.theme' .config/metastab/themes/home.theme &&
        XDG_CONFIG_HOME="$PWD/h[1]" "$METASTAB" render --steps 0 --theme MINE >out &&
        XDG_CONFIG_HOME='h[1]' "$METASTAB" render --steps 0 --theme home >out
}

a_theme_may_lie_deep() {
    deep=$PWD/courses/markov-chains-and-mixing-times/autumn-term/lecture-twelve
    mkdir -p "$deep" && echo 'text = #fff' >"$deep/hall.theme" &&
        "$METASTAB" render --steps 0 --theme "$deep/hall.theme" >out
}

commands_are_documented() {
    sed -n 's/^    {"\([a-z-]*\)", ".*/\1/p' \
        "$SOURCE"/src/*/commands_*.c "$SOURCE"/src/scene/commands/commands_*.c >names
    test "$(wc -l <names)" -gt 40 || return
    while read -r name; do
        grep -q "\`${name}[ \`]" "$SOURCE/docs/commands.md" || { echo "$name"; return 1; }
    done <names
}

a_typed_target_replaces_a_files_model() {
    echo 'walkers = 5' >few.txt
    "$METASTAB" render few.txt --potential 'x^4' --move mala --steps 10 | grep -q 'V = x^4'
}

check "a typed target replaces a file's model" a_typed_target_replaces_a_files_model
check 'render shows the three views' three_views
check 'render gives the same bytes for any number of threads' same_for_any_threads
check 'render shows one panel' one_panel
check "render writes a panel's data" panel_data
check 'render goes to a page of a scene' a_page_of_a_scene
check 'a bad size is refused' refuses 2 80x24 render --size 80
check 'a huge size is refused' refuses 2 limit render --size 99999x99999
check 'an unknown panel is refused' refuses 2 simplex render --panel simplx
check 'a missing file is refused' refuses 2 'cannot read' render missing.md
check 'an endless file is refused' refuses 2 '1 MB' render /dev/zero
check 'claims decide the status of a check' claims_decide_the_status
check 'built-in lessons open by name and number' built_in_lessons_open_by_name_and_number
check 'a handout without a file has its figures in text' handout_in_text
check 'no output replaces an input' no_output_replaces_an_input
check 'no output replaces a lesson that does not open' no_output_replaces_a_lesson_that_does_not_open
check 'the check names what is left out' the_check_names_what_is_left_out
check 'a report is not called a PDF' refuses 2 'does not go' lessons --check tour -o y.pdf
check 'a report is not called a CSV' refuses 2 'does not go' lessons -o y.csv
check 'a handout replaces only its own figures' a_handout_replaces_only_its_own_figures
check 'a handout is not called a PDF' refuses 2 'end in .md' lessons --handout tour -o tour.pdf
check 'a format is not dropped' refuses 2 'does not go' render --format csv -o a.txt
check 'a log is appended to' a_log_is_appended_to
check 'a closed pipe is silent' a_closed_pipe_is_silent
check 'endless claims are refused at once' endless_claims_are_refused_at_once
check 'a page keeps its main panel' a_page_keeps_its_main_panel_and_the_rest_are_named
check 'XDG folders are absolute, and no patterns' xdg_folders_are_absolute_and_no_patterns
check 'a theme may lie deep' a_theme_may_lie_deep
check 'every command is documented' commands_are_documented
