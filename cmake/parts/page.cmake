# Embeds the scripts and style sheets of the report and the labelling site in the library.

set(web ${PROJECT_SOURCE_DIR}/web)
file(GLOB scripts CONFIGURE_DEPENDS ${web}/src/*.js)
file(GLOB styles CONFIGURE_DEPENDS ${web}/style/*.css)
list(REMOVE_ITEM scripts ${web}/src/main.js)
embed(page_script ${scripts} ${web}/src/main.js)
embed(page_style ${styles})

set(scripts src/dom src/pane src/shell src/source src/words label/grading label/main)
list(TRANSFORM scripts REPLACE ".+" "${web}/\\0.js")
embed(label_script ${scripts})
embed(label_style ${styles} ${web}/label/label.css)
