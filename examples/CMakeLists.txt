# sunder_example(NAME TEST LIBRARY... [PRINTS REGEX] [ARGUMENTS ...]) builds NAME.cpp, and runs it as the test
# Example.TEST. It does nothing unless this build has all the libraries.
function(sunder_example name test)
    cmake_parse_arguments(PARSE_ARGV 2 example "" PRINTS ARGUMENTS)
    foreach(library IN LISTS example_UNPARSED_ARGUMENTS)
        if(NOT TARGET ${library})
            return()
        endif()
    endforeach()
    add_executable(${name} ${name}.cpp)
    sunder_compile_options(${name})
    target_link_libraries(${name} PRIVATE ${example_UNPARSED_ARGUMENTS})
    add_test(NAME Example.${test} COMMAND ${name} ${example_ARGUMENTS})
    if(example_PRINTS)
        set_tests_properties(Example.${test} PROPERTIES PASS_REGULAR_EXPRESSION "${example_PRINTS}")
    endif()
endfunction()

sunder_example(break_mesh BreakMeshAccountsForTheWholeCrate sunder::sunder PRINTS "\n500 kg in all.*into 5 more")
sunder_example(break_model BreakModelKeepsTheVolume sunder::io PRINTS "with 100.0% of"
    ARGUMENTS "${CMAKE_CURRENT_SOURCE_DIR}/models/vase.glb")
sunder_example(shoot_wall ShootWallFreesChips sunder::sunder PRINTS "body 3: ")
sunder_example(wall_with_jolt FragmentsOfAWallComeToRest sunder::physics
    PRINTS "^[1-9][0-9]* fragments rest.*\nmesh [01] of material 5")
sunder_example(build_house OnlyTheBlockInTheAirFloats sunder::sunder PRINTS "^nothing holds part 1\n4 parts")
sunder_example(load_beam ANotchBringsTheBeamDown sunder::sunder PRINTS "^whole: 0 bodies\na creak.*notched: [1-9]")
sunder_example(breach_wall ADoorwayShortensThePath sunder::recast
    PRINTS "^around the wall: 1[34] m\nan opening.*through it: 4 m")
sunder_example(artillery ThePillarsTopFalls sunder::box2d PRINTS "[1-9][0-9]* of .* kg has fallen [12]")
sunder_example(online OnlineWorldsAgree sunder::enet)

# A cap 4 m high of a ball of 14 m has 637 cubic metres.
sunder_example(dig_hill DigHillFreesItsTop sunder::sunder PRINTS "body 1: 6[23][0-9] cubic")

if(NOT EMSCRIPTEN)
    find_package(Threads)
    sunder_example(own_engine OwnEngineLandsEveryFragment sunder::sunder Threads::Threads)
endif()

if(TARGET sunder_cli)
    add_test(NAME Example.RecordASetPiece COMMAND sunder_cli run "${PROJECT_SOURCE_DIR}/scenes/statue.json" --ticks 40
        --set-piece statue.setpiece)
    sunder_example(play_set_piece ASetPiecePlaysToItsEnd sunder::sunder PRINTS "a clip at y = -.*has ended"
        ARGUMENTS statue.setpiece)
    add_dependencies(play_set_piece sunder_cli)
    set_tests_properties(Example.RecordASetPiece PROPERTIES FIXTURES_SETUP set_piece)
    set_tests_properties(Example.ASetPiecePlaysToItsEnd PROPERTIES FIXTURES_REQUIRED set_piece)
endif()

if(TARGET sunder_c)
    add_executable(shoot_wall_c shoot_wall.c)
    sunder_c_program(shoot_wall_c)
    add_test(NAME Example.CFreesChips COMMAND shoot_wall_c)
    set_tests_properties(Example.CFreesChips PROPERTIES PASS_REGULAR_EXPRESSION "body 3: ")
endif()

if(TARGET sunder_io)
    foreach(name IN ITEMS battlefield hillside statue vase village)
        add_executable(make_${name} models/make_${name}.cpp)
        sunder_compile_options(make_${name})
        target_link_libraries(make_${name} PRIVATE sunder_io)
    endforeach()
    target_compile_definitions(make_vase PRIVATE GLM_ENABLE_EXPERIMENTAL) # For glm::catmullRom.
endif()
