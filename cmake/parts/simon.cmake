# SIMON's model is found as the default one is.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/models/simon.model ${PROJECT_BINARY_DIR}/simon.model SYMBOLIC)
install(FILES models/simon.model DESTINATION share/akin)
