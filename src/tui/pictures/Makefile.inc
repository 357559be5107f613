libmetastab_a_SOURCES += %D%/sixel.c
if CAIRO
libmetastab_a_SOURCES += %D%/gallery.c %D%/kitty.c
else
libmetastab_a_SOURCES += %D%/gallery_none.c
endif
