AC_INIT([metastab], [0.1.0])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])
dnl In a git clone, "configure" is the script that generates this one, and must not be overwritten.
AS_CASE([$0], [*configure.generated],
        [AUTOCONF="$AUTOCONF -o configure.generated && touch configure"])
AC_CANONICAL_HOST
AC_USE_SYSTEM_EXTENSIONS
AC_PROG_CC
AC_PROG_AWK
AM_PROG_AR
AC_PROG_RANLIB

PKG_CHECK_MODULES([DEPS], [gsl jansson libutf8proc])
dnl alloc_pair came with ncurses 6.1, and macOS has 6.0.
PKG_CHECK_MODULES([VISUALIZER], [ncursesw >= 6.1 libcmark])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [], [AC_MSG_WARN([make check needs cmocka])])

AC_ARG_WITH([cairo], [AS_HELP_STRING([--without-cairo], [build without pixels and figures])])
AS_IF([test "$with_cairo" != no],
      [PKG_CHECK_MODULES([CAIRO], [cairo libpng zlib], [with_cairo=yes], [with_cairo=no])])
AS_IF([test "$with_cairo" = yes], [AC_DEFINE([HAVE_CAIRO], [1], [Pixels and figures can be drawn.])])
AM_CONDITIONAL([CAIRO], [test "$with_cairo" = yes])

AM_CONDITIONAL([X86], [test "$host_cpu" = x86_64])
AC_ARG_VAR([VECTOR_CFLAGS], [more compiler flags for the vector kernels])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
