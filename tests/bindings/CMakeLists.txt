# A level, a log of damage to it and the hash that follows, for each language to arrive at.
add_executable(sunder_record_log record_log.cpp)
sunder_compile_options(sunder_record_log)
target_link_libraries(sunder_record_log PRIVATE sunder)
add_test(NAME Bindings.RecordALog COMMAND sunder_record_log "${PROJECT_BINARY_DIR}/level")
set_tests_properties(Bindings.RecordALog PROPERTIES FIXTURES_SETUP level)

add_executable(sunder_replay c/replay.c)
sunder_c_program(sunder_replay)
add_test(NAME Bindings.CReplaysTheLogToTheSameHash COMMAND sunder_replay "${PROJECT_BINARY_DIR}/level")
set_tests_properties(Bindings.CReplaysTheLogToTheSameHash PROPERTIES FIXTURES_REQUIRED level)

add_executable(sunder_c_tests c/rules_test.cpp c/runtime_test.cpp)
sunder_compile_options(sunder_c_tests)
sunder_precompile(sunder_c_tests <gtest/gtest.h>)
target_link_libraries(sunder_c_tests PRIVATE sunder::c sunder GTest::gtest_main)
gtest_discover_tests(sunder_c_tests DISCOVERY_MODE PRE_TEST)
