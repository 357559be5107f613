#!/bin/sh
# bootstrap for a user who can install nothing, among stand-ins for the system's tools.
. "$SOURCE/tests/support/tap.sh"

stand_in() {
    printf '#!/bin/sh\n%s\n' "$2" >"bin/$1" && chmod +x "bin/$1"
}

# usage: bootstrap_without PATTERN, which matches the arguments for which pkg-config fails
bootstrap_without() {
    rm -f built Makefile
    stand_in pkg-config "case \"\$*\" in $1) exit 1 ;; esac"
    PATH=$PWD/bin /bin/sh ./bootstrap build 2>err
}

mkdir bin && cp "$SOURCE/bootstrap" . || exit 1
for tool in dirname getconf grep rm; do
    ln -s "$(command -v $tool)" bin/$tool
done
for tool in cc autoconf automake find; do
    stand_in $tool 'echo found'
done
stand_in id 'echo 1000'
stand_in apt-get 'exit 100'
stand_in make ': >built'
stand_in ../configure ': >Makefile'

builds_without_cairo() {
    bootstrap_without '*cairo' && test -f built && grep 'no sudo.*figures.*libcairo2-dev' err
}

lists_what_is_missing() {
    ! bootstrap_without '*gsl | *cairo' && test ! -f built && grep 'libgsl-dev libcairo2-dev' err
}

wants_a_newer_ncurses() {
    ! bootstrap_without '*version=6.1*ncursesw' && grep 'installed: libncurses-dev' err
}

check 'without sudo it builds without Cairo' builds_without_cairo
check 'without sudo it lists the packages' lists_what_is_missing
check 'ncurses 6.0 does not do' wants_a_newer_ncurses
stand_in sudo 'exit 1'
check 'nor does a sudo that refuses stop it' builds_without_cairo
