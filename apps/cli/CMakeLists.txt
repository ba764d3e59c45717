add_executable(sunder_cli asset_report.cpp bake_command.cpp floating_report.cpp
    fracture_command.cpp inspect_command.cpp main.cpp motif_command.cpp overload_report.cpp progress_line.cpp
    report.cpp run_command.cpp run_report.cpp scene_report.cpp
    join_command.cpp serve_command.cpp netsim/match.cpp netsim/meters.cpp netsim/netsim_command.cpp)
sunder_compile_options(sunder_cli)
sunder_precompile(sunder_cli <filesystem> <functional> <map> <fmt/core.h>)
set_target_properties(sunder_cli PROPERTIES OUTPUT_NAME sunder)
target_link_libraries(sunder_cli PRIVATE sunder_apps)
