libvisualizer_a_SOURCES += %D%/sixel.c
if CAIRO
libvisualizer_a_SOURCES += %D%/gallery.c %D%/kitty.c
else
libvisualizer_a_SOURCES += %D%/gallery_none.c
endif
