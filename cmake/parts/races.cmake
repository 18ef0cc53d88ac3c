# GLib is not built with ThreadSanitizer, so tests/races/glib.c stands before its locks.
if(AKIN_SANITIZE STREQUAL "thread")
  target_sources(libakin PRIVATE tests/races/glib.c)
  foreach(name g_mutex_lock g_mutex_unlock g_once_impl g_once_init_enter g_once_init_leave
          g_strerror)
    target_link_options(akin_flags INTERFACE LINKER:--wrap=${name})
  endforeach()
endif()
