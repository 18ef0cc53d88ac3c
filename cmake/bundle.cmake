# Joins the files of ${WEB}/src into one script and those of ${WEB}/style into one style sheet, and
# writes both to ${OUTPUT} as C strings. ${WEB}/label makes a second such pair, with some of those.
#
# The modules lose their `import` and `export` and share one scope. So their top-level names must
# differ, and only main.js, which comes last, may use another module while it loads.

function(embed name)
  foreach(path IN LISTS ARGN)
    file(READ ${path} text)
    string(APPEND joined "\n${text}")
  endforeach()
  string(REGEX REPLACE "\nimport [^;]*;" "" joined "${joined}")
  string(REPLACE "\nexport " "\n" joined "${joined}")
  string(HEX "${joined}" bytes)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  file(APPEND ${OUTPUT} "const char ${name}[] = \"${bytes}\";\n")
endfunction()

file(GLOB scripts ${WEB}/src/*.js)
list(REMOVE_ITEM scripts ${WEB}/src/main.js)
file(GLOB styles ${WEB}/style/*.css)
file(WRITE ${OUTPUT} "")
embed(page_script ${scripts} ${WEB}/src/main.js)
embed(page_style ${styles})

set(label_scripts src/dom src/pane src/shell src/source src/words label/grading label/main)
list(TRANSFORM label_scripts REPLACE ".+" "${WEB}/\\0.js")
embed(label_script ${label_scripts})
embed(label_style ${styles} ${WEB}/label/label.css)
