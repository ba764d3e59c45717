#pragma once

#include "session.h"

namespace sunder::bench {

void run_carve(Session& session);
void run_demolition(Session& session);
void run_fracture(Session& session);
void run_graph(Session& session);
void run_long_match(Session& session);
void run_net(Session& session);
void run_scale(Session& session);
void run_stress(Session& session);
void run_volume(Session& session);
void run_wall(Session& session);

}  // namespace sunder::bench
