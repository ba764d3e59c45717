# Offers the library sunder_NAME, one of those around the runtime, as sunder::NAME. Its headers are named from the top of
# the tree, as in "adapters/physics/engine.h".
function(sunder_extra name)
    add_library(sunder::${name} ALIAS sunder_${name})
    set_target_properties(sunder_${name} PROPERTIES EXPORT_NAME ${name})
    target_include_directories(sunder_${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
endfunction()
