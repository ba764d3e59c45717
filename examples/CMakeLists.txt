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
sunder_example(online OnlineWorldsAgree sunder::enet)

# Part 1 is the block 5 m up. The walls are on the lawn, and the roof is within its contact gap of them.
sunder_example(build_house OnlyTheBlockInTheAirFloats sunder::sunder PRINTS "^nothing holds part 1\n4 parts")

# Concrete bears 2.9 MPa of tension. Whole, the root has 181 kN m on Z = 0.167 m³, or 1.1 MPa. The notch, from x = 0.4
# to 0.6, has 142 to 125 kN m on Z = 0.0338 m³, or 1.45 to 1.28 times the strength. Past it are 2.49 to 2.4 m³.
sunder_example(load_beam ANotchBringsTheBeamDown sunder::sunder
    PRINTS "^whole: 0 bodies\na creak at x = 0.[4-6], at 1.[3-5] times.*notched: 2.[45] cubic metres break off\n$")

# The ends are 2 m to either side of a wall that reaches 6 m each way. Clearing it by 0.3 m takes 2 × √(6.3² + 1.7²) +
# 0.6 = 13.7 m. The doorway is 1.2 m wide, less up to a cell of 2.5 cm a side, and 2.5 m high: 8% of the wall.
sunder_example(breach_wall ADoorwayShortensThePath sunder::recast
    PRINTS "^around the wall: 1[34] m\nan opening 1.[12] m wide\n8% of.*through it: 4 m")

# The crater takes 1.16 of the 4 m² above its middle, and the rest is 454 kg of dirt 0.1 m thick. At the pillar's edges
# the gap is 2 × √(1.2² - 0.5²) = 2.2 m.
sunder_example(artillery ThePillarsTopFalls sunder::box2d PRINTS "\n45[0-9] kg has fallen 2.[1-3] m\n$")

# A cap 4 m high of a ball of 14 m has 637 cubic metres.
sunder_example(dig_hill DigHillFreesItsTop sunder::sunder PRINTS "body 1: 6[23][0-9] cubic")

if(NOT EMSCRIPTEN)
    find_package(Threads)
    sunder_example(own_engine OwnEngineLandsEveryFragment sunder::sunder Threads::Threads)
endif()

if(TARGET sunder_cli)
    # In the half second that is recorded, a loose block falls g t² / 2 = 1.2 m.
    file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/fall.json"
        [=[{"parts": [{"kind": "solid", "box": [0, 5, 0, 1, 6, 1], "loose": true}]}]=])
    add_test(NAME Example.RecordASetPiece COMMAND sunder_cli run fall.json --ticks 30 --set-piece fall.setpiece)
    sunder_example(play_set_piece ASetPiecePlaysToItsEnd sunder::sunder PRINTS "by -1.[12][0-9] m in Y\nIt has ended"
        ARGUMENTS fall.setpiece)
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
