add_library(sunder_apps STATIC bake/bake_model.cpp bake/layer_recipes.cpp bake/node_rules.cpp
    command_line.cpp online.cpp playback.cpp recipe.cpp recipe_flags.cpp scene_physics.cpp)
sunder_compile_options(sunder_apps)
sunder_precompile(sunder_apps <filesystem> <functional> <map> <fmt/core.h>)
target_compile_definitions(sunder_apps PRIVATE SUNDER_VERSION="${PROJECT_VERSION}")
target_link_libraries(sunder_apps PUBLIC sunder_enet sunder_io sunder_physics PRIVATE sunder_box2d CLI11::CLI11)
