#!/bin/sh
# metastab render and metastab lessons, as a user runs them.
. "$SOURCE/tests/tap.sh"

# usage: refuses STATUS PART ARGUMENT...
refuses() {
    status=$1 part=$2
    shift 2
    "$METASTAB" "$@" >out 2>err
    test $? -eq "$status" && grep -e "$part" err
}

three_views() {
    "$METASTAB" render --steps 1e4 --size 80x24 >out &&
        grep -i simplex out && grep -i histogram out && grep -i temperature out &&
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
        grep 'FAIL a.md:14' out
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

commands_are_documented() {
    sed -n 's/^    {"\([a-z-]*\)", ".*/\1/p' "$SOURCE"/src/app/commands_*.c >names
    test "$(wc -l <names)" -gt 40 || return
    while read -r name; do
        grep -q "\`${name}[ \`]" "$SOURCE/docs/commands.md" || { echo "$name"; return 1; }
    done <names
}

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
check 'every command is documented' commands_are_documented
