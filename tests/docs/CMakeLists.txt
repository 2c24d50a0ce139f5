add_test(NAME Docs.QuotesMatchTheExamples COMMAND ${CMAKE_COMMAND} -P tests/docs/quotes.cmake
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME Docs.ReferenceNamesAllThatIsPublic COMMAND ${CMAKE_COMMAND} -P tests/docs/reference.cmake
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
