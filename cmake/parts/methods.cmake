# The published methods' models are found as the default one is.
foreach(name c3g.model lsa.model esa.model cog.model wcr.model uam.model ensemble.model rosetta.knowledge
        onespace.model suplearn.model clcdsa.model)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/models/${name} ${PROJECT_BINARY_DIR}/${name} SYMBOLIC)
  install(FILES models/${name} DESTINATION share/akin)
endforeach()
